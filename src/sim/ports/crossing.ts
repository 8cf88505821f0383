import { NEVER, type Ticks } from "../devs/time";
import type { VectorReader } from "./signal";

const LEAST_PROBES = 8;
/** Probes this close to the two ends give the slopes there. */
const END_SHARE = 1e-6;
const ROUNDING = 4 * Number.EPSILON;

/** Finds the first tick at which one of some smooth functions of time has crossed a boundary. */
export class CrossingSearch {
  private readonly probes: Float64Array[];
  private readonly scratch: Float64Array;

  constructor(
    private readonly read: VectorReader,
    count: number,
    private readonly hasCrossed: (index: number, value: number) => boolean,
    private readonly spacing: Ticks,
  ) {
    this.probes = Array.from({ length: 3 }, () => new Float64Array(count));
    this.scratch = new Float64Array(count);
  }

  /** The first crossing in (from, to], or `NEVER`. None may have crossed at `from`. */
  first(from: Ticks, to: Ticks): Ticks {
    let older = this.probes[0];
    let old = this.probes[1];
    let latest = this.probes[2];
    let olderTime = from;
    let oldTime = from;
    this.read(from, old);
    older.set(old);
    const length = to - from;
    const parts = Math.max(LEAST_PROBES, Math.ceil(length / this.spacing));
    const margin = Math.ceil((length / parts) * END_SHARE);
    for (let part = 0; part <= parts + 1; part++) {
      const time =
        part === 0
          ? from + margin
          : part < parts
            ? from + Math.round((length * part) / parts)
            : part === parts
              ? to - margin
              : to;
      if (time <= oldTime) continue;
      this.read(time, latest);
      let found = NEVER;
      for (let index = 0; index < latest.length; index++) {
        if (this.hasCrossed(index, latest[index])) found = Math.min(found, this.bisect(index, oldTime, time));
        else {
          const heading = Math.sign(old[index] - older[index]);
          const turns = heading !== 0 && heading * (latest[index] - old[index]) <= 0;
          // A signal that moves only in its last bit has no turn to search.
          const isVisible =
            Math.abs(old[index] - older[index]) + Math.abs(latest[index] - old[index]) >
            ROUNDING * Math.abs(old[index]);
          if (turns && isVisible) found = Math.min(found, this.graze(index, olderTime, time, heading));
        }
      }
      if (found !== NEVER) return found;
      const spare = older;
      older = old;
      old = latest;
      latest = spare;
      olderTime = oldTime;
      oldTime = time;
    }
    return NEVER;
  }

  private valueAt(index: number, time: Ticks): number {
    this.read(time, this.scratch);
    return this.scratch[index];
  }

  /** The function has crossed at `late` but not at `early`. */
  private bisect(index: number, early: Ticks, late: Ticks): Ticks {
    for (;;) {
      const middle = early + Math.floor((late - early) / 2);
      if (middle <= early || middle >= late) return late;
      if (this.hasCrossed(index, this.valueAt(index, middle))) late = middle;
      else early = middle;
    }
  }

  /** The function rises (1) or falls (−1) and turns back between the two times. Closes in on the turn, in case it crosses. */
  private graze(index: number, early: Ticks, late: Ticks, heading: number): Ticks {
    for (;;) {
      const third = Math.floor((late - early) / 3);
      const [left, right] = [early + third, late - third];
      if (left <= early || right >= late) return NEVER;
      const [leftValue, rightValue] = [this.valueAt(index, left), this.valueAt(index, right)];
      if (this.hasCrossed(index, leftValue)) return this.bisect(index, early, left);
      if (this.hasCrossed(index, rightValue)) return this.bisect(index, left, right);
      if (heading * (leftValue - rightValue) > 0) late = right;
      else early = left;
    }
  }
}
