/** About the square root of a double's precision, which balances rounding against curvature. */
const NUDGE = 2 ** -26;

/**
 * Fills `matrix`, by rows, with the derivatives of `evaluate` at `x`, where its result is `value`. Each element of `x`
 * is moved in proportion to its `sizeOf`, and backwards if forwards leaves the function's domain.
 */
export function differentiate(
  evaluate: (x: Float64Array, result: Float64Array) => void,
  { x, value }: { x: Float64Array; value: Float64Array },
  sizeOf: (index: number) => number,
  matrix: Float64Array,
): void {
  const n = x.length;
  const [moved, result] = [x.slice(), new Float64Array(n)];
  for (let column = 0; column < n; column++) {
    const nudge = NUDGE * sizeOf(column);
    for (const direction of [1, -1]) {
      moved[column] = x[column] + direction * nudge;
      evaluate(moved, result);
      if (result.every(Number.isFinite)) break;
    }
    const change = moved[column] - x[column];
    for (let row = 0; row < n; row++) matrix[row * n + column] = (result[row] - value[row]) / change;
    moved[column] = x[column];
  }
}

const POWERS = 6;

/** The largest size of an eigenvalue, roughly, by the growth of a vector under the matrix's powers. */
export function spectralRadius(matrix: Float64Array, n: number): number {
  let vector = Float64Array.from({ length: n }, (_, index) => 1 / (1 + (index % 7)) - 0.3);
  let [previous, growth] = [0, 0];
  for (let power = 0; power < POWERS; power++) {
    const next = new Float64Array(n);
    [previous, growth] = [growth, 0];
    for (let row = 0; row < n; row++) {
      for (let column = 0; column < n; column++) next[row] += matrix[row * n + column] * vector[column];
      growth = Math.max(growth, Math.abs(next[row]));
    }
    if (!(growth > 0)) return 0;
    vector = next.map((element) => element / growth);
  }
  // An oscillation grows unevenly, but evenly over two powers.
  return Math.sqrt(previous * growth);
}
