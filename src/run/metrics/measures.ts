import type { Measure } from "../../model/metrics";
import { toSeconds } from "../../sim/devs/time";
import { Percentiles } from "./percentiles";
import type { Measuring } from "../../compile/metrics/plan";
import { crossingsOf, integralTo, meanOf, meanSquareOf, type Polynomial, turnsOf, valueAt } from "./polynomial";

/** Takes a signal piece by piece, in order of time. A length is in ticks, or 1 for each value that is taken by itself. */
export interface Measurement {
  level(value: number, length: number): void;
  curve(piece: Polynomial, length: number): void;
  /** Time passes before the first value. */
  wait?(length: number): void;
  /** NaN if there is none. */
  result(): number;
}

/** Of a log or an event output, these hold each value until the next. The others take the values one by one. */
export const TIMED_MEASURES: readonly Measure[] = [
  "integral",
  "integralOfSquare",
  "integralOfAbsolute",
  "overshoot",
  "settlingTime",
];

/** For a percentile, a piece is sampled so closely that it moves by this share of its range so far between two points. */
const POINT_GAP = 1e-3;
const POINTS_PER_PIECE = { least: 8, most: 64 };

interface Integrand {
  of(value: number): number;
  meanOver(piece: Polynomial): number;
}

const PLAIN: Integrand = { of: (value) => value, meanOver: meanOf };
const SQUARE: Integrand = { of: (value) => value * value, meanOver: meanSquareOf };
const ABSOLUTE: Integrand = {
  of: Math.abs,
  meanOver(piece) {
    const areas = [-1, ...crossingsOf(piece, 0), 1].map((x) => integralTo(piece, x));
    return areas.slice(1).reduce((sum, area, index) => sum + Math.abs(area - areas[index]), 0) / 2;
  },
};

/** An unstable loop overflows and then gives NaN, which must not hide the overflow. */
const keepingInfinity = (old: number, next: number) => (Number.isNaN(next) && Math.abs(old) === Infinity ? old : next);

function summing(integrand: Integrand, resultOf: (sum: number, length: number) => number): Measurement {
  let [sum, total, isEmpty] = [0, 0, true];
  function add(mean: number, length: number): void {
    isEmpty = false;
    if (length === 0) return;
    sum = keepingInfinity(sum, sum + mean * length);
    total += length;
  }
  return {
    level: (value, length) => add(integrand.of(value), length),
    curve: (piece, length) => add(integrand.meanOver(piece), length),
    result: () => (isEmpty ? NaN : resultOf(sum, total)),
  };
}

interface Landmarks {
  first: number;
  last: number;
  least: number;
  largest: number;
}

function ofLandmarks(resultOf: (landmarks: Landmarks) => number): Measurement {
  let seen: Landmarks | undefined;
  function level(value: number): void {
    seen ??= { first: value, last: value, least: value, largest: value };
    seen.last = value;
    seen.least = keepingInfinity(seen.least, Math.min(seen.least, value));
    seen.largest = keepingInfinity(seen.largest, Math.max(seen.largest, value));
  }
  return {
    level,
    curve(piece) {
      for (const x of [-1, ...turnsOf(piece), 1]) level(valueAt(piece, x));
    },
    result: () => (seen ? resultOf(seen) : NaN),
  };
}

function overshoot({ first, last, least, largest }: Landmarks, target = last): number {
  const step = target - first;
  return step === 0 ? NaN : Math.max(0, (100 * ((step > 0 ? largest : least) - target)) / step);
}

function settlingTime(target: number, band: number): Measurement {
  let step: number | undefined;
  let [elapsed, lastOutside, isOutside] = [0, 0, true];
  function strays(value: number): boolean {
    step ??= Math.abs(target - value);
    return !(Math.abs(value - target) <= band * step);
  }
  return {
    wait: (length) => void (elapsed += length),
    level(value, length) {
      elapsed += length;
      if ((isOutside = strays(value))) lastOutside = elapsed;
    },
    curve(piece, length) {
      const leftAt = strays(valueAt(piece, -1)) ? -1 : -Infinity;
      const edges = [target - band * (step ?? 0), target + band * (step ?? 0)];
      isOutside = strays(valueAt(piece, 1));
      const x = isOutside ? 1 : Math.max(leftAt, ...edges.flatMap((edge) => crossingsOf(piece, edge)));
      if (x >= -1) lastOutside = elapsed + (length * (x + 1)) / 2;
      elapsed += length;
    },
    result: () => (isOutside || step === 0 ? NaN : toSeconds(Math.round(lastOutside))),
  };
}

function percentile(percent: number): Measurement {
  if (percent === 0 || percent === 100) return ofLandmarks(({ least, largest }) => (percent === 0 ? least : largest));
  const percentiles = new Percentiles();
  let [least, largest] = [Infinity, -Infinity];
  return {
    level: (value, length) => percentiles.add(value, length),
    curve(piece, length) {
      [least, largest] = [Math.min(least, piece[0]), Math.max(largest, piece[0])];
      const steepest = piece.reduce((sum, coefficient, power) => sum + power * Math.abs(coefficient), 0);
      const wanted = Math.ceil((2 * steepest) / (POINT_GAP * (largest - least))) || 0;
      const points = Math.min(Math.max(wanted, POINTS_PER_PIECE.least), POINTS_PER_PIECE.most);
      for (let point = 0; point < points; point++)
        percentiles.add(valueAt(piece, (2 * point + 1) / points - 1), length / points);
    },
    result: () => percentiles.at(percent),
  };
}

function changes(): Measurement {
  let last: number | undefined;
  let count = 0;
  function level(value: number): void {
    if (last !== undefined && !Object.is(value + 0, last + 0)) count++;
    last = value;
  }
  return { level, curve: ([value]) => level(value), result: () => count };
}

export function measurementFor({ measure, percent, target, band }: Measuring): Measurement {
  switch (measure) {
    case "mean":
      return summing(PLAIN, (sum, length) => sum / length);
    case "rms":
      return summing(SQUARE, (sum, length) => Math.sqrt(sum / length));
    case "integral":
      return summing(PLAIN, toSeconds);
    case "integralOfSquare":
      return summing(SQUARE, toSeconds);
    case "integralOfAbsolute":
      return summing(ABSOLUTE, toSeconds);
    case "least":
    case "largest":
    case "last":
      return ofLandmarks((landmarks) => landmarks[measure]);
    case "count":
      return changes();
    case "percentile":
      return percentile(percent);
    case "overshoot":
      return ofLandmarks((landmarks) => overshoot(landmarks, target));
    case "settlingTime":
      return settlingTime(target ?? NaN, band);
  }
}
