import { expect, test } from "vitest";
import { diag, extendedKalmanFilter, eye, kalmanFilter } from "../../src/control";
import { DOUBLE_INTEGRATOR, expectClose } from "./support";

const wrap = (angle: number) => Math.atan2(Math.sin(angle), Math.cos(angle));
const angles = (a: number[], b: number[]) => [wrap(a[0] - b[0])];
const constant = (P: number) => kalmanFilter({ A: [[1]], C: [1], Q: [[0]], R: 1, x: [0], P: [[P]] });

test("the estimate of a constant is the mean of its measurements, even from a huge P", () => {
  const filter = constant(1e20);
  for (const y of [1, 2, 6]) {
    filter.predict();
    filter.update(y);
  }
  expectClose([filter.x, ...filter.P], [[3], [1 / 3]]);
});

test("a prediction moves the mean and the covariance", () => {
  const filter = kalmanFilter({
    A: DOUBLE_INTEGRATOR,
    B: [0, 2],
    C: [1, 0],
    Q: eye(2),
    R: 1,
    x: [1, 3],
    P: diag([5, 7]),
  });
  filter.predict(4);
  expect([filter.x, filter.P]).toEqual([[3, 8], diag([8, 1])]);
});

test("two measurements in one update are weighted by their inverse variances", () => {
  const filter = constant(1);
  const { residual, covariance } = filter.update([2, 3], { C: [[1], [1]], R: diag([1, 0.5]) });
  expectClose([filter.x, ...filter.P, residual, ...covariance], [[2], [0.25], [2, 3], [2, 1], [1, 1.5]]);
  expect(constant(3).update(4).normalisedSquare).toBe(4);
});

test.each([0, 6e6])("a range moves a position near %d along the line of sight", (origin) => {
  const h = ([x, y]: number[]) => Math.hypot(x - origin, y - origin);
  for (const H of [undefined, () => [0.6, 0.8]]) {
    const filter = extendedKalmanFilter({ x: [origin + 3, origin + 4], P: eye(2) });
    filter.update(7, { h, H, R: 1 });
    expectClose(
      [filter.x.map((x) => x - origin), ...filter.P],
      [
        [3.6, 4.8],
        [0.82, -0.24],
        [-0.24, 0.68],
      ],
      origin ? 1e-3 : 1e-8,
    );
  }
});

test("a robot's uncertain heading becomes an uncertain sideways position", () => {
  const filter = extendedKalmanFilter({ x: [0, 0, 0], P: diag([0, 0, 0.01]) });
  filter.predict(2, { f: ([x, y, a], way) => [x + way * Math.cos(a), y + way * Math.sin(a), a], Q: diag([0.5, 0, 0]) });
  expectClose(
    [filter.x, ...filter.P],
    [
      [2, 0, 0],
      [0.5, 0, 0],
      [0, 0.04, 0.02],
      [0, 0.02, 0.01],
    ],
  );
});

test("a residual function carries an angle across ±π", () => {
  const filter = extendedKalmanFilter({ x: [Math.PI], P: [[1]] });
  filter.predict(undefined, { f: ([a]) => [wrap(a)], Q: [[0]], residual: angles });
  filter.update(0.2 - Math.PI, { h: ([a]) => wrap(a), R: 1, residual: angles });
  expectClose([filter.x, ...filter.P], [[Math.PI + 0.1], [0.5]], 1e-7);
});

test("a bad step is named, and leaves the estimate as it was", () => {
  const filter = extendedKalmanFilter({ x: [1], P: [[1]] });
  expect(() => filter.update([1, 2], { h: (x) => x, R: eye(2) })).toThrow(/update, the result of h has 1 element/);
  expect(() => filter.update(NaN, { h: (x) => x, R: 1 })).toThrow(/element 1 of y is NaN/);
  expect(() => filter.update(1, { h: (x) => x, R: 0 })).toThrow(/R is not positive definite/);
  expect([filter.x, filter.P]).toEqual([[1], [[1]]]);
  expect(() => constant(1).predict(1)).toThrow(/no B/);
});
