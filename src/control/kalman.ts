import { describeValue } from "../text/wording";
import { Arguments } from "./arguments";
import type { ExtendedKalmanFilter, Innovation, KalmanFilter } from "./kalman-api";
import { applied, congruent, dot, identity, type Matrix, minus, plus, product, solve, transposed } from "./matrix";

interface Estimate {
  x: number[];
  P: Matrix;
}

type Difference = (a: number[], b: number[]) => number[];

const DIVERGED = "The filter has diverged: check its model, and that the measurements see every unstable mode.";

const sum = (a: number[], b: number[]): number[] => a.map((entry, i) => entry + b[i]);
const subtract: Difference = (a, b) => a.map((entry, i) => entry - b[i]);

function firstEstimate(given: Arguments, options: Estimate | undefined): Estimate {
  const x = given.vector("x", options?.x);
  return { x, P: given.symmetric("P", options?.P, x.length, "state", "semidefinite") };
}

/** The user may have set x or P since the last step. */
function currentEstimate(given: Arguments, { x, P }: Estimate, n: number): Estimate {
  return { x: given.vector("x", x, n), P: given.matrix("P", P, [n, n], "a row and a column for each state") };
}

function store(given: Arguments, filter: Estimate, x: number[], P: Matrix): void {
  [filter.x, ...filter.P] = given.finite([x, ...P], DIVERGED);
}

function correct(given: Arguments, filter: Estimate, { x, P }: Estimate, residual: number[], H: Matrix, R: Matrix) {
  const covariance = plus(congruent(H, P), R);
  const K = transposed(solve(covariance, product(H, P)));
  // Joseph's form is a sum of two semidefinite terms, where rounding can make P − K H P indefinite.
  const kept = minus(identity(x.length), product(K, H));
  store(given, filter, sum(x, applied(K, residual)), plus(congruent(kept, P), congruent(K, R)));
  const normalisedSquare = dot(residual, solve(covariance, transposed([residual])).flat());
  return { residual, covariance, normalisedSquare } satisfies Innovation;
}

/**
 * A Kalman filter for x[k+1] = A x[k] + B u[k] + w[k] and y[k] = C x[k] + v[k], where w and v have the covariances
 * Q and R. It starts from the estimate `x`, whose error has the covariance `P`.
 */
export function kalmanFilter(options: {
  A: number[][];
  B?: number[][] | number[];
  C: number[][] | number[];
  Q: number[][];
  R: number[][] | number;
  x: number[];
  P: number[][];
}): KalmanFilter {
  const [creating, predicting, updating] = ["", "'s predict", "'s update"].map(
    (step) => new Arguments(`kalmanFilter${step}`),
  );
  const start = firstEstimate(creating, options);
  const n = start.x.length;
  const readMotion = (given: Arguments, { A, B, Q }: Record<string, unknown>) => ({
    A: given.matrix("A", A, [n, n], "a row and a column for each element of x"),
    B: B === undefined ? undefined : given.matrix("B", B, [n, undefined], "one for each state"),
    Q: given.symmetric("Q", Q, n, "state", "semidefinite"),
  });
  const readSensor = (given: Arguments, model: Record<string, unknown>) => {
    const C = given.matrix("C", model.C, [undefined, n], "one for each state");
    return { C, R: given.symmetric("R", model.R, C.length, "row of C", "definite") };
  };
  const [motion, sensor] = [readMotion(creating, options), readSensor(creating, options)];

  const filter: KalmanFilter = {
    ...start,
    predict(u, model) {
      const { x, P } = currentEstimate(predicting, filter, n);
      const { A, B, Q } = model ? readMotion(predicting, { ...motion, ...model }) : motion;
      if (!B && u !== undefined)
        throw predicting.error("there is a u, but no B.", "Give the filter a B, or leave u out.");
      const free = applied(A, x);
      const next = B ? sum(free, applied(B, predicting.vector("u", u, B[0].length, "column of B"))) : free;
      store(predicting, filter, next, plus(congruent(A, P), Q));
    },
    update(y, model) {
      const now = currentEstimate(updating, filter, n);
      const { C, R } = model ? readSensor(updating, { ...sensor, ...model }) : sensor;
      const residual = subtract(updating.vector("y", y, C.length, "row of C"), applied(C, now.x));
      return correct(updating, filter, now, residual, C, R);
    },
  };
  return filter;
}

/** By central differences. */
function jacobian(model: (x: number[]) => number[], { x, P }: Estimate, difference: Difference): Matrix {
  const columns = x.map((value, j) => {
    // Small beside the state's uncertainty, whatever its unit, but well above the rounding of a large coordinate.
    const step = Math.max(1e-5 * Math.min(Math.sqrt(P[j][j]) || 1, 1), 1e-8 * Math.abs(value));
    const [above, below] = [value + step, value - step];
    return difference(model(x.with(j, above)), model(x.with(j, below))).map((change) => change / (above - below));
  });
  return transposed(columns);
}

/** A user's function, with each result checked. It gets copies, so it may change what it is given. */
function checked(given: Arguments, name: string, callback: unknown, length: number, each: string, ...more: unknown[]) {
  if (typeof callback !== "function") {
    throw given.error(`the model's ${name} is ${describeValue(callback)}.`, "It must be a function.");
  }
  const call = callback as (...args: unknown[]) => unknown;
  return (...lists: Matrix) =>
    given.vector(`the result of ${name}`, call(...lists.map((list) => [...list]), ...more), length, each);
}

/**
 * An extended Kalman filter that starts from the estimate `x`, whose error has the covariance `P`. Each step is given
 * its model: `filter.predict(u, { f, Q })` and `filter.update(y, { h, R })`.
 */
export function extendedKalmanFilter(options: { x: number[]; P: number[][] }): ExtendedKalmanFilter {
  const [creating, predicting, updating] = ["", "'s predict", "'s update"].map(
    (step) => new Arguments(`extendedKalmanFilter${step}`),
  );
  const start = firstEstimate(creating, options);
  const n = start.x.length;

  const filter: ExtendedKalmanFilter = {
    ...start,
    predict(u, model) {
      const now = currentEstimate(predicting, filter, n);
      const f = checked(predicting, "f", model?.f, n, "state", u);
      const Q = predicting.symmetric("Q", model.Q, n, "state", "semidefinite");
      const F = model.F
        ? predicting.matrix("the result of F", model.F([...now.x], u), [n, n], "a row and a column for each state")
        : jacobian(f, now, checked(predicting, "residual", model.residual ?? subtract, n, "state"));
      store(predicting, filter, f(now.x), plus(congruent(F, now.P), Q));
    },
    update(y, model) {
      const now = currentEstimate(updating, filter, n);
      const measured = updating.vector("y", y);
      const [size, each] = [measured.length, "element of y"];
      const h = checked(updating, "h", model?.h, size, each);
      const difference = checked(updating, "residual", model.residual ?? subtract, size, each);
      const R = updating.symmetric("R", model.R, size, each, "definite");
      const why = `a row for each ${each}, and a column for each state`;
      const H = model.H
        ? updating.matrix("the result of H", model.H([...now.x]), [size, n], why)
        : jacobian(h, now, difference);
      return correct(updating, filter, now, difference(measured, h(now.x)), H, R);
    },
  };
  return filter;
}
