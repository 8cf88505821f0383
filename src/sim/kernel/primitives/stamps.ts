import { SimulationError } from "../../devs/error";
import { toSeconds, toTicks } from "../../devs/time";
import { ageLabel } from "../../ports/causes";
import type { SeriesWriter } from "../../ports/recorder";
import type { Kernel, Stamp } from "../api";
import { wrongArgument } from "../checks";
import type { Scheduler } from "../scheduler";

const isName = (name: unknown): name is string => typeof name === "string" && name !== "";

/** By its form, since a message carries a copy. */
function isStamp(token: unknown, now: number): token is Stamp {
  if (typeof token !== "object" || token === null || !("name" in token) || !("time" in token)) return false;
  return isName(token.name) && typeof token.time === "number" && token.time >= 0 && token.time <= now;
}

/** End-to-end latencies. A stamp's log is made when the first of its name is reached. */
export function stampPrimitives(scheduler: Scheduler, otherLogs: ReadonlySet<string>) {
  const logs = new Map<string, SeriesWriter>();

  function open(name: string): SeriesWriter {
    if (otherLogs.has(name)) {
      throw new SimulationError({
        cause: `The stamp "${name}" has the name of one of this kernel's logs.`,
        cure: "Rename one of them. A stamp needs no tt.createLog.",
      });
    }
    const log = scheduler.context.recorder.log(scheduler.path, name, ageLabel(name));
    logs.set(name, log);
    return log;
  }

  return {
    stamp(name) {
      if (!isName(name)) throw wrongArgument("The stamp's name", name, "a text that is not empty");
      return { name, time: toSeconds(scheduler.now) };
    },
    reached(token: unknown) {
      const { now } = scheduler;
      if (!isStamp(token, toSeconds(now)))
        throw wrongArgument("What tt.reached is given", token, "a token from tt.stamp");
      (logs.get(token.name) ?? open(token.name)).appendDuration(now, now - toTicks(token.time));
    },
  } satisfies Partial<Kernel>;
}
