import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluateValue } from "../../src/model/expression/evaluate";
import { ParameterScope } from "../../src/model/parameters";
import { ModelError } from "../../src/model/problem";

const scope = new ParameterScope({ late: "=h * 2", h: 0.25, list: [1, 2, 3], policy: "prioEDF", τ: 3 });

test.each([
  ["1 + 2 * 3 - 8 / 4 / 2", 6],
  ["-2^2", -4],
  ["2^3^2", 512],
  ["2 ** -1", 0.5],
  ["1e-3 + .5 + 2.", 2.501],
  ["late + τ", 3.5],
  ["h < 1 && !(h >= 1) || 0", true],
  ["policy == 'prioEDF' ? 1 : undefinedName", 1],
  ["[h, [1, 2]]", [0.25, [1, 2]]],
  ["2 * list + list", [3, 6, 9]],
  ["list[1] + list[length(list)]", 4],
  ["max(list, 7) + min(list) + sum(range(4))", 18],
  ["[round(-2.5), mod(-1, 3), -1 % 3, sqrt(16), cos(pi), log(e)]", [-3, 2, -1, 4, -1, 1]],
  ["-inf", -Infinity],
])("=%s is %j", (source, value) => {
  expect(evaluateValue(`=${source}`, scope)).toEqual(value);
});

test("expressions are found at any depth, and other texts are left alone", () => {
  expect(evaluateValue({ a: [{ b: "=h" }], c: "h", d: "='=x'" }, scope)).toEqual({ a: [{ b: 0.25 }], c: "h", d: "=x" });
});

test.each([
  ["2 +", /ends where a number or a name belongs/],
  ["[1 2]", /"2" where "," or "]" belongs/],
  ["sqr(4)", /no function "sqr". Did you mean "sqrt"/],
  ["atan2(1)", /gives atan2 1 argument/],
  ["list[0]", /element 0 of 3.*count from 1/],
  ["list + [1, 2]", /list of 3 with a list of 2/],
  ["policy * 2", /uses "prioEDF" as a number/],
  ["0/0", /not a number/],
  ["zeros(1e9)", /at most 100,000/],
  ["constructor", /no parameter "constructor"/],
  ["toString(1)", /no function "toString"/],
  ["process.exit(1)", /has "\." where an operator belongs/],
  ["(".repeat(2000), /nested too deeply/],
  ["1" + "+1".repeat(9000), /too long/],
])("=%s is refused", (source, message) => {
  expect(() => evaluateValue(`=${source}`, scope)).toThrow(message);
});

test("no text makes the parser fail in any other way", () => {
  const piece = fc.constantFrom(..."1 h list ( ) [ ] , + - * ^ ? : == ! max ' policy && .".split(" "));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        expect(evaluateValue(`=${pieces.join(" ")}`, scope)).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(ModelError);
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
});
