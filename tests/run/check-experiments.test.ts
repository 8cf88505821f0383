import { expect, test } from "vitest";
import { parseModel } from "../../src/model/read";
import { validate } from "../../src/run/validate";
import { finish, model } from "../support/simulate";

const withExperiment = (load) => model({ parameters: { rate: 1 }, experiments: { load } });
const read = (experiment) => parseModel(JSON.stringify(withExperiment(experiment)), "m.json");

test("an experiment that fits has no problems", () => {
  const fitting = read({ parameters: { rate: { from: 1, to: 8, count: 4, scale: "log" } }, seeds: [1, 2] });
  expect(validate(fitting).findings.problems).toEqual([]);
});

test.each([
  [{ parameters: { rat: [1] } }, /no parameter "rat"\. Did you mean "rate"\?/],
  [{ parameters: { rate: { from: 1, to: 2, step: -1 } } }, /never gets from 1 to 2/],
  [{ seeds: [1, 1] }, /has 1 twice/],
  [{ seed: [1, 2] }, /no field "seed"\. Did you mean "seeds"\?/],
  [{ seeds: { from: 1, to: 9, steps: 2 } }, /no field "steps"\. Did you mean "step"\?/],
])("%j is a warning, and the model runs", (experiment, message) => {
  const [found, ...others] = validate(read(experiment)).findings.problems;
  expect([found.severity, found.experiment, others]).toEqual(["warning", "load", []]);
  expect(`${found.cause} ${found.cure}`).toMatch(message);
  expect(finish(read(experiment)).status).toBe("finished");
});

test.each([
  [{ parameters: { rate: 3 } }, /"experiments.load.parameters.rate" is 3\. It must be a list of values, or a range/],
  [{ seeds: { from: 1 } }, /"experiments.load.seeds.*It must be/],
  [{ timeLimit: 0 }, /"experiments.load.timeLimit" is 0\. It must be above 0/],
])("%j has the wrong shape", (experiment, message) => {
  expect(() => read(experiment)).toThrow(message);
});
