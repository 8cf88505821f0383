import { dlqr, lqr } from "../../control/optimal";
import { place } from "../../control/place";
import { solveRiccati, type Time } from "../../control/riccati";
import { EMPTY, type Matrix, sizeOf, type Value } from "../values";
import { countOf, fault, isGiven, numeric, unsupported, vector, wrong } from "./arguments";
import { complexList, ofRows, picked, plain, rowsOf } from "./arrays";
import { blocks, eye, minus, part, plus, symmetric, times, transpose, under, zeros } from "./block-matrices";
import { areEqual } from "./collections";
import { eigenvaluesOf, finiteRows, squareRows } from "./factorisations";
import { exponentialOf } from "./matrix-functions";
import { checkedStateSpace, LinearSystem, systemOf } from "./linear-system";
import { complexColumn } from "./polynomials";
import { held, periodOf } from "./sampling";
import { kron } from "./shapes";
import { stateSpaceOf } from "./system-forms";
import { type Definition, eachOf, type Topic } from "./topic";

interface Problem {
  A: Matrix;
  B: Matrix;
  Q: Matrix;
  R: Matrix;
  /** The weight of the cross term 2 xᵀ N u. */
  N: Matrix;
}

/** A number stands for that many times I, or for zeros. */
function sized(name: string, value: Value, rows: number, columns: number): Matrix {
  const matrix = numeric(ofRows(finiteRows(value)));
  if (matrix.rows === rows && matrix.columns === columns) return matrix;
  if (countOf(value) === 1 && matrix.real[0] === 0) return zeros(rows, columns);
  if (countOf(value) === 1 && rows === columns) return times(matrix, eye(rows));
  throw fault(`${name} is ${sizeOf(value).join("×")}.`, `It must be ${rows}×${columns}.`);
}

function problemOf([dynamics, inputs, Q, R, N]: readonly Value[]): Problem {
  if (Q === undefined) throw fault("the weights are missing.", "Give A, B, Q and R.");
  const { A, B } = checkedStateSpace([dynamics, inputs, EMPTY, 0]);
  const [n, m] = [A.rows, B.columns];
  if (n === 0 || m === 0) throw fault("there are no states or no inputs.", "Give an A and a B that are not empty.");
  return {
    A,
    B,
    Q: sized("Q", Q, n, n),
    R: sized("R", isGiven(R) ? R : 1, m, m),
    N: sized("N", isGiven(N) ? N : 0, n, m),
  };
}

/** The gain K, the solution S of the Riccati equation and the poles e. */
function optimum({ A, B, Q, R, N }: Problem, time: Time): { K: Matrix; S: Matrix; e: Value } {
  // A change of input removes the cross term.
  const shift = N.real.some((entry) => entry !== 0) ? under(R, transpose(N)) : transpose(N);
  const [a, b, q, r] = [minus(A, times(B, shift)), B, symmetric(minus(Q, times(N, shift))), symmetric(R)].map(
    (matrix) => rowsOf(matrix),
  );
  // These two say what is wrong with a problem that has no solution.
  const K = plus(ofRows((time === "continuous" ? lqr : dlqr)(a, b, q, r)), shift);
  const S = numeric(ofRows(solveRiccati({ A: a, B: b, Q: q, R: r, time })?.S ?? []));
  return { K, S, e: complexColumn(eigenvaluesOf(finiteRows(minus(A, times(B, K))))) };
}

const timeOf = ({ period }: LinearSystem): Time => (period === 0 ? "continuous" : "discrete");
const results = (...values: Value[]): Value[] =>
  values.map((value) => (value instanceof LinearSystem ? value : plain(numeric(value))));

function undelayed(value: Value) {
  const system = systemOf(value);
  if (system.delay > 0) throw unsupported("a design for a system with a delay", "Use absorbDelay or pade first.");
  return stateSpaceOf(system.form);
}

function regulator(args: readonly Value[], time: Time): Value[] {
  const [first, ...weights] = args;
  const isSystem = first instanceof LinearSystem;
  if (args.length !== (isSystem ? 3 : 4) && args.length !== (isSystem ? 4 : 5))
    throw fault("the arguments do not fit.", "Give A and B or a system, then Q, R and perhaps N.");
  const problem = problemOf(isSystem ? [undelayed(first).A, undelayed(first).B, ...weights] : args);
  const { K, S, e } = optimum(problem, isSystem ? timeOf(first) : time);
  return results(K, S, e);
}

/** The states are the plant's, and then the integrals of r − y. */
function lqi([value, ...weights]: readonly Value[]): Value[] {
  const [{ A, B, C, D }, { period }] = [undelayed(value), systemOf(value)];
  const step = period === 0 ? -1 : -Math.abs(period);
  const extended = [
    blocks([A, 0], [times(step, C), times(Number(period !== 0), eye(C.rows))]),
    blocks([B], [times(step, D)]),
  ];
  return regulator([...extended, ...weights], timeOf(systemOf(value)));
}

/** The continuous cost is sampled by Van Loan's method. */
function lqrd(args: readonly Value[]): Value[] {
  const [problem, h] = [problemOf(args.slice(0, -1)), periodOf(args[args.length - 1])];
  const { A, B, Q, R, N } = problem;
  const [n, m] = [A.rows, B.columns];
  const F = blocks([A, B], [0, zeros(m, m)]);
  const E = numeric(
    exponentialOf(times(h, blocks([times(-1, transpose(F)), blocks([Q, N], [transpose(N), R])], [0, F]))),
  );
  const W = symmetric(times(transpose(part(E, n + m, n + m, n + m, n + m)), part(E, 0, n + m, n + m, n + m)));
  return regulator([...held(problem, h), part(W, 0, 0, n, n), part(W, n, n, m, m), part(W, 0, n, n, m)], "discrete");
}

function riccati(time: Time, isGainSecond: boolean): Definition {
  const run = (args: readonly Value[]) => {
    const problem = problemOf(args);
    if (isGiven(args[5]) && !areEqual(args[5], eye(problem.A.rows)))
      throw unsupported("a matrix E other than I", "Multiply A and B by its inverse.");
    const { K, S, e } = optimum(problem, time);
    return isGainSecond ? results(S, K, e) : results(S, e, K);
  };
  return [3, 6, run, 3];
}

/** The dual of a regulator. L is the predictor's gain, and M that of a measurement's update. */
function estimator([A, G, C, Q, R, N]: readonly Value[], time: Time) {
  const [[states], [, noises], [outputs]] = [sizeOf(A), sizeOf(G), sizeOf(C)];
  const input = sized("G", G, states, noises);
  const cross = times(input, sized("N", isGiven(N) ? N : 0, noises, outputs));
  const problem = problemOf([
    transpose(A),
    transpose(sized("C", C, outputs, states)),
    times(input, sized("Q", Q, noises, noises), transpose(input)),
    R,
    cross,
  ]);
  const { K, S: P, e } = optimum(problem, time);
  const seen = times(C, P);
  const M = transpose(under(plus(times(seen, problem.B), problem.R), seen));
  return { L: transpose(K), P, M, Z: symmetric(minus(P, times(M, seen))), e };
}

function lqe(args: readonly Value[]): Value[] {
  const { L, P, e } = estimator(args, "continuous");
  return results(L, P, e);
}

function dlqe(args: readonly Value[]): Value[] {
  const { M, P, Z, e } = estimator(args, "discrete");
  return results(M, P, Z, e);
}

/** The last inputs of the plant are the noise. The filter takes u and y, and gives the estimates of y and x. */
function kalman([value, Q, R, cross]: readonly Value[]): Value[] {
  const [system, { A, B, C, D }, [noises]] = [systemOf(value), undelayed(value), sizeOf(Q)];
  const [n, p, known] = [A.rows, C.rows, B.columns - noises];
  if (known < 0) throw wrong(Q, "a covariance of the last inputs");
  if (part(D, 0, known, p, noises).real.some((entry) => entry !== 0))
    throw unsupported("noise that feeds straight through", "Add it to Rn and Nn.");
  const { L, P, M, Z } = estimator([A, part(B, 0, known, n, noises), C, Q, R, cross ?? 0], timeOf(system));
  const [direct, update] = [part(D, 0, 0, p, known), system.period === 0 ? zeros(n, p) : M];
  const innovation = blocks([times(-1, direct), eye(p)]);
  const both = blocks([C], [eye(n)]);
  const filter = {
    A: minus(A, times(L, C)),
    B: plus(blocks([part(B, 0, 0, n, known), zeros(n, p)]), times(L, innovation)),
    C: times(both, minus(eye(n), times(update, C))),
    D: plus(times(both, update, innovation), blocks([direct, 0], [0, zeros(n, p)])),
  };
  return results(
    new LinearSystem("ss", filter, system.period),
    L,
    P,
    ...(system.period === 0 ? [EMPTY, EMPTY] : [M, Z]),
  );
}

/** The equation is solved as one linear system, with an unknown for each entry. */
const MOST_UNKNOWNS = 900;

/** A X + X B + C = 0, or A X B − X + C = 0. Without a B, it is Aᵀ. */
function lyapunov(args: readonly Value[], time: Time): Value {
  const A = numeric(ofRows(squareRows(args[0])));
  const Bt = args.length === 2 ? A : transpose(ofRows(squareRows(args[1])));
  const [n, m] = [A.rows, Bt.rows];
  if (n * m > MOST_UNKNOWNS) throw wrong(A, `a matrix of order ${Math.sqrt(MOST_UNKNOWNS)} at most`);
  const C = sized("the last matrix", args[args.length - 1], n, m);
  const operator =
    time === "continuous" ? times(-1, plus(kron([eye(m), A]), kron([Bt, eye(n)]))) : minus(eye(n * m), kron([Bt, A]));
  const X = numeric(
    picked(
      under(
        operator,
        picked(C, n * m, 1, (at) => at),
      ),
      n,
      m,
      (at) => at,
    ),
  );
  return plain(args.length === 2 && areEqual(C, transpose(C)) ? symmetric(X) : X);
}

function placed([dynamics, inputs, poles]: readonly Value[]): Value {
  const { A, B } = checkedStateSpace([dynamics, inputs, EMPTY, 0]);
  return ofRows(place(rowsOf(A), rowsOf(B), complexList(vector(poles))));
}

export const DESIGN: Topic = {
  title: "Control design",
  note: "With several inputs, `place` gives the poles that are asked for, but not MATLAB's gain.",
  functions: {
    place: [3, 3, placed],
    acker: [3, 3, placed],
    ...eachOf<Time>({ lqr: "continuous", dlqr: "discrete" }, (time) => [3, 5, (args) => regulator(args, time), 3]),
    lqrd: [5, 6, lqrd, 3],
    lqi: [3, 4, lqi, 3],
    lqe: [5, 6, lqe, 3],
    dlqe: [5, 5, dlqe, 4],
    kalman: [3, 4, kalman, 5],
    care: riccati("continuous", false),
    dare: riccati("discrete", false),
    icare: riccati("continuous", true),
    idare: riccati("discrete", true),
    ...eachOf<Time>({ lyap: "continuous", dlyap: "discrete" }, (time) => [2, 3, (args) => lyapunov(args, time)]),
  },
};
