import { describe, expect, test } from "vitest";
import { classOf, sizeOf } from "../../src/matlab/values";
import { evaluate, plain, run } from "../support/matlab";
import { CASES } from "./language-cases";

// JSON does not tell -0 from 0.
const facts = (value) => ({ class: classOf(value), size: sizeOf(value), value: JSON.stringify(plain(value)) });

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  test.each(cases)("%j leaves %s", (code, expected) => {
    expect(facts(run(code).matlab.base.get("x"))).toEqual(facts(evaluate(expected)));
  });
});
