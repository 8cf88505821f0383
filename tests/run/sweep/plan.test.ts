import { expect, test } from "vitest";
import { caseAt, planOf, runCount, valuesOfRange } from "../../../src/run/sweep/plan";
import { model } from "../../support/simulate";

const loop = model({ parameters: { load: 0, protocol: "can" }, settings: { seed: 7 } });

test.each([
  [{ from: 1, to: 4 }, [1, 2, 3, 4]],
  [{ from: 2, to: 0 }, [2, 1, 0]],
  [{ from: 0, to: 0.7, step: 0.1 }, [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]],
  [{ from: -0.3, to: 0.1, step: 0.1 }, [-0.3, -0.2, -0.1, 0, 0.1]],
  [{ from: -0.7, to: -0.5, step: 0.07 }, [-0.7, -0.63, -0.56]],
  [{ from: -1, to: -0.001, step: 0.333 }, [-1, -0.667, -0.334, -0.001]],
  [{ from: 1000.1, to: 1000.3, step: 0.1 }, [1000.1, 1000.2, 1000.3]],
  [{ from: 0, to: 1, step: 0.4 }, [0, 0.4, 0.8]],
  [{ from: 0, to: 1, count: 5 }, [0, 0.25, 0.5, 0.75, 1]],
  [{ from: 3, to: 9, count: 1 }, [3]],
  [{ from: 5, to: 5 }, [5]],
  [{ from: 2 ** 52, to: 2 ** 52 + 1 }, [2 ** 52, 2 ** 52 + 1]],
  [{ from: 0.001, to: 1, count: 4, scale: "log" }, [0.001, 0.01, 0.1, 1]],
])("the range %j has the values that one would write down", (range, values) => {
  expect(valuesOfRange(range, "It")).toEqual(values);
});

test("the seed changes fastest, and the first parameter slowest", () => {
  const plan = planOf(loop, { parameters: { load: [0, 0.5], protocol: ["can", "tdma"] }, seeds: { from: 1, to: 2 } });
  const runs = Array.from({ length: runCount(plan) }, (_, index) => caseAt(plan, index));
  expect(runs.map(({ values, seed }) => [...values, seed].join(" "))).toEqual([
    ...["0 can 1", "0 can 2", "0 tdma 1", "0 tdma 2"],
    ...["0.5 can 1", "0.5 can 2", "0.5 tdma 1", "0.5 tdma 2"],
  ]);
});

test("an empty experiment is the model's own run", () => {
  const plan = planOf(loop, {});
  expect([runCount(plan), caseAt(plan, 0)]).toEqual([1, { index: 0, values: [], seed: 7 }]);
});

test.each([
  [{ parameters: { laod: [1] } }, 'Did you mean "load"?'],
  [{ parameters: { load: [] } }, 'The sweep of "load" is empty'],
  [{ parameters: { load: [1, 2, 1] } }, "has 1 twice"],
  [{ parameters: { load: { from: 0, to: 1, step: -1 } } }, "never gets from 0 to 1"],
  [{ parameters: { load: { from: 0, to: 1, step: 0 } } }, "never gets from 0 to 1"],
  [{ parameters: { load: { from: 0, to: 1, step: 1, count: 2 } } }, "both a step and a count"],
  [{ parameters: { load: { from: 0, to: 1, count: 3, scale: "log" } } }, "reaches 0"],
  [{ parameters: { load: { from: 0, to: 1, step: 1e-12 } } }, "a sweep can have 1,000,000"],
  [{ parameters: { load: { from: 1, to: 2000 } }, seeds: { from: 1, to: 2000 } }, "would take 4,000,000 runs"],
  [{ seeds: [1, 2.5] }, "A seed is a whole number"],
])("%j is refused", (experiment, message) => {
  expect(() => planOf(loop, experiment)).toThrow(message);
});
