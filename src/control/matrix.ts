import { LuDecomposition, Matrix as LibraryMatrix, QrDecomposition } from "ml-matrix";

// Arithmetic that trusts its sizes. Users' input has passed arguments.ts before it gets here.

export type Matrix = number[][];

export function filled(rows: number, columns: number, entry: (row: number, column: number) => number): Matrix {
  const made: Matrix = [];
  for (let i = 0; i < rows; i++) {
    const row: number[] = [];
    for (let j = 0; j < columns; j++) row.push(entry(i, j));
    made.push(row);
  }
  return made;
}

export const mapped = (A: Matrix, change: (entry: number, row: number, column: number) => number): Matrix =>
  filled(A.length, A[0]?.length ?? 0, (i, j) => change(A[i][j], i, j));

export const identity = (size: number): Matrix => filled(size, size, (i, j) => (i === j ? 1 : 0));
export const transposed = (A: Matrix): Matrix => filled(A[0].length, A.length, (i, j) => A[j][i]);
export const plus = (A: Matrix, B: Matrix): Matrix => mapped(A, (a, i, j) => a + B[i][j]);
export const minus = (A: Matrix, B: Matrix): Matrix => mapped(A, (a, i, j) => a - B[i][j]);
export const times = (factor: number, A: Matrix): Matrix => mapped(A, (a) => factor * a);
export const shifted = (A: Matrix, shift: number): Matrix => mapped(A, (a, i, j) => (i === j ? a + shift : a));
export const symmetrised = (A: Matrix): Matrix => mapped(A, (a, i, j) => (a + A[j][i]) / 2);
export const allFinite = (A: Matrix): boolean => A.every((row) => row.every(Number.isFinite));

export const dot = (x: number[], y: number[]): number => x.reduce((sum, entry, i) => sum + entry * y[i], 0);
export const applied = (A: Matrix, x: number[]): number[] => A.map((row) => dot(row, x));
export const largest = (x: number[]): number => x.reduce((most, entry) => Math.max(most, Math.abs(entry)), 0);

/** The largest sum of a row's magnitudes. */
export const norm = (A: Matrix): number => largest(A.map((row) => row.reduce((sum, a) => sum + Math.abs(a), 0)));

/** Scaling by a power of two rounds nothing. A size of 0 needs no scaling. */
export const nearestPowerOfTwo = (size: number): number => (size > 0 ? 2 ** Math.round(Math.log2(size)) : 1);

export function product(...factors: Matrix[]): Matrix {
  return factors.reduce(productOfTwo);
}

function productOfTwo(A: Matrix, B: Matrix): Matrix {
  return filled(A.length, B[0].length, (i, j) => {
    let sum = 0;
    for (let k = 0; k < B.length; k++) sum += A[i][k] * B[k][j];
    return sum;
  });
}

/** A S Aᵀ for a symmetric S, and exactly symmetric itself. */
export const congruent = (A: Matrix, S: Matrix): Matrix => symmetrised(product(A, S, transposed(A)));

/** The X of A X = B. It is not finite if A is singular. */
export function solve(A: Matrix, B: Matrix): Matrix {
  if (A.length === 1) return mapped(B, (entry) => (A[0][0] === 0 ? NaN : entry / A[0][0]));
  // Rows in different units would mislead the choice of pivots.
  const sizes = A.map((row) => nearestPowerOfTwo(largest(row)));
  const evened = (M: Matrix) => new LibraryMatrix(mapped(M, (entry, i) => entry / sizes[i]));
  const factors = new LuDecomposition(evened(A));
  return factors.isSingular() ? mapped(B, () => NaN) : factors.solve(evened(B)).to2DArray();
}

/** Orthonormal rows that span all that is at right angles to the independent `rows`. */
export function complement(rows: Matrix, size: number): Matrix {
  const padded = filled(size, size, (i, j) => (j < rows.length ? rows[j][i] : 0));
  return transposed(new QrDecomposition(padded).orthogonalMatrix.to2DArray()).slice(rows.length);
}
