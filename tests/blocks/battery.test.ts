import { expect, test } from "vitest";
import { block, finish, init, model } from "../support/simulate";

const levels = (source, energy, stopTime, sampleTime) =>
  finish(
    model({
      stopTime,
      settings: { relTol: 1e-9 },
      blocks: [source, block("b", "battery", { energy }), block("y", "scope", { sampleTime })],
      wires: ["p.out > b.power", "b.energy > y.in1"],
    }),
  ).signals.y.map(([, joules]) => joules);

test("a battery falls at the sum of its draws, rests when empty, and charges until it is full", () => {
  const power = block("p", "step", { time: 3, before: [0.25, 0.75], after: [-3, 1] });
  expect(levels(power, 2, 4.5, 0.5)).toEqual(
    [2, 1.5, 1, 0.5, 0, 0, 0, 1, 2, 2].map((joules) => expect.closeTo(joules, 9)),
  );
});

test("a full battery loses what a smooth source gives it, and falls once that turns into a draw", () => {
  const power = block("p", "sine", { amplitude: -1, frequency: 1 });
  expect(levels(power, 5, 2 * Math.PI, Math.PI / 2).slice(0, 4)).toEqual(
    [5, 5, 5, 4].map((joules) => expect.closeTo(joules, 5)),
  );
});

test("a kernel stops in mid-segment when its battery is empty, and goes on when that is charged", () => {
  const { logs } = finish(
    model({
      stopTime: 3,
      blocks: [
        block("cpu", "kernel", { init: "k.ts" }),
        block("sun", "step", { time: 2, after: -5 }),
        block("draws", "mux"),
        block("b", "battery"),
      ],
      wires: ["cpu.power > draws.in1", "sun.out > draws.in2", "draws.out > b.power", "b.energy > cpu.energy"],
      files: {
        "k.ts": init(
          'tt.setKernelParameter("energyconsumption", 2); tt.createTask("t", 0, 9, function* () { yield 0.8; }); tt.createLog("t", 4, "ran");',
        ),
      },
    }),
  );
  expect(logs["cpu/ran"]).toEqual([[expect.closeTo(2.3, 9), expect.closeTo(0.8, 9)]]);
});
