import { expect, test } from "vitest";
import { asMatrix, Cell, classOf, sizeOf } from "../../../src/matlab/values";
import { evaluate, run } from "../../support/matlab";

function expectAlike(actual, expected) {
  expect([classOf(actual), sizeOf(actual)]).toEqual([classOf(expected), sizeOf(expected)]);
  if (expected instanceof Cell) return expected.items.forEach((item, at) => expectAlike(actual.items[at], item));
  if (typeof expected === "string") return expect(actual).toBe(expected);
  const parts = ({ real, imaginary }) => [...real, ...(imaginary ?? real.map(() => 0))];
  const near = (x) => (Number.isFinite(x) ? expect.closeTo(x, 9 - Math.log10(Math.abs(x) + 1e-3)) : x);
  expect(parts(asMatrix(actual))).toEqual(parts(asMatrix(expected)).map(near));
}

const rowsOf = (table) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" → "));

/** Each line is an expression, or statements that end by assigning x, then an arrow and the value. */
export function testValues(table) {
  for (const [code, expected] of rowsOf(table)) {
    test(code, () => {
      const actual = code.includes("; x = ") ? run(`${code};`).matlab.base.get("x") : evaluate(code);
      expectAlike(actual, evaluate(expected));
    });
  }
}

/** Each line is code, then an arrow and a part of its error. */
export function testErrors(table) {
  for (const [code, message] of rowsOf(table)) test(`${code} fails`, () => expect(() => run(code)).toThrow(message));
}
