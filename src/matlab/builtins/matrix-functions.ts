import { expm } from "../../control/exponential";
import { largest, mapped, product, transposed } from "../../control/matrix";
import { EMPTY, type Matrix, type Value } from "../values";
import { numeric, unsupported, wrong } from "./arguments";
import { ofRows, plain, rowsOf } from "./arrays";
import { eye, inverse, minus, plus, times, under } from "./block-matrices";
import { eig, eigenvaluesOf, isSymmetric, square, squareRows } from "./factorisations";
import { embedded, unembedded } from "./linear-algebra";
import type { Topic } from "./topic";

const MOST_ITERATIONS = 100;
/** Within this distance of I, the terms of the logarithm's series fall by a factor of 49 or more. */
const NEAR_IDENTITY = 0.25;
const HIGHEST_POWER = 21;

const sizeBound = (A: Matrix): number => A.rows * largest([...A.real]);

export function exponentialOf(value: Value): Value {
  const matrix = square(value);
  return matrix.rows === 0 ? EMPTY : unembedded(expm(embedded(matrix)), matrix.rows, matrix.rows);
}

/** Denman and Beavers's iteration. It converges quadratically, so one step after a small change is enough. */
function principalRoot(A: Matrix): Matrix {
  let [root, reciprocal] = [A, eye(A.rows)];
  for (let count = 0; count < MOST_ITERATIONS; count++) {
    const next = times(0.5, plus(root, inverse(reciprocal)));
    if (sizeBound(minus(next, root)) <= 1e-10 * sizeBound(next)) return next;
    [root, reciprocal] = [next, times(0.5, plus(reciprocal, inverse(root)))];
  }
  throw wrong(A, "a matrix that is further from singular");
}

/** Takes roots until the matrix is near I, where log A = 2 atanh((A − I) / (A + I)). */
export function logarithmOf(value: Value): Matrix {
  if (eigenvaluesOf(squareRows(value)).some(([re, im]) => re <= 0 && im === 0))
    throw unsupported("a real eigenvalue or pole at or below 0", "Give one that has a real logarithm.");
  let [A, factor] = [numeric(value), 2];
  const I = eye(A.rows);
  for (; sizeBound(minus(A, I)) > NEAR_IDENTITY; factor *= 2) A = principalRoot(A);
  const ratio = under(plus(A, I), minus(A, I));
  let [sum, power] = [ratio, ratio];
  for (let exponent = 3; exponent <= HIGHEST_POWER; exponent += 2) {
    power = times(power, ratio, ratio);
    sum = plus(sum, times(1 / exponent, power));
  }
  return times(factor, sum);
}

function sqrtm([value]: readonly Value[]): Value {
  const A = squareRows(value);
  const [V, D] = eig([value], 2).map((part) => rowsOf(numeric(part)));
  if (!isSymmetric(A) || D.some((row, i) => row[i] < -1e-12 * largest(D.map(largest))))
    throw wrong(value, "a symmetric matrix with no eigenvalue below 0");
  const roots = mapped(D, (entry) => Math.sqrt(Math.max(entry, 0)));
  return A.length === 0 ? EMPTY : ofRows(product(V, roots, transposed(V)));
}

export const MATRIX_FUNCTIONS: Topic = {
  title: "Functions of matrices",
  note: "`sqrtm` takes a symmetric matrix, and `logm` a real one whose logarithm is real.",
  functions: {
    expm: [1, 1, ([value]) => exponentialOf(value)],
    logm: [1, 1, ([value]) => plain(logarithmOf(value))],
    sqrtm: [1, 1, sqrtm],
  },
};
