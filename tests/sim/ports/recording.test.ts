import { expect, test } from "vitest";
import { valueAt } from "../../../src/run/statistics";
import { block, finish, model, PLAYER, simulate, SINK } from "../../support/simulate";

const files = { "player.ts": PLAYER, "sink.ts": SINK };
const player = (events) => block("p", "atomic", { code: "player.ts", outputs: ["out"], arg: events });

test("a scope on stepwise signals has a row for each change, once the instant has settled", () => {
  const { signals } = finish(
    model({
      blocks: [
        player([
          [0.2, 5],
          [0.2, 6],
          [0.4, 6],
          [0.6, 1],
          [0.6, 6],
          [1, true],
        ]),
        block("y", "scope"),
      ],
      wires: ["p.out > y.in1"],
      files,
    }),
  );
  expect(signals.y).toEqual([
    [0, 0],
    [0.2, 6],
    [1, 1],
  ]);
});

test("straight lines between a scope's rows stay within half a percent of a smooth signal, jumps included", () => {
  const { record, signals } = finish(
    model({
      stopTime: 50,
      blocks: [
        block("w", "sine", { frequency: 300 }),
        block("u", "step", { time: 0.05 }),
        block("s", "sum"),
        block("y", "scope"),
      ],
      wires: ["w.out > s.in1", "u.out > s.in2", "s.out > y.in1"],
    }),
    { stopTime: 0.1 },
  );
  for (let t = 0.00001; t < 0.1; t += 0.00003) {
    expect(Math.abs(valueAt(record.series[0], 0, t) - (Math.sin(300 * t) + Number(t >= 0.05)))).toBeLessThan(0.015);
  }
  expect(signals.y.length).toBeLessThan(400);
  expect(signals.y.at(-1)[0]).toBe(0.1);
});

test("an event that is no number is a gap to a scope, and a fault to any other signal input", () => {
  const document = (type) =>
    model({
      blocks: [player([[0.5, "job"]]), block("y", type)],
      wires: [`p.out > y.${type === "scope" ? "in1" : "in"}`],
      files,
    });
  expect(finish(document("scope")).signals.y).toEqual([
    [0, 0],
    [0.5, null],
  ]);
  expect(simulate(document("integrator")).message).toMatch(
    /^p, player.ts:2, t = 0.5 s: .*"out" is wired to a signal input, but emits "job"/,
  );
});

test("a stepwise signal gives an event port one event for each change, counting from 0", () => {
  const { logs } = finish(
    model({
      blocks: [
        block("sink", "atomic", { code: "sink.ts", inputs: ["zero", "pair", "step", "sum"] }),
        block("zero", "constant", { value: 0 }),
        block("pair", "constant", { value: [1, 2] }),
        block("up", "step", { time: 0.5, before: 1, after: 2 }),
        block("sum", "sum"),
        block("down", "step", { time: 0.5, before: 2, after: 1 }),
      ],
      wires: [
        "zero.out > sink.zero",
        "pair.out > sink.pair",
        "up.out > sink.step",
        "up.out > sum.in1",
        "down.out > sum.in2",
        "sum.out > sink.sum",
      ],
      files,
    }),
  );
  // The two steps cancel, and no passing value shows.
  expect(logs).toEqual({
    "sink/pair": [[0, "[1,2]"]],
    "sink/step": [
      [0, 1],
      [0.5, 2],
    ],
    "sink/sum": [[0, 3]],
  });
});
