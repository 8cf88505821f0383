import acos from "@stdlib/math-base-special-acos";
import acosh from "@stdlib/math-base-special-acosh";
import asin from "@stdlib/math-base-special-asin";
import asinh from "@stdlib/math-base-special-asinh";
import atan from "@stdlib/math-base-special-atan";
import atan2 from "@stdlib/math-base-special-atan2";
import atanh from "@stdlib/math-base-special-atanh";
import cbrt from "@stdlib/math-base-special-cbrt";
import cos from "@stdlib/math-base-special-cos";
import cosh from "@stdlib/math-base-special-cosh";
import exp from "@stdlib/math-base-special-exp";
import expm1 from "@stdlib/math-base-special-expm1";
import log from "@stdlib/math-base-special-ln";
import log10 from "@stdlib/math-base-special-log10";
import log1p from "@stdlib/math-base-special-log1p";
import log2 from "@stdlib/math-base-special-log2";
import pow from "@stdlib/math-base-special-pow";
import sin from "@stdlib/math-base-special-sin";
import sinh from "@stdlib/math-base-special-sinh";
import tan from "@stdlib/math-base-special-tan";
import tanh from "@stdlib/math-base-special-tanh";

const { pow: hostPow, atan2: hostAtan2 } = Math;

/** For zeros, infinities and NaN the language fixes the result, and the library does not always agree with it. */
function isOrdinary(value: number): boolean {
  return value !== 0 && Number.isFinite(value);
}

function hypot(...values: number[]): number {
  const sizes = values.map(Math.abs);
  if (sizes.includes(Infinity)) return Infinity;
  const largest = Math.max(0, ...sizes);
  if (!(largest > 0)) return largest;
  // Scaled only where the squares would leave the range, so that hypot(3, 4) is exactly 5.
  const scale = largest > 1e150 || largest < 1e-150 ? largest : 1;
  return scale * Math.sqrt(sizes.reduce((sum, size) => sum + (size / scale) * (size / scale), 0));
}

/**
 * Every function of `Math` whose last bit the language leaves to the host, written in plain arithmetic. With these a
 * run gives the same bits in every browser and in Node.
 */
// prettier-ignore
export const PORTABLE_MATH = {
  acos, acosh, asin, asinh, atan, atanh, cbrt, cos, cosh, exp, expm1, hypot, log, log10, log1p, log2, sin, sinh, tan, tanh,
  atan2: (y: number, x: number) => (isOrdinary(y) && isOrdinary(x) ? atan2(y, x) : hostAtan2(y, x)),
  pow: (x: number, y: number) => (isOrdinary(x) && isOrdinary(y) ? pow(x, y) : hostPow(x, y)),
} satisfies Partial<Math>;
