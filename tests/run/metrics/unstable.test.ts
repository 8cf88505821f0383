import { expect, test } from "vitest";
import { measurementFor } from "../../../src/run/metrics/measures";
import { Simulation } from "../../../src/run/simulation";
import { block, model } from "../../support/simulate";
import { each, measured } from "./support";

const stepResponse = (den, stopTime) =>
  model({
    stopTime,
    blocks: [block("r", "step", { time: 0 }), block("plant", "transferFunction", { num: [1], den })],
    wires: ["r.out > plant.in"],
  });

test("a cost that overflows is infinite, so that no mean leaves the run out", () => {
  // It swings with an amplitude near e^400, whose square is beyond the largest number, e^709.8.
  const found = measured(stepResponse([1, -2, 2], 400), {
    ...each({ signal: "plant.out" }, "integralOfSquare"),
    cost: { formula: "quadratic([y, y / 2], [[1, -1], [-1, 3]])", inputs: { y: "plant.out" }, measure: "integral" },
    gain: { formula: "-2 * cost", min: -1 },
  });
  expect(found).toEqual({ integralOfSquare: Infinity, cost: Infinity, gain: -Infinity });
  expect(found.results[2].isBroken).toBe(true);
});

test.each([
  ["integralOfSquare", Infinity],
  ["rms", Infinity],
  ["largest", Infinity],
  ["least", -Infinity],
] as const)("%s keeps an overflow that NaN follows, and has no value after NaN alone", (measure, expected) => {
  function resultOf(values: number[]) {
    const measurement = measurementFor({ measure, percent: 0, target: undefined, band: 0 });
    for (const value of values) measurement.level(value, 1);
    return measurement.result();
  }
  expect(resultOf([1, Infinity, -Infinity, NaN])).toBe(expected);
  expect(resultOf([1, NaN, 2])).toBeNaN();
});

test.each([
  [[1, -1], 1],
  [[1, -2, 2], 1],
  [[1, -1e4], 1e4],
  [[1, 999, -1000], 1],
])("the plant 1 / %j fails where it overflows, and does not creep on", (den, growth) => {
  const simulation = new Simulation(stepResponse(den, 800 / growth));
  try {
    simulation.advance(20_000);
  } finally {
    simulation.dispose();
  }
  const { status, time, problems } = simulation.report();
  expect(status).toBe("failed");
  expect(problems[0].cause).toBe("A state is not finite any more.");
  expect(Math.abs(time * growth - Math.log(Number.MAX_VALUE))).toBeLessThan(20);
});
