import { describe, expect, test, vi } from "vitest";
import { captured, formula, time } from "../../../src/blocks/terms";
import { Generator, NO_LEAVES } from "../../../src/compile/generate";
import { DormandPrince } from "../../../src/sim/continuous/dormand-prince";

const TOLERANCES = { relative: 1e-6, absolute: 1e-9 };

function equationsOf(initials, ratesOf) {
  const states = initials.map((initial) => ({ kind: "state", initial, args: [], isSmooth: true }));
  ratesOf(states).forEach((rate, index) => (states[index].rate = rate));
  const members = states.map((state) => ({ state, part: { path: [] } }));
  return new Generator(NO_LEAVES).equations({ members } as never);
}

describe("one step of Dormand–Prince, on x' = −2t·x², whose solution is 1 / (1 + t²)", () => {
  const exact = (t) => 1 / (1 + t * t);
  function errors(h) {
    const method = new DormandPrince(
      equationsOf([exact(0.5)], ([x]) => [formula`-2 * ${time()} * ${x} * ${x}`]),
      TOLERANCES,
      1,
    );
    method.evaluateRate(0.5);
    method.attempt(0.5, h);
    return {
      end: method.end[0] - exact(0.5 + h),
      dense: method.interpolate(0, 0.4) - exact(0.5 + 0.4 * h),
      estimate: method.errors[0],
    };
  }

  // A method of order p has a local error of order p + 1.
  test.each([
    ["end", 6],
    ["dense", 5],
    ["estimate", 5],
  ])("the %s error has the order %i", (which, order) => {
    expect(Math.log2(errors(0.04)[which] / errors(0.02)[which])).toBeCloseTo(order, 0);
  });
});

test("the unrolled step, which a long run gets, gives the bits of the looped one", () => {
  function solve(stopTime) {
    const equations = equationsOf([2, 0, 1], ([a, b, c]) => [
      b,
      formula`${b} - ${a} * ${a} * ${b} - ${a} + ${captured(Math.cos)}(${time()})`,
      formula`${a} - ${c}`,
    ]);
    const compile = vi.spyOn(equations, "compile");
    const method = new DormandPrince(equations, TOLERANCES, stopTime);
    method.evaluateRate(0);
    const steps = Array.from({ length: 200 }, (_, step) => {
      method.attempt(step / 10, 0.1);
      const between = [0, 1, 2].map((index) => method.interpolate(index, 0.3));
      const seen = [...method.end, ...method.errors, ...between, method.plainShare(), method.stiffness()];
      method.advance();
      return seen;
    });
    return { steps, forms: compile.mock.calls.length };
  }
  const [short, long] = [solve(20), solve(1e6)];
  expect([short.forms, long.forms]).toEqual([1, 2]);
  expect(long.steps).toEqual(short.steps);
});

test("a step's share of the error limit is that of its worst state, and unknown if a state overflows", () => {
  function shareOf(initial) {
    const equations = equationsOf([1, initial], ([x, y]) => [formula`-${x}`, formula`3 * ${y}`]);
    const method = new DormandPrince(equations, TOLERANCES, 1);
    method.evaluateRate(0);
    method.attempt(0, 0.5);
    return { share: method.plainShare(), worst: method.errors[1] / (1e-9 + 1e-6 * method.end[1]) };
  }
  expect(shareOf(1).share).toBe(shareOf(1).worst);
  expect(shareOf(5e307).share).toBeNaN();
});
