import { EigenvalueDecomposition, LuDecomposition, SingularValueDecomposition } from "ml-matrix";
import { type Complex, eigenvalues } from "../../control/eigenvalues";
import {
  allFinite,
  complement,
  dot,
  filled,
  identity,
  largest,
  mapped,
  nearestPowerOfTwo,
  solve as solveSquare,
  transposed,
} from "../../control/matrix";
import type { Session } from "../host";
import { EMPTY, Matrix, sizeOf, type Value } from "../values";
import { fault, isText, numeric, option, realMatrix, scalar, whole, wrong } from "./arguments";
import { built, columnOf, complexAt, ofComplex, ofRows, rowsOf, transposeOf } from "./arrays";
import { add, conjugate, magnitude, multiply, scale, ZERO } from "./complex";
import { warnOfSingular } from "./environment";
import { embedded, LARGEST_ORDER, type Rows, unembedded } from "./linear-algebra";
import { sizesOf } from "./reductions";
import { overloaded, type Topic } from "./topic";

function bounded(value: Value): Matrix {
  if (Math.min(...sizeOf(value)) <= LARGEST_ORDER) return numeric(value);
  throw wrong(value, `a matrix of order ${LARGEST_ORDER} at most`);
}

export function square(value: Value): Matrix {
  const matrix = bounded(value);
  if (matrix.rows === matrix.columns) return matrix;
  throw wrong(value, "a square matrix");
}

/** An iteration would never settle on NaN. */
function finite(A: Rows): Rows {
  if (allFinite(A)) return A;
  throw fault("a matrix holds NaN or Inf.", "Give finite numbers.");
}

export const finiteRows = (value: Value): Rows => finite(rowsOf(realMatrix(bounded(value))));
export const squareRows = (value: Value): Rows => finiteRows(square(value));

export const isSymmetric = (A: Rows): boolean => A.every((row, i) => row.every((entry, j) => entry === A[j][i]));

/** In the order that MATLAB gives for triangular, symmetric and 2 × 2 matrices. Otherwise the largest come first. */
export function eigenvaluesOf(A: Rows): Complex[] {
  const isUpper = (M: Rows) => M.every((row, i) => row.every((entry, j) => j >= i || entry === 0));
  if (A.length === 0) return [];
  if (isUpper(A) || isUpper(transposed(A))) {
    const diagonal = A.map((row, i): Complex => [row[i], 0]);
    return isSymmetric(A) ? diagonal.sort((a, b) => a[0] - b[0]) : diagonal;
  }
  const found = eigenvalues(A);
  if (isSymmetric(A)) return found.map(([re]) => [re, 0]);
  const rank = (z: Complex) => (A.length === 2 ? Math.abs(z[0] - A[0][0]) : -magnitude(z));
  return found.sort((a, b) => rank(a) - rank(b) || b[0] - a[0] || b[1] - a[1]);
}

/** The thin decomposition. The singular vectors are the rows of `left` and `right`. */
function singular(A: Rows): { left: Rows; values: number[]; right: Rows } {
  if (finite(A).length === 0 || A[0].length === 0) return { left: [], values: [], right: [] };
  const unit = nearestPowerOfTwo(largest(A.map(largest)) / 2);
  const found = new SingularValueDecomposition(
    mapped(A, (entry) => entry / unit),
    { autoTranspose: true },
  );
  const [left, right] = [found.leftSingularVectors, found.rightSingularVectors].map((vectors) =>
    vectors.transpose().to2DArray(),
  );
  return { left, values: found.diagonal.map((value) => value * unit), right };
}

/** The real form of a complex matrix has each of them twice. */
const singularValues = (matrix: Matrix): number[] =>
  singular(embedded(bounded(matrix))).values.filter((_, at) => !matrix.imaginary || at % 2 === 0);

function rankOf(values: number[], value: Value, tolerance?: Value): number {
  const least = tolerance === undefined ? Math.max(...sizeOf(value)) * Number.EPSILON * values[0] : scalar(tolerance);
  return values.filter((size) => size > least).length;
}

const ofColumns = (vectors: Rows, length: number): Value =>
  built(length, vectors.length, (at) => vectors[Math.floor(at / length)][at % length]);
const completed = (vectors: Rows, length: number): Rows =>
  vectors.length === whole(length, 0, LARGEST_ORDER) ? vectors : [...vectors, ...complement(vectors, length)];

function svd([value, economy]: readonly Value[], wanted: number): Value[] {
  if (economy !== undefined && economy !== 0) option(economy, ["econ"]);
  if (wanted <= 1) return [columnOf(singularValues(numeric(value)))];
  const [{ left, values, right }, [rows, columns]] = [singular(finiteRows(value)), sizeOf(value)];
  const U = economy === undefined ? completed(left, rows) : left;
  const V = economy === undefined || economy === 0 ? completed(right, columns) : right;
  return [
    ofColumns(U, rows),
    ofRows(
      filled(U.length, V.length, (i, j) => (i === j ? values[i] : 0)),
      V.length,
    ),
    ofColumns(V, columns),
  ];
}

function pinv([value, tolerance]: readonly Value[]): Value {
  const [{ left, values, right }, [rows, columns]] = [singular(finiteRows(value)), sizeOf(value)];
  const kept = values.slice(0, rankOf(values, value, tolerance));
  return ofRows(
    filled(columns, rows, (i, j) => kept.reduce((sum, size, k) => sum + (right[k][i] * left[k][j]) / size, 0)),
    rows,
  );
}

function subspace(value: Value, kind: "null" | "range"): Value {
  const [{ left, values, right }, [rows, columns]] = [singular(finiteRows(value)), sizeOf(value)];
  const rank = rankOf(values, value);
  return kind === "range"
    ? ofColumns(left.slice(0, rank), rows)
    : ofColumns(completed(right, columns).slice(rank), columns);
}

/** What A − λ I maps to nothing. An eigenvalue that has come `repeats` times before gets another vector, if there is one. */
function eigenvector(A: Matrix, [re, im]: Complex, repeats: number): Complex[] {
  const n = A.rows;
  const onDiagonal = (amount: number) => A.real.map((_, at) => (at % (n + 1) === 0 ? amount : 0));
  const real = onDiagonal(re).map((shift, at) => A.real[at] - shift);
  const { values, right } = singular(
    embedded(new Matrix(n, n, real, "double", im === 0 ? undefined : onDiagonal(-im))),
  );
  const other = values.length - 1 - repeats * (im === 0 ? 1 : 2);
  const found = right[values[other] <= 1e-10 * values[0] ? other : values.length - 1];
  const entries = Array.from({ length: n }, (_, at): Complex => [found[at], found[n + at] ?? 0]);
  // As in MATLAB, the largest entry is real.
  const top = entries.reduce((most, entry) => (magnitude(entry) > magnitude(most) * (1 + 1e-12) ? entry : most));
  return entries.map((entry) => multiply(entry, scale(conjugate(top), 1 / magnitude(top))));
}

const LARGEST_WITH_VECTORS = 100;

export function eig([value]: readonly Value[], wanted: number): Value[] {
  const A = squareRows(value);
  const [n, values] = [A.length, eigenvaluesOf(A)];
  if (wanted <= 1 || n === 0) return [ofComplex(n, 1, values), EMPTY];
  const D = ofComplex(
    n,
    n,
    values.flatMap((z, j) => values.map((_, i) => (i === j ? z : ZERO))),
  );
  if (isSymmetric(A)) {
    const unit = nearestPowerOfTwo(largest(A.map(largest)) / 2);
    const scaled = mapped(A, (entry) => entry / unit);
    const vectors = new EigenvalueDecomposition(scaled, { assumeSymmetric: true }).eigenvectorMatrix
      .transpose()
      .to2DArray();
    const signed = vectors.map((vector) => vector.map((entry) => (vector[n - 1] < 0 ? -entry : entry)));
    return [ofColumns(signed, n), D];
  }
  if (n > LARGEST_WITH_VECTORS) throw wrong(value, `a matrix of order ${LARGEST_WITH_VECTORS} at most`);
  const repeats = (z: Complex, at: number) =>
    values.slice(0, at).filter(([re, im]) => Math.hypot(re - z[0], im - z[1]) <= 1e-10 * magnitude(z)).length;
  return [
    ofComplex(
      n,
      n,
      values.flatMap((z, at) => eigenvector(numeric(value), z, repeats(z, at))),
    ),
    D,
  ];
}

function inv([value]: readonly Value[], _: number, session: Session): Value {
  const matrix = square(value);
  if (matrix.rows === 0) return EMPTY;
  const A = embedded(matrix);
  const inverse = solveSquare(A, identity(A.length));
  if (allFinite(inverse) || !allFinite(A)) return unembedded(inverse, matrix.rows, matrix.rows);
  warnOfSingular(session);
  return built(matrix.rows, matrix.rows, () => Infinity);
}

function chol([value, side = "upper"]: readonly Value[], wanted: number): Value[] {
  const isUpper = option(side, ["upper", "lower"]) === "upper";
  const A = squareRows(value);
  const L: Rows = [];
  for (let i = 0; i < A.length; i++) {
    const row: number[] = [];
    for (let j = 0; j < i; j++) row.push(((isUpper ? A[j][i] : A[i][j]) - dot(row, L[j])) / L[j][j]);
    const rest = A[i][i] - dot(row, row);
    if (!(rest > 0)) break;
    L.push([...row, Math.sqrt(rest)]);
  }
  if (L.length < A.length && wanted < 2)
    throw fault("the matrix is not positive definite.", "Check it, or ask for a second result, which tells.");
  return [
    ofRows(filled(L.length, L.length, (i, j) => (isUpper ? L[j][i] : L[i][j]) ?? 0)),
    L.length < A.length ? L.length + 1 : 0,
  ];
}

function lu([value]: readonly Value[], wanted: number): Value[] {
  const A = squareRows(value);
  if (A.length === 0) return [EMPTY, EMPTY, EMPTY];
  const factors = new LuDecomposition(A);
  const [L, U] = [factors.lowerTriangularMatrix.to2DArray(), factors.upperTriangularMatrix.to2DArray()];
  const order = factors.pivotPermutationVector;
  if (wanted <= 1) return [ofRows(mapped(U, (entry, i, j) => (i > j ? L[i][j] : entry)))];
  if (wanted === 2) return [L.map((_, i) => L[order.indexOf(i)]), U].map((factor) => ofRows(factor));
  return [L, U, mapped(A, (_, i, j) => Number(order[i] === j))].map((factor) => ofRows(factor));
}

/** By reflections with LAPACK's signs. The library's takes no wide matrix, and gives no full Q. */
function qr([value, economy]: readonly Value[], wanted: number): Value[] {
  if (economy !== undefined && economy !== 0) option(economy, ["econ"]);
  const [rows, columns] = sizeOf(value);
  // The columns of A and then of I, which become those of R and of Q'.
  let vectors = [...finiteRows(transposeOf(value)), ...identity(whole(rows, 0, LARGEST_ORDER))];
  for (let k = 0; k < Math.min(rows, columns); k++) {
    const normal = vectors[k].map((entry, i) => (i < k ? 0 : entry));
    if (normal.every((entry, i) => i === k || entry === 0)) continue;
    const length = Math.hypot(...normal) * (normal[k] < 0 ? -1 : 1);
    const unit = normal.map((entry, i) => entry / length + Number(i === k));
    vectors = vectors.map((vector) => {
      const share = dot(vector, unit) / unit[k];
      return vector.map((entry, i) => entry - share * unit[i]);
    });
  }
  const kept = economy === undefined ? rows : Math.min(rows, columns);
  const R = ofRows(
    filled(kept, columns, (i, j) => (i > j ? 0 : vectors[j][i])),
    columns,
  );
  return wanted <= 1
    ? [R]
    : [
        ofRows(
          filled(rows, kept, (i, j) => vectors[columns + i][j]),
          kept,
        ),
        R,
      ];
}

function norm([value, kind = 2]: readonly Value[]): number {
  const matrix = numeric(value);
  const order = isText(kind) ? { fro: "fro" as const, inf: Infinity }[option(kind, ["fro", "inf"])] : scalar(kind);
  const sizes = Array.from(sizesOf(matrix), Math.abs);
  const [most, total] = [largest(sizes), (list: number[]) => list.reduce((sum, size) => sum + size, 0)];
  const isVector = matrix.rows <= 1 || matrix.columns <= 1;
  if (isVector && order === -Infinity) return sizes.reduce((least, size) => Math.min(least, size), most);
  if (most === 0 || !Number.isFinite(most) || (isVector && order === Infinity)) return most;
  const unit = nearestPowerOfTwo(most / 2);
  if (order === "fro" || (isVector && order === 2))
    return unit * Math.sqrt(total(sizes.map((size) => (size / unit) * (size / unit))));
  if (isVector && order > 0)
    return unit * Math.pow(total(sizes.map((size) => Math.pow(size / unit, order))), 1 / order);
  if (order === 2) return singularValues(matrix)[0];
  const rows = rowsOf(matrix, Float64Array.from(sizes));
  if (order === 1 || order === Infinity) return largest((order === 1 ? transposed(rows) : rows).map(total));
  throw wrong(kind, "1, 2, Inf or 'fro'");
}

function det([value]: readonly Value[]): number {
  const A = rowsOf(realMatrix(square(value)));
  return A.length === 0 ? 1 : new LuDecomposition(A).determinant;
}

function trace([value]: readonly Value[]): Value {
  const matrix = square(value);
  return ofComplex(1, 1, [
    Array.from({ length: matrix.rows }, (_, at) => complexAt(matrix, at * (matrix.rows + 1))).reduce(add, ZERO),
  ]);
}

function cond([value]: readonly Value[]): number {
  const values = singularValues(numeric(value));
  return values.length === 0 ? 0 : values[0] / values[values.length - 1] || Infinity;
}

export const FACTORISATIONS: Topic = {
  title: "Linear algebra",
  note: "The order of eigenvalues and the signs of vectors may differ from MATLAB's. `eig`, `det`, `chol`, `lu`, `qr` and `pinv` take real matrices, and `lu` a square one.",
  functions: {
    inv: overloaded("inv", [1, 1, inv]),
    det: [1, 1, det],
    trace: [1, 1, trace],
    rank: [1, 2, ([value, tolerance]) => rankOf(singularValues(numeric(value)), value, tolerance)],
    norm: [1, 2, norm],
    cond: [1, 1, cond],
    pinv: [1, 2, pinv],
    null: [1, 1, ([value]) => subspace(value, "null")],
    orth: [1, 1, ([value]) => subspace(value, "range")],
    chol: [1, 2, chol, 2],
    eig: overloaded("eig", [1, 1, eig, 2]),
    svd: [1, 2, svd, 3],
    lu: [1, 1, lu, 3],
    qr: [1, 2, qr, 2],
  },
};
