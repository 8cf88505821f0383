import type { Value } from "../values";
import { fault, scalar, whole } from "./arguments";

const LANCZOS = [
  676.5203681218851, -1259.1392167224028, 771.3234287776531, -176.6150291621406, 12.507343278686905,
  -0.13857109526572012, 9.984369578019572e-6, 1.5056327351493116e-7,
];

export function gamma(x: number): number {
  if (x > 172 || (Number.isInteger(x) && x <= 0)) return Infinity;
  if (Number.isInteger(x)) return x === 1 ? 1 : (x - 1) * gamma(x - 1);
  if (x < 0.5) return Math.PI / (Math.sin(Math.PI * x) * gamma(1 - x));
  const series = LANCZOS.reduce((sum, weight, k) => sum + weight / (x + k), 0.9999999999998099);
  return Math.sqrt(2 * Math.PI) * Math.exp((x - 0.5) * Math.log(x + 6.5) - x - 6.5) * series;
}

export function errorFunction(x: number): number {
  if (!(Math.abs(x) < 6)) return Math.sign(x);
  let sum = 0;
  for (let n = 1, term = x; sum + term !== sum; n++, term *= (2 * x * x) / (2 * n - 1)) sum += term;
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

/** Far out, a continued fraction keeps the digits that 1 − erf would lose. */
export function complementaryError(x: number): number {
  if (!(x > 2)) return 1 - errorFunction(x);
  let fraction = x;
  for (let n = 100; n > 0; n--) fraction = x + n / 2 / fraction;
  return Math.exp(-x * x) / (Math.sqrt(Math.PI) * fraction);
}

export function choose([from, taken]: readonly Value[]): number {
  const n = whole(from, 0);
  const k = Math.min(whole(taken, 0, n), n - scalar(taken));
  let ways = 1;
  for (let step = 1; step <= k && ways < Infinity; step++) ways = (ways * (n - k + step)) / step;
  return Math.round(ways);
}

export function isPrime(x: number): boolean {
  for (let factor = 2; factor * factor <= whole(x, 0, 1e14); factor++) if (x % factor === 0) return false;
  return whole(x, 0) > 1;
}

export function nthRoot(x: number, n: number): number {
  if (x < 0 && Math.abs(n % 2) !== 1) throw fault(`${x} has no real root of order ${n}.`, "Use ^ for a complex root.");
  const root = Math.sign(x) * Math.pow(Math.abs(x), 1 / n);
  return Math.pow(Math.round(root), n) === x ? Math.round(root) : root;
}
