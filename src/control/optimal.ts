import { Arguments } from "./arguments";
import type { Complex } from "./eigenvalues";
import { congruent, type Matrix, plus, product, solve, transposed } from "./matrix";
import { describeMode, uncontrollableModes } from "./modes";
import { growth, type Regulator, solveRiccati, type Time } from "./riccati";
import { rateOf } from "./scaling";

/** As shares of the size of A: what is on the border of stability, and how far rounding splits a repeated mode. */
const BORDER = 1e-14;
const SPLIT = 1e-4;
const RESCALE = "Bring the sizes of Q and R closer together.";

/** An estimator is the dual of a regulator, with the same two faults in other words. */
type Faults = Record<"unreached" | "unweighted", (mode: string) => [cause: string, cure: string]>;

const REGULATOR_FAULTS: Faults = {
  unreached: (mode) => [
    `A and B are not stabilisable: the mode at ${mode} does not decay, and no input moves it.`,
    "Check B, add an input that reaches the mode, or leave the mode out of the model.",
  ],
  unweighted: (mode) => [
    `Q puts no weight on the mode at ${mode}, which neither grows nor decays, so the cheapest gain leaves it so.`,
    "Give its states a weight above 0 in Q.",
  ],
};

const ESTIMATOR_FAULTS: Faults = {
  unreached: (mode) => [
    `A and C are not detectable: the mode at ${mode} does not decay, and no measurement sees it.`,
    "Check C, add a measurement that sees the mode, or leave the mode out of the model.",
  ],
  unweighted: (mode) => [
    `G and Q put no noise on the mode at ${mode}, which neither grows nor decays, so its gain dies out.`,
    "Give its states some noise.",
  ],
};

/** The mean of the modes around `mode`, which is accurate even where a repeated one has split. */
function centre(mode: Complex, modes: Complex[], radius: number): Complex {
  const near = modes.filter(([re, im]) => Math.hypot(re - mode[0], im - mode[1]) <= radius);
  const mean = (part: number) => near.reduce((sum, other) => sum + other[part], 0) / near.length;
  return [mean(0), mean(1)];
}

function optimum(given: Arguments, regulator: Regulator, faults: Faults): { K: Matrix; S: Matrix } {
  const { A, B, Q, time } = regulator;
  const rate = rateOf(A);
  const unreached = uncontrollableModes(A, B).find((mode) => growth(mode, time) >= -BORDER * rate);
  if (unreached) throw given.error(...faults.unreached(describeMode(unreached, A)));
  const unseen = uncontrollableModes(transposed(A), Q);
  const unweighted = [...unseen.map((mode) => centre(mode, unseen, SPLIT * rate)), ...unseen].find(
    (mode) => Math.abs(growth(mode, time)) <= BORDER * rate,
  );
  if (unweighted) throw given.error(...faults.unweighted(describeMode(unweighted, A)));
  const found = solveRiccati(regulator);
  if (found) return found;
  throw given.error(
    "rounding hides the solution of the Riccati equation.",
    `${RESCALE} If that does not help, look for a mode of A that does not decay and is barely reached.`,
  );
}

function regulate(caller: string, time: Time, ...[dynamics, inputs, stateCost, inputCost]: unknown[]): Matrix {
  const given = new Arguments(caller);
  const [A, B] = given.plant(dynamics, inputs);
  const Q = given.symmetric("Q", stateCost, A.length, "state", "semidefinite");
  const R = given.symmetric("R", inputCost, B[0].length, "input", "definite");
  return given.finite(optimum(given, { A, B, Q, R, time }, REGULATOR_FAULTS).K, RESCALE);
}

function estimate(caller: string, time: Time, ...[dynamics, noises, outputs, process, sensor]: unknown[]): Matrix {
  const given = new Arguments(caller);
  const A = given.square("A", dynamics);
  const G = given.matrix("G", noises, [A.length, undefined], "one for each state");
  const C = given.matrix("C", outputs, [undefined, A.length], "one for each state");
  const Q = congruent(G, given.symmetric("Q", process, G[0].length, "column of G", "semidefinite"));
  const R = given.symmetric("R", sensor, C.length, "measurement", "definite");
  const { K, S } = optimum(given, { A: transposed(A), B: transposed(C), Q, R, time }, ESTIMATOR_FAULTS);
  return given.finite(transposed(time === "continuous" ? K : solve(plus(congruent(C, S), R), product(C, S))), RESCALE);
}

/** The gain K of u = −K x that minimises the integral of xᵀ Q x + uᵀ R u for dx/dt = A x + B u. */
export function lqr(A: number[][], B: number[][] | number[], Q: number[][], R: number[][] | number): number[][] {
  return regulate("lqr", "continuous", A, B, Q, R);
}

/** The gain K of u = −K x that minimises the sum of xᵀ Q x + uᵀ R u for x[k+1] = A x[k] + B u[k]. */
export function dlqr(A: number[][], B: number[][] | number[], Q: number[][], R: number[][] | number): number[][] {
  return regulate("dlqr", "discrete", A, B, Q, R);
}

/**
 * The steady Kalman gain L for dx/dt = A x + B u + G w and y = C x + v, where the white noises w and v have the
 * intensities Q and R. The observer is dx̂/dt = A x̂ + B u + L (y − C x̂).
 */
export function lqe(
  A: number[][],
  G: number[][] | number[],
  C: number[][] | number[],
  Q: number[][] | number,
  R: number[][] | number,
): number[][] {
  return estimate("lqe", "continuous", A, G, C, Q, R);
}

/**
 * The steady Kalman gain M for x[k+1] = A x[k] + B u[k] + G w[k] and y[k] = C x[k] + v[k], where w and v have the
 * covariances Q and R. A measurement updates x̂ to x̂ + M (y − C x̂). The gain of the predictor is A M.
 */
export function dlqe(
  A: number[][],
  G: number[][] | number[],
  C: number[][] | number[],
  Q: number[][] | number,
  R: number[][] | number,
): number[][] {
  return estimate("dlqe", "discrete", A, G, C, Q, R);
}
