import { toSeconds, toTicks } from "../sim/devs/time";
import { Column } from "./column";

/** The time from one recorded moment to another, without the noise of subtracting seconds. */
export function between(from: number, to: number): number {
  return toSeconds(toTicks(to) - toTicks(from));
}

export interface Histogram {
  from: number;
  binWidth: number;
  counts: number[];
}

/** The count, mean and extremes of some durations, without the durations themselves. */
export class Tally {
  count = 0;
  least = NaN;
  most = NaN;
  private sum = 0;

  get mean(): number {
    return this.sum / this.count;
  }

  /** The jitter, in the sense of Buttazzo and Cervin. */
  get spread(): number {
    return between(this.least, this.most);
  }

  note(value: number): void {
    if (Number.isNaN(value)) return;
    this.count++;
    this.sum += value;
    if (!(value >= this.least)) this.least = value;
    if (!(value <= this.most)) this.most = value;
  }
}

/** Measurements of one quantity, one for each job or frame that has it. */
export class Sample extends Tally {
  /** The first that had the most. */
  ownerOfMost = -1;
  private readonly values = new Column();

  add(owner: number, value: number): void {
    if (Number.isNaN(value)) return;
    if (!(value <= this.most)) this.ownerOfMost = owner;
    this.values.push(value);
    this.note(value);
  }

  /** The first and the last bin are centred on the extremes. Equal values fill one bin, of no width. */
  histogram(bins: number): Histogram {
    const binWidth = this.spread / (bins - 1);
    if (!(binWidth > 0)) return { from: this.least, binWidth: 0, counts: this.count > 0 ? [this.count] : [] };
    const counts = Array<number>(bins).fill(0);
    for (let row = 0; row < this.count; row++) {
      counts[Math.min(bins - 1, Math.round((this.values.at(row) - this.least) / binWidth))]++;
    }
    return { from: this.least, binWidth, counts };
  }
}
