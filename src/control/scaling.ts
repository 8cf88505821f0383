import { largest, mapped, type Matrix, nearestPowerOfTwo, norm, product, shifted, times } from "./matrix";

// A plant's states may be in nanometres and megapascals. These find units in which rounding treats them alike.

const MOST_SWEEPS = 100;
const SQUARINGS = 10;

/** A after the change of state x = diag(units) z. */
export const inUnits = (A: Matrix, units: number[]): Matrix => mapped(A, (a, i, j) => a * (units[j] / units[i]));

/** Units in which each row of A is about as large as its column (Osborne). Both count as `floor` at least. */
export function balancingUnits(A: Matrix, floor = 0): number[] {
  const units = A.map(() => 1);
  for (let sweep = 0, hasChanged = true; hasChanged && sweep < MOST_SWEEPS; sweep++) {
    hasChanged = false;
    for (let i = 0; i < A.length; i++) {
      let [row, column] = [floor, floor];
      for (let j = 0; j < A.length; j++) {
        if (j === i) continue;
        row += Math.abs(A[i][j]) * (units[j] / units[i]);
        column += Math.abs(A[j][i]) * (units[i] / units[j]);
      }
      const factor = nearestPowerOfTwo(Math.sqrt(row / column));
      if (!(column * factor + row / factor < 0.95 * (column + row))) continue;
      units[i] *= factor;
      hasChanged = true;
    }
  }
  return units;
}

/** The size of A in the best units: about the spectral radius of its magnitudes, by Gelfand's formula. */
export function rateOf(A: Matrix): number {
  let power = mapped(inUnits(A, balancingUnits(A)), Math.abs);
  let logarithm = 0;
  for (let squarings = 0; squarings <= SQUARINGS; squarings++) {
    const size = norm(power);
    if (size === 0) return 0;
    logarithm += Math.log(size) / 2 ** squarings;
    power = times(1 / size, power);
    power = product(power, power);
  }
  return Math.exp(logarithm);
}

/** A less the mean of its eigenvalues. What sets the modes of a fast-sampled plant apart is small beside I. */
export function centred(A: Matrix): Matrix {
  return shifted(A, -A.reduce((sum, row, i) => sum + row[i], 0) / A.length);
}

/** Units in which the inputs move every state about as far in the time 1 / `rate`. 0 where no path leads to a state. */
export function reachUnits(A: Matrix, B: Matrix, rate: number): number[] {
  let reach = B.map(largest);
  for (let steps = 1; steps < A.length; steps++) {
    reach = A.map((row, i) => largest(row.map((a, j) => (j === i ? reach[i] : (a / rate) * reach[j]))));
  }
  return reach.map((size) => (size > 0 ? nearestPowerOfTwo(size) : 0));
}
