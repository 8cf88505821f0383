export const MOST_BINS = 4096;
const MANTISSA_BITS = 52;
/** Rounding in a sum of weights must not move a percentile on to the next value. */
const SLACK = 1e-12;

interface Bin {
  least: number;
  most: number;
  weight: number;
}

/** Names a value's bin. Each step of coarseness joins neighbouring bins in pairs. */
type Grid = (value: number, coarseness: number) => number;

const bits = new DataView(new ArrayBuffer(8));

/** Drops the last bits, so a bin's width is in proportion to its values. With none dropped, each value has its own. */
const relativeGrid: Grid = (value, dropped) => {
  bits.setFloat64(0, value);
  bits.setUint32(4, dropped < 32 ? bits.getUint32(4) & (-1 << dropped) : 0);
  if (dropped > 32) bits.setUint32(0, bits.getUint32(0) & (-1 << (Math.min(dropped, MANTISSA_BITS) - 32)));
  return bits.getFloat64(0);
};

function evenGrid(finestWidth: number): Grid {
  const widths = [finestWidth];
  return (value, coarseness) => {
    while (widths.length <= coarseness) widths.push(2 * widths[widths.length - 1]);
    return Math.floor(value / widths[coarseness]);
  };
}

class Histogram {
  private bins = new Map<number, Bin>();
  private coarseness = 0;

  constructor(private readonly grid: Grid) {}

  get isFull(): boolean {
    return this.bins.size > MOST_BINS;
  }

  add(least: number, most: number, weight: number): void {
    const key = this.grid(least, this.coarseness);
    const bin = this.bins.get(key);
    if (!bin) return void this.bins.set(key, { least, most, weight });
    bin.least = Math.min(bin.least, least);
    bin.most = Math.max(bin.most, most);
    bin.weight += weight;
  }

  ascending(): Bin[] {
    return [...this.bins.values()].sort((a, b) => a.least - b.least);
  }

  /** Just so much that it is no longer full. */
  coarsen(): void {
    const bins = this.ascending();
    const keyAt = (index: number) => this.grid(bins[index].least, this.coarseness);
    do this.coarseness++;
    while (bins.every((_, index) => index === 0 || keyAt(index) !== keyAt(index - 1)));
    this.bins = new Map();
    for (const { least, most, weight } of bins) this.add(least, most, weight);
  }

  /** The bin in which the weights, from the least value up, reach this sum. */
  binAt(weight: number): Bin | undefined {
    let sum = 0;
    return this.ascending().find((bin) => (sum += bin.weight) >= weight);
  }
}

/**
 * Percentiles of weighted values, in bounded memory. They are exact for up to `MOST_BINS` distinct values. Beyond that,
 * two histograms each bracket the answer: one by a share of the range, and one, for long tails, by a share of the value.
 */
export class Percentiles {
  private readonly relative = new Histogram(relativeGrid);
  private even: Histogram | undefined;
  private total = 0;

  add(value: number, weight: number): void {
    const { relative, even } = this;
    this.total += Number.isFinite(value) ? weight : NaN;
    if (weight === 0 || Number.isNaN(this.total)) return;
    relative.add(value, value, weight);
    even?.add(value, value, weight);
    if (even?.isFull) even.coarsen();
    if (!relative.isFull) return;
    this.even ??= this.evenCopy();
    relative.coarsen();
  }

  /** The least value that has this percentage of the weight at or below it. NaN if there is none. */
  at(percent: number): number {
    const weight = (percent / 100) * this.total * (1 - SLACK);
    const bin = this.relative.binAt(weight);
    if (!bin) return NaN;
    const other = this.even?.binAt(weight) ?? bin;
    const [least, most] = [Math.max(bin.least, other.least), Math.min(bin.most, other.most)];
    return least + (most - least) / 2;
  }

  private evenCopy(): Histogram {
    const bins = this.relative.ascending();
    const range = bins[bins.length - 1].least - bins[0].least;
    const even = new Histogram(evenGrid(range / (MOST_BINS - 2)));
    for (const { least, most, weight } of bins) even.add(least, most, weight);
    return even;
  }
}
