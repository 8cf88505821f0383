import fc from "fast-check";
import { expect, test } from "vitest";
import { PORTABLE_MATH } from "../../src/run/portable-math";

/** The language fixes these to the bit. */
const EXACT = [
  "abs",
  "ceil",
  "clz32",
  "f16round",
  "floor",
  "fround",
  "imul",
  "max",
  "min",
  "round",
  "sign",
  "sqrt",
  "sumPrecise",
  "trunc",
];
const SPECIAL = [0, -0, 1, -1, Infinity, -Infinity, NaN];

test("every function of Math that is not exact is replaced", () => {
  const functions = Object.getOwnPropertyNames(Math).filter((name) => typeof Math[name] === "function");
  expect(functions.filter((name) => !EXACT.includes(name) && !(name in PORTABLE_MATH))).toEqual(["random"]);
});

test.each(Object.keys(PORTABLE_MATH))("%s agrees with the host's but for the last bits", (name) => {
  function expectAgreement(x, y) {
    const [portable, host] = [PORTABLE_MATH, Math].map((math) =>
      Math[name].length === 2 ? math[name](x, y) : math[name](x),
    );
    if (!Number.isFinite(host) || host === 0) expect(portable + 0, `${x}, ${y}`).toBe(host + 0);
    else expect(Math.abs(portable / host - 1), `${x}, ${y}`).toBeLessThan(1e-14);
  }
  for (const x of SPECIAL) for (const y of SPECIAL) expectAgreement(x, y);
  const number = fc
    .tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.constantFrom(1e-4, 1e-6, 1e-12))
    .map(([digits, scale]) => digits * scale);
  fc.assert(fc.property(number, number, expectAgreement), { seed: 6, numRuns: 500 });
});
