import { expect, test } from "vitest";
import { fromFieldText, toFieldText } from "../../src/ide/inspector/field-text";
import { tickLabels, ticksOf } from "../../src/ide/traces/scales";
import { ParameterScope } from "../../src/model/parameters";

test.each([
  ["6 ms", "number", 0.006],
  ["2*h", "number", "=2*h"],
  ["[1 1 0]", "vector", [1, 1, 0]],
  [
    "[0 1; -2 -3]",
    "matrix",
    [
      [0, 1],
      [-2, -3],
    ],
  ],
  ["[1, k]", "vector", "=[1, k]"],
  ["[k -1]", "vector", "=[k, -1]"],
  ["[k - 1 max(k, 2 -1)]", "vector", "=[k - 1, max(k, 2 -1)]"],
  ["[0 1; -k -3]", "matrix", "=[[0, 1], [-k, -3]]"],
  ["1 2 1", "vector", [1, 2, 1]],
  ["2 - 1", "number", "=2 - 1"],
  ["-250 us", "number", -0.00025],
  ["[8 ms, 7 ms]", "any", [0.008, 0.007]],
  ["k/0.5", "any", "=k/0.5"],
  ["k", "any", "=k"],
  ['"k"', "any", "k"],
  ["every 5 s or so", "any", "every 5 s or so"],
  ["in, reset", "names", ["in", "reset"]],
  ["prioEDF", "any", "prioEDF"],
  ['"5"', "any", "5"],
  ['{ "policy": "=policy", "gains": [1, 2] }', "any", { policy: "=policy", gains: [1, 2] }],
  ["  ", "number", undefined],
])("%j in a field for a %s is %j, and is shown so that it reads back", (text, kind, value) => {
  const type = { kind, unit: kind === "number" ? "s" : undefined, names: ["k"] };
  expect(fromFieldText(text, type)).toEqual(value);
  expect(fromFieldText(toFieldText(value, type), type)).toEqual(value);
});

test.each([
  ["0,5", "vector", /decimals with a point/],
  ["0,5", "any", /decimals with a point/],
  ['{ "period": 1, }', "any", /exact JSON/],
])("%j in a field for a %s is kept, as a problem", (text, kind, message) => {
  const value = fromFieldText(text, { kind });
  expect(toFieldText(value, { kind })).toContain(text);
  expect(new ParameterScope({ value }).problems).toMatchObject([{ cure: expect.stringMatching(message) }]);
});

test("zoomed in, the ruler shows one base time and short offsets", () => {
  expect(tickLabels(ticksOf([0, 0.02], 440))).toEqual(["0 s", "5 ms", "10 ms", "15 ms", "20 ms"]);
  expect(tickLabels(ticksOf([0.399, 0.419], 440))).toEqual(["0.4 s", "+5 ms", "+10 ms", "+15 ms"]);
});
