import { checkedCount } from "../runtime/faults";
import { binary, unary } from "../runtime/operators";
import { Matrix, type Value } from "../values";
import { numeric } from "./arguments";
import { built, rearranged } from "./arrays";
import { solve } from "./linear-algebra";

// Arithmetic for control design. Unlike lists of rows, these keep their sizes when a system has no states.

export const zeros = (rows: number, columns: number): Matrix =>
  new Matrix(rows, columns, new Float64Array(checkedCount(rows, columns)));
export const eye = (order: number): Matrix => numeric(built(order, order, (at) => at % (order + 1) === 0));
export const times = (...factors: Value[]): Matrix => numeric(factors.reduce((a, b) => binary("mtimes", a, b)));
export const plus = (a: Value, b: Value): Matrix => numeric(binary("plus", a, b));
export const minus = (a: Value, b: Value): Matrix => numeric(binary("minus", a, b));
export const transpose = (a: Value): Matrix => numeric(unary("transpose", a));
export const under = (a: Value, b: Value): Matrix => numeric(solve(a, b));
export const inverse = (a: Matrix): Matrix => under(a, eye(a.rows));
export const symmetric = (a: Matrix): Matrix => times(0.5, plus(a, transpose(a)));

export const part = (a: Matrix, top: number, left: number, rows: number, columns: number): Matrix =>
  numeric(rearranged(a, rows, columns, (i, j) => [top + i, left + j]));

/** A 0 is a block of zeros. Each row and column of blocks needs one that is not. */
export function blocks(...grid: (Matrix | 0)[][]): Matrix {
  const heights = grid.map((row) => row.find((block) => block !== 0)?.rows ?? 0);
  const widths = grid[0].map((_, j) => grid.map((row) => row[j]).find((block) => block !== 0)?.columns ?? 0);
  const before = (lengths: number[], end?: number) => lengths.slice(0, end).reduce((sum, length) => sum + length, 0);
  const result = zeros(before(heights), before(widths));
  grid.forEach((row, i) =>
    row.forEach((block, j) => {
      const corner = before(heights, i) + before(widths, j) * result.rows;
      if (block !== 0)
        block.real.forEach(
          (entry, at) => (result.real[corner + (at % block.rows) + Math.floor(at / block.rows) * result.rows] = entry),
        );
    }),
  );
  return result;
}
