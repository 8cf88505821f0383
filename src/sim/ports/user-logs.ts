import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import type { RunContext } from "./context";
import { NamedSeries } from "./named-series";

/** The logs of one block, each made when its code first writes to it. */
export class UserLogs {
  private readonly series: NamedSeries;

  constructor(
    private readonly context: RunContext,
    path: readonly string[],
  ) {
    const { recorder } = context;
    this.series = new NamedSeries(recorder, "logs", path, (name) => recorder.log(path, name));
  }

  write(name: unknown, value: unknown): void {
    const isLoggable = typeof value === "number" || typeof value === "string" || typeof value === "boolean";
    if (typeof name !== "string" || name === "" || !isLoggable) {
      throw new SimulationError({
        cause: `log is called with ${describeValue(name)} and ${describeValue(value)}.`,
        cure: "Give it a name, and a number, a text or a boolean.",
      });
    }
    this.series.get(name)?.log(this.context.clock.now, value);
  }
}
