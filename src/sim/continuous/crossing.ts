import { NEVER, type Ticks } from "../devs/time";
import type { VectorReader } from "../ports/signal";

const LEAST_PROBES = 8;
/** Probes this close to the two ends give the slopes there. */
const END_SHARE = 1e-6;

/** Finds the first tick at which one of some smooth functions of time has crossed zero. */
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
        } else if (Math.abs(old[index]) < Math.abs(older[index]) && Math.abs(old[index]) <= Math.abs(latest[index])) {
          found = Math.min(found, this.graze(index, olderTime, time));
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

  /** The function turns towards zero and back between the two times. Closes in on the turn, in case it gets there. */
  private graze(index: number, early: Ticks, late: Ticks): Ticks {
    for (;;) {
      const third = Math.floor((late - early) / 3);
      const [left, right] = [early + third, late - third];
      if (left <= early || right >= late) return NEVER;
      const [leftValue, rightValue] = [this.valueAt(index, left), this.valueAt(index, right)];
      if (this.hasCrossed(index, leftValue)) return this.bisect(index, early, left);
      if (this.hasCrossed(index, rightValue)) return this.bisect(index, left, right);
      if (Math.abs(leftValue) < Math.abs(rightValue)) late = right;
      else early = left;
    }
  }
}
