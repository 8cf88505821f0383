import { expect, test } from "vitest";
import { attempt, inSeries, rowsOf, source, worstError } from "../support/signals";
import { block, finish, init, model } from "../support/simulate";

const constant = (id, value) => block(id, "constant", { value });

test("the derivative of a sine lags the cosine by the filter time", () => {
  const parts = inSeries(source("u", "5 + sin(10*t)"), block("d", "derivative"));
  const rows = rowsOf({ ...parts, sampleTime: 0.05 }, "d.out");
  expect(rows[0]).toEqual([0, 0]);
  expect(worstError(rows.slice(1), (t) => 10 * Math.cos(10 * (t - 1e-4)))).toBeLessThan(0.1);
});

test("an integrator has its start from the input before a kernel first reads it", () => {
  const files = { "k.ts": init(`tt.createPeriodicTask("t", 0, 9, () => (tt.analogOut(1, tt.analogIn(1)), -1));`) };
  const blocks = [
    block("k", "kernel", { init: "k.ts", inputs: 1, outputs: 1 }),
    block("x", "integrator", { startsAtInput: true }),
    constant("c", 4),
    block("y", "scope"),
  ];
  const { signals } = finish(model({ files, blocks, wires: ["c.out > x.to", "x.out > k.in1", "k.out1 > y.in1"] }));
  expect(signals.y.at(-1)[1]).toBe(4);
});

test("a repeated sequence of a third of a second does not drift", () => {
  const blocks = [block("s", "sequence", { times: [0, 1 / 3], values: [0, 1], after: "repeat" })];
  const rows = rowsOf({ blocks, stopTime: 100, sampleTime: 1.1 }, "s.out").filter(([t]) => t % 1 > 0.01);
  expect(worstError(rows, (t) => (3 * t) % 1)).toBeLessThan(1e-9);
});

test.each([
  [[block("b", "sequence", { times: [0, 1], values: [1, 2, 3] })], [], "2 times but 3 values"],
  [[block("b", "sequence", { times: [1, 0], values: [1, 2] })], [], "0 comes after 1"],
  [[block("b", "sequence", { times: 0, values: 1, after: "repeat" })], [], "not above 0"],
  [[block("b", "step", { time: [1, 2], after: [1, 2, 3] })], [], "widths differ"],
  [[block("b", "pulse", { period: [1, 0] })], [], "a time above 0"],
  [
    [block("b", "matrixProduct"), constant("a", [1, 2, 3]), constant("x", [1, 2])],
    ["a.out > b.in1", "x.out > b.in2"],
    "3, 2",
  ],
  [
    [block("b", "bias", { bias: 1 }), block("d", "demux", { widths: [1, 1] }), constant("c", [1, 2, 3])],
    ["c.out > d.in"],
    "add up to 3",
  ],
])("%j is an error", (blocks, wires, words) => {
  expect(attempt({ blocks, wires }, "b.out").message).toContain(words);
});
