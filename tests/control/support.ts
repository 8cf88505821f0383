import { expect } from "vitest";

// prettier-ignore
export const DOUBLE_INTEGRATOR = [[0, 1], [0, 0]];

/** Each element to a share of its own size, so that a small one is not hidden by a large one. */
export function expectClose(actual: number[][], expected: number[][], tolerance = 1e-9): void {
  expect(actual.map((row) => row.length)).toEqual(expected.map((row) => row.length));
  expected.forEach((row, i) =>
    row.forEach((entry, j) =>
      expect(Math.abs(actual[i][j] - entry), `${actual[i][j]} for ${entry}`).toBeLessThanOrEqual(
        tolerance * (Math.abs(entry) || 1),
      ),
    ),
  );
}
