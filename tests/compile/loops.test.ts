import { expect, test } from "vitest";
import { attempt, rowsOf, source, worstError } from "../support/signals";
import { block } from "../support/simulate";

const fedBack = (formula, input = "t") => ({
  sampleTime: 0.05,
  blocks: [source("u", input), block("f", "formula", { inputs: ["u", "y"], formula })],
  wires: ["u.out > f.u", "f.out > f.y"],
});

test.each([
  ["u - 3*y", (t) => t / 4],
  ["u + 3*y", (t) => -t / 2],
  ["1e9 * (u - y) / 1e6", (t) => (1000 * t) / 1001],
  ["u^3 + u - y^3", (t) => t],
  ["y + exp(y) - (1 + u)", Math.log1p],
  ["y - y^2 + 1 + u", (t) => Math.sqrt(1 + t)],
  ["max(-0.5, min(0.5, 1000 * (u - y)))", (t) => Math.min(0.5, (1000 * t) / 1001)],
  ["y > 0.25 ? u - 0.25 : u - y", (t) => Math.max(t / 2, t - 0.25)],
])("y = %s is solved", (formula, exact) => {
  expect(worstError(rowsOf(fedBack(formula), "f.out"), exact)).toBeLessThan(1e-11);
});

test("a vector loop through a matrix is solved as one", () => {
  const rows = rowsOf(
    {
      blocks: [
        block("b", "constant", { value: [1, 2] }),
        block("s", "sum"),
        block("k", "gain", {
          gain: [
            [0, 2],
            [3, 0],
          ],
        }),
      ],
      wires: ["b.out > s.in1", "k.out > s.in2", "s.out > k.in"],
    },
    "s.out",
  );
  expect(rows).toEqual([[0, expect.closeTo(-1, 12), expect.closeTo(-1, 12)]]);
});

test("a loop through a direct term is solved inside the solver, and a scope on it changes no bit", () => {
  // Unit feedback round s / (s + 1) gives s / (2s + 1).
  const parts = {
    sampleTime: 0.1,
    blocks: [
      block("r", "constant", { value: 1 }),
      block("e", "sum", { signs: "+-" }),
      block("g", "transferFunction", { num: [1, 0], den: [1, 1] }),
    ],
    wires: ["r.out > e.in1", "g.out > e.in2", "e.out > g.in"],
  };
  const rows = rowsOf(parts, "g.out");
  expect(worstError(rows, (t) => 0.5 * Math.exp(-t / 2))).toBeLessThan(1e-6);
  expect(
    rowsOf(
      { ...parts, blocks: [...parts.blocks, block("z", "scope")], wires: [...parts.wires, "e.out > z.in1"] },
      "g.out",
    ),
  ).toEqual(rows);
});

test.each([
  ["y", 0],
  ["y + 0.1", 0],
  ["y + 1 / (1 + y^2)", 0],
  ["y > 0 ? -1 : 1", 0],
  ["y + y^2 + u - 0.52", 0.55],
])("y = %s is reported, with the time", (formula, time) => {
  expect(attempt(fedBack(formula), "f.out").message).toContain(`f, t = ${time} s: The algebraic loop through "f"`);
});

test("a solver goes as far as its loop has a solution", () => {
  const { blocks, wires } = fedBack("y + y^2 + u - 0.5");
  const { message } = attempt(
    { blocks: [...blocks, block("x", "integrator")], wires: [...wires, "f.out > x.in"] },
    "x.out",
  );
  expect(message).toMatch(/t = 0\.(5|49999)\d* s: The algebraic loop/);
});
