import { expect, test } from "vitest";
import { fromFieldText, Refusal, toFieldText } from "../../src/ide/inspector/field-text";
import { tickLabels, ticksOf } from "../../src/ide/traces/scales";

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
  ["in, reset", "names", ["in", "reset"]],
  ["prioEDF", "any", "prioEDF"],
  ['"5"', "any", "5"],
  ['{ "policy": "=policy", "gains": [1, 2] }', "any", { policy: "=policy", gains: [1, 2] }],
  ["  ", "number", undefined],
])("%j in a field for a %s is %j, and is shown so that it reads back", (text, kind, value) => {
  const type = { kind, unit: kind === "number" ? "s" : undefined };
  expect(fromFieldText(text, type)).toEqual(value);
  expect(fromFieldText(toFieldText(value, type), type)).toEqual(value);
});

test.each([
  ["0,5", "vector"],
  ["{ period: 1 }", "any"],
])("%j is refused, not guessed at", (text, kind) => {
  expect(fromFieldText(text, { kind })).toBeInstanceOf(Refusal);
});

test("zoomed in, the ruler shows one base time and short offsets", () => {
  expect(tickLabels(ticksOf([0, 0.02], 440))).toEqual(["0 s", "5 ms", "10 ms", "15 ms", "20 ms"]);
  expect(tickLabels(ticksOf([0.399, 0.419], 440))).toEqual(["0.4 s", "+5 ms", "+10 ms", "+15 ms"]);
});
