import type { Slider } from "../../model/document";

const LEAST_STEPS = 100;

/** A range with the value in the middle. */
export function rangeAround(value: number): Slider {
  if (value === 0) return { min: -1, max: 1 };
  const far = Number((2 * value).toPrecision(3));
  return { min: Math.min(0, far), max: Math.max(0, far) };
}

/** Its own, or else the largest 1, 2 or 5 times a power of ten that gives a hundred steps. */
export function stepOf({ min, max, step }: Slider): number {
  if (step !== undefined && step <= max - min) return step;
  const [digits, exponent] = ((max - min) / LEAST_STEPS).toExponential(6).split("e");
  return Number(`${[5, 2].find((digit) => digit <= Number(digits)) ?? 1}e${exponent}`);
}
