import { SimulationError } from "../devs/error";
import type { Ticks } from "../devs/time";

const MOST_EVENTS = 1000;
const WINDOW: Ticks = 1e6;
/** Late in a run the clock is coarser, and a thousand of its steps no longer fit in that. */
const LATE_SHARE = 1e-11;

/** Notices state events that pile up so fast that the run would never get past them. */
export class ZenoCounter {
  private since: Ticks = -Infinity;
  private count = 0;

  /** `sources` is how many things can have an event, since all of them may rightly have one together. */
  constructor(private readonly sources = 1) {}

  /** Counts an event. True if that is one too many, after which counting starts again. */
  isTooMany(now: Ticks): boolean {
    if (now - this.since > Math.max(WINDOW, now * LATE_SHARE)) [this.since, this.count] = [now, 0];
    if (++this.count < MOST_EVENTS + this.sources - 1) return false;
    this.since = -Infinity;
    return true;
  }
}

export function zenoError(path: readonly string[], what: string, cure: string): SimulationError {
  return new SimulationError({ path, cause: `Zeno behaviour: ${what} a thousand times within a microsecond.`, cure });
}
