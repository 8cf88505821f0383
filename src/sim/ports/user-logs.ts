import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import type { RunContext } from "./context";
import type { SeriesWriter } from "./recorder";

/** The logs of one block, each made when its code first writes to it. */
export class UserLogs {
  private readonly series = new Map<string, SeriesWriter>();

  constructor(
    private readonly context: RunContext,
    private readonly path: readonly string[],
  ) {}

  write(name: unknown, value: unknown): void {
    const isLoggable = typeof value === "number" || typeof value === "string" || typeof value === "boolean";
    if (typeof name !== "string" || name === "" || !isLoggable) {
      throw new SimulationError({
        cause: `log is called with ${describeValue(name)} and ${describeValue(value)}.`,
        cure: "Give it a name, and a number, a text or a boolean.",
      });
    }
    let series = this.series.get(name);
    if (!series) this.series.set(name, (series = this.context.recorder.log(this.path, name)));
    series.log(this.context.clock.now, value);
  }
}
