import { describe, expect, test } from "vitest";
import { Euler } from "../../../src/sim/continuous/euler";
import { Lu } from "../../../src/sim/continuous/lu";
import { Radau } from "../../../src/sim/continuous/radau";
import { attempt, solversOf, worstError } from "../../support/signals";
import { block } from "../../support/simulate";

describe("one step on x' = −2t·x², whose solution is 1 / (1 + t²)", () => {
  const exact = (t) => 1 / (1 + t * t);
  function errors(Method, h) {
    const method = new Method(
      (t, x, rate) => (rate[0] = -2 * t * x[0] * x[0]),
      [exact(0.8)],
      () => 1e-14,
    );
    method.evaluateRate(0.8);
    method.attempt(0.8, h);
    return {
      end: method.end[0] - exact(0.8 + h),
      dense: method.interpolate(0, 0.7) - exact(0.8 + 0.7 * h),
      estimate: method.errors[0],
    };
  }

  // A method of order p has a local error of order p + 1.
  test.each([
    [Radau, "end", 6],
    [Radau, "dense", 4],
    [Radau, "estimate", 4],
    [Euler, "end", 2],
  ])("%o: the %s error has the order %i", (Method, which, order) => {
    expect(Math.log2(errors(Method, 0.04)[which] / errors(Method, 0.02)[which])).toBeCloseTo(order, 0);
  });
});

test("elimination pivots, and knows a singular matrix", () => {
  const lu = new Lu(3);
  lu.matrix.set([0, 2, 1, 1, 1, 0, 4, 0, 3]);
  const side = Float64Array.of(7, 3, 13);
  expect(lu.factor()).toBe(true);
  lu.solve(side);
  expect([...side]).toEqual([1, 2, 3].map((value) => expect.closeTo(value, 14)));
  lu.matrix.set([1, 2, 3, 2, 4, 6, 0, 1, 1]);
  expect(lu.factor()).toBe(false);
});

function solve(rates, initial, stopTime, settings = {}, sampleTime = stopTime) {
  const states = rates.map((rate, index) => ({ name: `y${index + 1}`, rate, initial: initial[index] ?? 0 }));
  const results = attempt(
    { stopTime, settings, sampleTime, blocks: [block("p", "ode", { states })] },
    ...states.map(({ name }) => `p.${name}`),
  );
  expect(results.message).toBe("");
  return { rows: results.signals.scope, solver: solversOf(results)[0] };
}

test.each([1e-4, 1e-7, 1e-10])(
  "on Prothero and Robinson's problem, the error between the steps follows a tolerance of %d",
  (tolerance) => {
    const { rows, solver } = solve(
      ["-1e6 * (y1 - sin(t)) + cos(t)"],
      [0],
      10,
      { relTol: tolerance, absTol: tolerance },
      0.01,
    );
    expect(worstError(rows, Math.sin)).toBeLessThan(5 * tolerance);
    expect(worstError(rows, Math.sin)).toBeGreaterThan(tolerance / 100);
    // The explicit method would need three million.
    expect([solver.method, solver.steps < 3000]).toEqual(["implicit", true]);
  },
);

// The problems and their reference solutions are those of Hairer and Wanner, IV.10, and of the Bari test set.
test.each([
  {
    name: "HIRES",
    rates: [
      "-1.71*y1 + 0.43*y2 + 8.32*y3 + 0.0007",
      "1.71*y1 - 8.75*y2",
      "-10.03*y3 + 0.43*y4 + 0.035*y5",
      "8.32*y2 + 1.71*y3 - 1.12*y4",
      "-1.745*y5 + 0.43*y6 + 0.43*y7",
      "-280*y6*y8 + 0.69*y4 + 1.71*y5 - 0.43*y6 + 0.69*y7",
      "280*y6*y8 - 1.81*y7",
      "-280*y6*y8 + 1.81*y7",
    ],
    initial: [1, 0, 0, 0, 0, 0, 0, 0.0057],
    end: 321.8122,
    expected: [7.371312573e-4, 1.442485726e-4, 5.888729741e-5, 1.175651343e-3],
  },
  {
    name: "the Oregonator",
    rates: ["77.27*(y2 + y1*(1 - 8.375e-6*y1 - y2))", "(y3 - (1 + y1)*y2)/77.27", "0.161*(y1 - y3)"],
    initial: [1, 2, 3],
    end: 360,
    expected: [1.00081487, 1228.178522, 132.0554943],
  },
  {
    name: "van der Pol with ε = 1e-6",
    rates: ["y2", "((1 - y1^2)*y2 - y1)/1e-6"],
    initial: [2, 0],
    end: 2,
    expected: [1.706167732, -0.892809701],
  },
  {
    name: "Robertson to 1e11",
    rates: ["-0.04*y1 + 1e4*y2*y3", "0.04*y1 - 1e4*y2*y3 - 3e7*y2^2", "3e7*y2^2"],
    initial: [1],
    end: 1e11,
    absTol: 1e-16,
    expected: [2.08334015e-8, 8.33336077e-14, 0.9999999792],
  },
])("$name is solved without being told that it is stiff", ({ rates, initial, end, expected, absTol = 1e-11 }) => {
  const { rows, solver } = solve(rates, initial, end, { relTol: 1e-7, absTol });
  expect(expected.map((value, index) => rows[1][index + 1] / value)).toEqual(expected.map(() => expect.closeTo(1, 4)));
  expect(solver.steps).toBeLessThan(10_000);
});

test("a problem that is stiff only for a while gets the explicit method back", () => {
  const { rows, solver } = solve(["-(t < 1 ? 1e6 : 1) * (y1 - sin(5*t)) + 5*cos(5*t)"], [0], 20, {}, 0.05);
  expect([worstError(rows, (t) => Math.sin(5 * t)) < 2e-5, solver.method, solver.steps < 2000]).toEqual([
    true,
    "explicit",
    true,
  ]);
});

test("heat flows along a rod of 100 cells", () => {
  const n = 100;
  const cell = (index) => (index < 1 || index > n ? "0" : `y${index}`);
  const rates = Array.from(
    { length: n },
    (_, index) => `1e4 * (${cell(index)} - 2*${cell(index + 1)} + ${cell(index + 2)})`,
  );
  const shape = rates.map((_, index) => Math.sin((Math.PI * (index + 1)) / (n + 1)));
  const { rows, solver } = solve(rates, shape, 0.5);
  expect(rows[1][50]).toBeCloseTo(shape[49] * Math.exp(-0.5 * 4e4 * Math.sin(Math.PI / (2 * n + 2)) ** 2), 6);
  expect(solver.steps).toBeLessThan(300);
});

test("a tank that drains by a square root reaches empty", () => {
  const { rows } = solve(["y1 > 0 ? -sqrt(y1) : 0"], [1], 3, {}, 0.25);
  expect(worstError(rows, (t) => Math.max(0, 1 - t / 2) ** 2)).toBeLessThan(1e-6);
});
