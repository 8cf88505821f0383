import { expect, test } from "vitest";
import { asSpacing } from "../../../src/ide/experiments/spacing";
import { holdsRange, parseValueList, valueListText } from "../../../src/ide/experiments/value-lists";
import type { Json } from "../../../src/model/document";

test.each<[string, Json[] | undefined]>([
  ["2 ms, 4 ms,", [0.002, 0.004]],
  ["1 2 5e-1", [1, 2, 0.5]],
  ["prioFP, prioEDF", ["prioFP", "prioEDF"]],
  [
    "[1, 0], [0 1]",
    [
      [1, 0],
      [0, 1],
    ],
  ],
  ['"a, b", "5", true', ["a, b", "5", true]],
  ["h, max(h, 2)", ["=h", "=max(h, 2)"]],
  ["[1, 2", undefined],
  ['"open, 2', undefined],
])("the list %s", (text, values) => {
  expect(parseValueList(text, ["h"])).toEqual(values);
});

test("any list comes back from its field as it was", () => {
  const values: Json[] = [
    "a, b",
    "1 2",
    "h",
    "=h",
    'say "',
    "",
    " x",
    "(",
    "a\nb",
    null,
    1e-7,
    { long: [1, 2, 3], name: "x" },
  ];
  expect(parseValueList(valueListText(values, ["h"]), ["h"])).toEqual(values);
});

test("a range typed as a list is noticed, and a text that looks like one gets quotes", () => {
  expect(["1..10", "0, 1..2:0.5", "0:0.1:1", "1 : 5"].filter((text) => !holdsRange(text))).toEqual([]);
  expect(["1.5, 2", "../up", "[1:3]", "1 ? 2 : 3", '"1..10"'].filter(holdsRange)).toEqual([]);
  expect(valueListText(["1..10", "12:30"], [])).toBe('"1..10", "12:30"');
});

test("another spacing keeps the ends and the number of values", () => {
  expect(asSpacing("steps", [1, 2, 4], [1, 2, 4])).toEqual({ from: 1, to: 4, step: 1.5 });
  expect(asSpacing("log", [1, 2, 4], [1, 2, 4])).toEqual({ from: 1, to: 4, count: 3, scale: "log" });
  expect(asSpacing("list", { from: 1, to: 3 }, [1, 2, 3])).toEqual([1, 2, 3]);
  expect(asSpacing("list", { from: 1, to: 3, step: -1 }, [])).toEqual([1, 3]);
});
