import { Matrix as LibraryMatrix, LuDecomposition, QrDecomposition } from "ml-matrix";
import {
  allFinite,
  dot,
  filled,
  identity,
  mapped,
  product,
  solve as solveSquare,
  transposed,
} from "../../control/matrix";
import { MatlabError } from "../error";
import { isInteger } from "../runtime/elements";
import { asMatrix, type Matrix, matrixOf, type Value } from "../values";
import { describe } from "./arguments";
import { built, rowsOf } from "./arrays";

// The operators \ and ^. A complex matrix is worked on as the real one [re −im; im re].

export type Rows = number[][];

/** Beyond this many rows or columns, a factorisation would seem to hang. */
export const LARGEST_ORDER = 1000;

export function embedded(matrix: Matrix, isComplex = matrix.imaginary !== undefined): Rows {
  const re = rowsOf(matrix);
  if (!isComplex) return re;
  const im = rowsOf(matrix, matrix.imaginary ?? new Float64Array(matrix.real.length));
  return [...re.map((row, i) => [...row, ...im[i].map((part) => -part)]), ...im.map((row, i) => [...row, ...re[i]])];
}

export function unembedded(X: Rows, rows: number, columns: number): Value {
  const part = (top: number) =>
    new Float64Array(rows * columns).map((_, at) => X[top + (at % rows)][Math.floor(at / rows)]);
  return matrixOf(rows, columns, part(0), "double", X.length > rows ? part(rows) : undefined);
}

function operand(value: Value, operator: string): Matrix {
  const matrix = asMatrix(value);
  if (matrix && !isInteger(matrix.elementClass) && Math.min(matrix.rows, matrix.columns) <= LARGEST_ORDER)
    return matrix;
  throw new MatlabError({
    cause: `${operator} cannot work with ${describe(value)}.`,
    cure: `Give a matrix of doubles, of order ${LARGEST_ORDER} at most.`,
  });
}

/** As many independent columns as there are, the largest first: those that MATLAB's solution uses. */
function independentColumns(A: Rows): number[] {
  let rest = transposed(A);
  const chosen: number[] = [];
  let tolerance = 0;
  while (chosen.length < Math.min(A.length, rest.length)) {
    const sizes = rest.map((column, j) => (chosen.includes(j) ? 0 : Math.sqrt(dot(column, column))));
    const best = sizes.reduce((most, size, j) => (size > sizes[most] ? j : most), 0);
    tolerance ||= Math.max(A.length, rest.length) * Number.EPSILON * sizes[best];
    if (!(sizes[best] > tolerance)) break;
    chosen.push(best);
    const unit = rest[best].map((entry) => entry / sizes[best]);
    rest = rest.map((column) => {
      const share = dot(column, unit);
      return column.map((entry, i) => entry - share * unit[i]);
    });
  }
  return chosen;
}

function leastSquares(A: Rows, B: Rows): Rows {
  const used = independentColumns(A);
  const X = filled(A[0].length, B[0].length, () => (allFinite(A) ? 0 : NaN));
  if (used.length === 0 || !allFinite(A)) return X;
  const factors = new QrDecomposition(A.map((row) => used.map((j) => row[j])));
  if (!factors.isFullRank()) return mapped(X, () => NaN);
  const found = factors.solve(new LibraryMatrix(B)).to2DArray();
  used.forEach((j, at) => (X[j] = found[at]));
  return X;
}

/** Without one, a singular matrix is an error. */
export interface Warner {
  warnOfSingular(): void;
}

/** Elimination that goes on through zero pivots, as MATLAB's does. */
function singularSolution(A: Rows, B: Rows): Rows {
  const factors = new LuDecomposition(A);
  const [L, U] = [factors.lowerTriangularMatrix.to2DArray(), factors.upperTriangularMatrix.to2DArray()];
  const columns = transposed(factors.pivotPermutationVector.map((row) => B[row]));
  for (const x of columns) {
    for (let i = 0; i < x.length; i++) x[i] -= dot(L[i].slice(0, i), x);
    for (let i = x.length - 1; i >= 0; i--) x[i] = (x[i] - dot(U[i].slice(i + 1), x.slice(i + 1))) / U[i][i];
  }
  return transposed(columns);
}

function regularSolution(A: Rows, B: Rows, warner: Warner | undefined, instead = singularSolution): Rows {
  const X = solveSquare(A, B);
  if (allFinite(X) || !allFinite(A) || !allFinite(B)) return X;
  warner?.warnOfSingular();
  if (warner) return instead(A, B);
  throw new MatlabError({
    cause: "The matrix is singular, so nothing can be divided by it.",
    cure: "Check its rank, or use pinv.",
    identifier: "MATLAB:singularMatrix",
  });
}

/** a \ b, by least squares if a is not square. */
export function solve(a: Value, b: Value, warner?: Warner): Value {
  const [left, right] = [operand(a, "Matrix division"), operand(b, "Matrix division")];
  if (left.rows !== right.rows) {
    throw new MatlabError({
      cause: `The sizes in a matrix division do not fit: ${describe(left)} and ${describe(right)}.`,
      cure: "A \\ B needs as many rows in both, and A / B as many columns. Use ./ to divide element by element.",
    });
  }
  if (left.real.length === 0 || right.real.length === 0) return built(left.columns, right.columns, () => 0);
  const isComplex = Boolean(left.imaginary ?? right.imaginary);
  const [A, B] = [embedded(left, isComplex), embedded(right, isComplex)];
  return unembedded(
    left.rows === left.columns ? regularSolution(A, B, warner) : leastSquares(A, B),
    left.columns,
    right.columns,
  );
}

/** a ^ b, for a square matrix and a whole number. */
export function matrixPower(a: Value, b: Value, warner?: Warner): Value {
  const [base, power] = [operand(a, "^"), asMatrix(b)];
  if (base.rows !== base.columns || power?.real.length !== 1 || power.imaginary || !Number.isInteger(power.real[0])) {
    throw new MatlabError({
      cause: `^ takes a square matrix and a whole number, not ${describe(a)} and ${describe(b)}.`,
      cure: "Use .^ for the power of each element, or expm for the exponential of a matrix.",
    });
  }
  if (base.rows === 0) return a;
  let factor = embedded(base);
  let result: Rows | undefined;
  if (power.real[0] < 0)
    factor = regularSolution(factor, identity(factor.length), warner, (A) => mapped(A, () => Infinity));
  for (let rest = Math.abs(power.real[0]); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result = result ? product(result, factor) : factor;
    if (rest > 1) factor = product(factor, factor);
  }
  return unembedded(result ?? identity(factor.length), base.rows, base.rows);
}
