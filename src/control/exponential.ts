import { Arguments } from "./arguments";
import { filled, identity, mapped, type Matrix, minus, norm, plus, product, solve, times } from "./matrix";
import { balancingUnits, inUnits } from "./scaling";

const PADE_DEGREE = 13;
/** Up to this norm, the Padé approximant of that degree is exact to rounding (Higham, 2005). */
const PADE_REACH = 5.37;

/** By scaling and squaring. It is not finite where it overflows. */
function exponential(A: Matrix): Matrix {
  const units = balancingUnits(A, 1);
  const balanced = inUnits(A, units);
  const squarings = Math.max(0, Math.ceil(Math.log2(norm(balanced) / PADE_REACH)));
  if (!Number.isFinite(squarings)) return mapped(A, () => NaN);
  const small = times(2 ** -squarings, balanced);
  let term = identity(A.length);
  let [even, odd] = [term, times(0, term)];
  for (let k = 1; k <= PADE_DEGREE; k++) {
    term = times((PADE_DEGREE - k + 1) / (k * (2 * PADE_DEGREE - k + 1)), product(term, small));
    if (k % 2 === 0) even = plus(even, term);
    else odd = plus(odd, term);
  }
  // The approximant less I, which keeps the digits of a small A, and the exact 1 of an integrator.
  let result = plus(identity(A.length), solve(minus(even, odd), times(2, odd)));
  for (let k = 0; k < squarings; k++) result = product(result, result);
  return mapped(result, (entry, i, j) => entry * (units[i] / units[j]));
}

/** The matrix exponential e^A. */
export function expm(A: number[][]): number[][] {
  const given = new Arguments("expm");
  return given.finite(exponential(given.square("A", A)), "Keep the real parts of the eigenvalues of A below 700.");
}

/** Φ and Γ are the top of the exponential of [A B; 0 0] h, which holds for a singular A too. */
function hold(A: Matrix, B: Matrix, h: number): [Matrix, Matrix] {
  const [n, size] = [A.length, A.length + B[0].length];
  const top = exponential(filled(size, size, (i, j) => (i >= n ? 0 : h * (j < n ? A[i][j] : B[i][j - n])))).slice(0, n);
  return [top.map((row) => row.slice(0, n)), top.map((row) => row.slice(n))];
}

/**
 * Samples dx/dt = A x + B u with a zero-order hold and the period `h` in seconds.
 * Returns `[Phi, Gamma]` of x[k+1] = Phi x[k] + Gamma u[k].
 */
export function c2d(A: number[][], B: number[][] | number[], h: number): [Phi: number[][], Gamma: number[][]];
/**
 * Samples dx/dt = A x + B u(t − delay) with a zero-order hold, for a `delay` from 0 to the period `h`.
 * Returns `[Phi, Gamma0, Gamma1]` of x[k+1] = Phi x[k] + Gamma0 u[k] + Gamma1 u[k−1].
 */
export function c2d(
  A: number[][],
  B: number[][] | number[],
  h: number,
  delay: number,
): [Phi: number[][], Gamma0: number[][], Gamma1: number[][]];
export function c2d(A: number[][], B: number[][] | number[], h: number, delay?: number): number[][][] {
  const given = new Arguments("c2d");
  const plant = given.plant(A, B);
  const checked = (result: Matrix) => given.finite(result, "The plant grows too much in one period: shorten h.");
  if (given.number("h", h) <= 0) throw given.error(`h is ${h}.`, "Give a period above 0, in seconds.");
  if (delay === undefined) return hold(...plant, h).map(checked);
  if (given.number("delay", delay) < 0 || delay > h) {
    throw given.error(
      `delay is ${delay}, which is not from 0 to h = ${h}.`,
      "For a longer delay, add a state for each whole period, and give the rest here.",
    );
  }
  const [PhiBefore, GammaBefore] = hold(...plant, delay);
  const [PhiAfter, GammaAfter] = hold(...plant, h - delay);
  return [product(PhiAfter, PhiBefore), GammaAfter, product(PhiAfter, GammaBefore)].map(checked);
}
