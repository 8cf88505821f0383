import { NEVER, type Ticks } from "../devs/time";
import type { VectorReader } from "./signal";

const LEAST_PROBES = 8;
/** Probes this close to the two ends give the slopes there. */
const END_SHARE = 1e-6;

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
    let [older, old, latest] = this.probes;
    let olderTime = from;
    let oldTime = from;
    this.read(from, old);
    older.set(old);
    for (const time of this.probeTimes(from, to)) {
      if (time <= oldTime) continue;
      this.read(time, latest);
      let found = NEVER;
      for (let index = 0; index < latest.length; index++) {
        if (this.hasCrossed(index, latest[index])) {
          found = Math.min(found, this.bisect(index, oldTime, time));
        } else {
          const heading = Math.sign(old[index] - older[index]);
          const turns = heading !== 0 && heading * (latest[index] - old[index]) <= 0;
          if (turns) found = Math.min(found, this.graze(index, olderTime, time, heading));
        }
      }
      if (found !== NEVER) return found;
      [older, old, latest] = [old, latest, older];
      [olderTime, oldTime] = [oldTime, time];
    }
    return NEVER;
  }

  private *probeTimes(from: Ticks, to: Ticks): Generator<Ticks> {
    const length = to - from;
    const parts = Math.max(LEAST_PROBES, Math.ceil(length / this.spacing));
    const margin = Math.ceil((length / parts) * END_SHARE);
    yield from + margin;
    for (let part = 1; part < parts; part++) yield from + Math.round((length * part) / parts);
    yield to - margin;
    yield to;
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
