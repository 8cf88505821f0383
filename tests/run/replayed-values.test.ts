import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { checkedOutputs } from "../../src/ide/diagram/scene";
import { readableOutputs } from "../../src/ide/diagram/wire-values";
import { Replay } from "../../src/run/debug/replay";
import { block, model } from "../support/simulate";

test("a replay gives any output's value, at times in any order", () => {
  const scaled = {
    ...block("scaled", "subsystem", { count: 2 }),
    blocks: [block("in", "inport"), block("k", "gain", { gain: "=10 * index" }), block("out", "outport")],
    wires: [
      { from: "in.out", to: "k.in" },
      { from: "k.out", to: "out.in" },
    ],
  };
  const document = model({
    settings: { stopTime: 2 },
    blocks: [
      block("r", "constant", { value: 1 }),
      block("e", "sum", { signs: "+-" }),
      block("x", "integrator"),
      block("held", "zeroOrderHold", { sampleTime: 0.5 }),
      scaled,
      { ...scaled, id: "read" },
      block("y", "display"),
    ],
    wires: [
      "r.out > e.in1",
      "e.out > x.in",
      "x.out > e.in2",
      "e.out > held.in",
      "e.out > scaled.in",
      "r.out > read.in",
      "read.out > y.in",
    ],
  });
  const checked = [...checkedOutputs(checkDiagram(document).netlist, []).values()].flat();
  const outputs = readableOutputs(
    ["x", "held", "scaled", "read"].flatMap((id) => checked.filter(({ part }) => part.address[0] === id)),
  );
  const replay = new Replay(document, {});
  try {
    for (const time of [0.7, 2, 0.5, 0, 1.234]) {
      // x' = 1 - x from 0, so the error is exp(-t).
      const [error, sampled] = [Math.exp(-time), Math.exp(-Math.floor(2 * time) / 2)];
      const expected = [1 - error, sampled, 10 * error, 20 * error, 10, 20];
      expect(replay.values({ outputs, time })).toEqual(expected.map((value) => expect.closeTo(value, 3)));
    }
  } finally {
    replay.dispose();
  }
});
