import tQuantile from "@stdlib/stats-base-dists-t-quantile";

export type Interval = readonly [low: number, high: number];

/** A 95% interval leaves out 2.5% on each side. */
const UPPER_LEVEL = 0.975;
const NORMAL_QUANTILE = 1.959963984540054;

/** What independent runs say about a metric. A figure that they do not give is undefined. */
export interface Estimate {
  /** The runs that have a value. All the figures are of these alone. */
  count: number;
  missing: number;
  /** Of `count`. One infinite value makes the mean infinite, and leaves it without an interval. */
  infinite: number;
  mean?: number;
  /** Student's 95% interval for the mean. It takes two values. */
  interval?: Interval;
  least?: number;
  lowerQuartile?: number;
  median?: number;
  upperQuartile?: number;
  largest?: number;
}

export interface Share {
  count: number;
  total: number;
  /** From 0 to 1. */
  value?: number;
  /** Wilson's 95% interval, which is sound also when no run or every run counts. */
  interval?: Interval;
}

const defined = (value: number) => (Number.isNaN(value) ? undefined : value);

/** Interpolates between neighbours, as R and NumPy do by default. */
function quantile(sorted: Float64Array, level: number): number | undefined {
  const place = level * (sorted.length - 1);
  const [below, above, weight] = [sorted[Math.floor(place)], sorted[Math.ceil(place)], place % 1];
  return below === above ? below : defined((1 - weight) * below + weight * above);
}

/** By degrees of freedom. A quantile is slow to find, and most of a sweep's combinations have as many runs. */
const studentQuantiles = new Map<number, number>();

function studentQuantile(degrees: number): number {
  const known = studentQuantiles.get(degrees) ?? tQuantile(UPPER_LEVEL, degrees);
  studentQuantiles.set(degrees, known);
  return known;
}

function meanOf(sorted: Float64Array): Pick<Estimate, "mean" | "interval"> {
  const [count, least, largest] = [sorted.length, sorted[0], sorted[sorted.length - 1]];
  if (!Number.isFinite(least) || !Number.isFinite(largest)) return { mean: defined(least + largest) };
  if (least === largest) return { mean: least, interval: count > 1 ? [least, least] : undefined };
  // The cost of an unstable loop can be too large to square. Dividing by a power of two loses nothing.
  const scale = Math.pow(2, Math.min(1023, Math.floor(Math.log2(Math.max(-least, largest)))));
  const mean = sorted.reduce((sum, value) => sum + value / scale, 0) / count;
  const squares = sorted.reduce((sum, value) => sum + (value / scale - mean) * (value / scale - mean), 0);
  const half = studentQuantile(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { mean: mean * scale, interval: [(mean - half) * scale, (mean + half) * scale] };
}

/** The order of the values changes no bit of the result. Null and NaN are runs without a value. */
export function estimateOf(values: readonly (number | null)[]): Estimate {
  const known = values.filter((value): value is number => value !== null && !Number.isNaN(value));
  const infinite = known.filter((value) => !Number.isFinite(value)).length;
  const counts = { count: known.length, missing: values.length - known.length, infinite };
  if (known.length === 0) return counts;
  const sorted = new Float64Array(known).sort();
  const [least, lowerQuartile, median, upperQuartile, largest] = [0, 0.25, 0.5, 0.75, 1].map((level) =>
    quantile(sorted, level),
  );
  return { ...counts, ...meanOf(sorted), least, lowerQuartile, median, upperQuartile, largest };
}

export function shareOf(count: number, total: number): Share {
  if (total === 0) return { count, total };
  const square = NORMAL_QUANTILE * NORMAL_QUANTILE;
  const middle = (count + square / 2) / (total + square);
  const half = (NORMAL_QUANTILE * Math.sqrt((count * (total - count)) / total + square / 4)) / (total + square);
  const interval = [count === 0 ? 0 : middle - half, count === total ? 1 : middle + half] as const;
  return { count, total, value: count / total, interval };
}
