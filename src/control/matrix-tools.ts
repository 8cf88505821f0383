import { counted } from "../text/wording";
import { Arguments, isFlat } from "./arguments";
import { eigenvalues } from "./eigenvalues";
import { allFinite, filled, identity, mapped, product, solve, transposed } from "./matrix";
import { rateOf } from "./scaling";

const LARGEST_IDENTITY = 5000;
const RESCALE = "Choose units in which the numbers are smaller.";

/** The product of a matrix and a vector, as a plain list: `mmul(K, x)`. */
export function mmul(A: number[][] | number[], x: number[]): number[];
/** The matrix product A B. */
export function mmul(A: number[][] | number[], B: number[][]): number[][];
export function mmul(A: number[][] | number[], B: number[][] | number[]): number[][] | number[] {
  const given = new Arguments("mmul");
  const right = isFlat(B) ? transposed([given.vector("the second factor", B)]) : given.matrix("the second factor", B);
  const rows = given.matrix("the first factor", A);
  const left = isFlat(A) && right.length === 1 ? transposed(rows) : rows;
  if (left[0].length !== right.length) {
    throw given.error(
      `the first factor has ${counted(left[0].length, "column")}, but the second has ${counted(right.length, isFlat(B) ? "element" : "row")}.`,
      "Make them as many: see to the order of the factors, or transpose one.",
    );
  }
  const result = given.finite(product(left, right), RESCALE);
  return isFlat(B) ? result.flat() : result;
}

/** A with its rows as columns. A plain list becomes a column. */
export function transpose(A: number[][] | number[]): number[][] {
  return transposed(new Arguments("transpose").matrix("A", A));
}

/** The inverse of a square matrix. It is an error if A is singular to within rounding. */
export function inv(A: number[][]): number[][] {
  const given = new Arguments("inv");
  const M = given.square("A", A);
  const inverse = solve(M, identity(M.length));
  // Bauer's condition number, which no choice of units changes.
  const condition = allFinite(inverse) ? rateOf(product(mapped(inverse, Math.abs), mapped(M, Math.abs))) : Infinity;
  if (condition * Number.EPSILON < 0.1) return given.finite(inverse, RESCALE);
  throw given.error(
    "A is singular, so it has no inverse.",
    "Look for a row that is 0, or that follows from the others.",
  );
}

/** The n × n identity matrix. */
export function eye(n: number): number[][] {
  const given = new Arguments("eye");
  if (Number.isInteger(given.number("n", n)) && n >= 1 && n <= LARGEST_IDENTITY) return identity(n);
  throw given.error(`n is ${n}.`, `It must be a whole number from 1 to ${LARGEST_IDENTITY}.`);
}

/** The square matrix with these numbers on its diagonal, and 0 elsewhere. */
export function diag(diagonal: number[]): number[][] {
  const list = new Arguments("diag").vector("the diagonal", diagonal);
  return filled(list.length, list.length, (i, j) => (i === j ? list[i] : 0));
}

/** The eigenvalues of a square matrix as `[re, im]` pairs, by rising real part. `place` takes them as they are. */
export function eig(A: number[][]): number[][] {
  const given = new Arguments("eig");
  return given.finite(eigenvalues(given.square("A", A)), RESCALE);
}
