import { expect, test } from "vitest";
import { block, finish, init, model, PLAYER, SINK, subsystem, withWires } from "../support/simulate";

const amplifier = withWires({
  parameters: { k: 2, twice: "=2*k" },
  blocks: [block("u", "inport"), block("g", "gain", { gain: "=twice" }), block("y", "outport")],
  wires: ["u.out > g.in", "g.out > y.in"],
});
const use = (id, parameters, count) => ({
  id,
  type: "subsystem",
  params: { definition: "amplifier", count },
  parameters,
});

function outputsOf(uses, parameters = {}) {
  const { signals } = finish(
    model({
      parameters,
      definitions: { amplifier },
      blocks: [block("one", "constant", { value: 1 }), ...uses, block("s", "scope", { inputs: uses.length })],
      wires: uses.flatMap(({ id }, index) => [`one.out > ${id}.u`, `${id}.y > s.in${index + 1}`]),
    }),
  );
  return signals.s[0].slice(1);
}

test("each use of a definition has its own parameters, which may be expressions over the outer ones", () => {
  expect(outputsOf([use("a"), use("b", { k: 5 }), use("c", { k: "=k + 1" })], { k: 100 })).toEqual([4, 10, 202]);
});

test("copies see their index and count, share each input, and gather their outputs into a vector", () => {
  expect(outputsOf([use("a", { k: "=gains[index] + count" }, "=length(gains)")], { gains: [10, 20, 30] })).toEqual([
    26, 46, 66,
  ]);
});

test("no copies at all leave an open wire", () => {
  expect(outputsOf([use("a", {}, 0)])).toEqual([0]);
});

test("copies are numbered in paths, go in order under SELECT, and each sends its own events", () => {
  const { logs } = finish(
    model({
      blocks: [
        {
          ...subsystem("mote", {
            blocks: [
              block("p", "atomic", { code: "p.ts", outputs: ["out"], arg: [[0.5, "=index"]] }),
              block("o", "outport"),
              block("cpu", "kernel", { init: "k.ts" }),
            ],
            wires: ["p.out > o.in"],
          }),
          params: { count: 3 },
        },
        block("sink", "atomic", { code: "s.ts", inputs: ["in"] }),
      ],
      wires: ["mote.o > sink.in"],
      files: { "p.ts": PLAYER, "s.ts": SINK, "k.ts": init('tt.createLog("l");') },
    }),
  );
  expect(logs).toEqual({
    "mote1/cpu/l": [],
    "mote2/cpu/l": [],
    "mote3/cpu/l": [],
    "sink/in": [
      [0.5, 1],
      [0.5, 2],
      [0.5, 3],
    ],
  });
});

test("init functions run in the order of the file, whatever SELECT says, and each has its own copy of a parameter", () => {
  const cpu = (id) => block(id, "kernel", { init: "k.ts", arg: "=list" });
  const results = finish(
    model({
      parameters: { list: [1] },
      select: ["b", "a"],
      blocks: [cpu("a"), cpu("b")],
      files: { "k.ts": init("console.log(arg.push(0));") },
    }),
  );
  expect(results.console).toEqual([
    [0, "a", "2"],
    [0, "b", "2"],
  ]);
});

test("widths are found around a loop", () => {
  // x' = (x2, −x1) from (1, 1), with the vector first made inside the loop.
  const { signals } = finish(
    model({
      blocks: [
        block("x", "integrator", { initial: 1 }),
        block("d", "demux"),
        block("k", "gain", { gain: -1 }),
        block("m", "mux"),
        block("y", "scope", { sampleTime: 1 }),
      ],
      wires: ["x.out > d.in", "d.out2 > m.in1", "d.out1 > k.in", "k.out > m.in2", "m.out > x.in", "x.out > y.in1"],
    }),
  );
  expect(signals.y[1]).toEqual([
    1,
    expect.closeTo(Math.cos(1) + Math.sin(1), 5),
    expect.closeTo(Math.cos(1) - Math.sin(1), 5),
  ]);
});

test("a loop of wires through a mux and a demux is no algebraic loop if no element depends on itself", () => {
  const { signals } = finish(
    model({
      blocks: [block("c", "constant", { value: 3 }), block("m", "mux"), block("d", "demux"), block("y", "scope")],
      wires: ["c.out > m.in1", "m.out > d.in", "d.out1 > m.in2", "d.out2 > y.in1"],
    }),
  );
  expect(signals.y).toEqual([[0, 3]]);
});

test("a chain of 20,000 blocks, listed backwards, compiles and runs", () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => `g${index}`);
  const { signals } = finish(
    model({
      blocks: [
        block("y", "scope"),
        ...ids.toReversed().map((id) => block(id, "gain", { gain: -1 })),
        block("c", "constant", { value: [1, 2] }),
      ],
      wires: [...ids.map((id, index) => `${ids[index - 1] ?? "c"}.out > ${id}.in`), `${ids.at(-1)}.out > y.in1`],
    }),
  );
  expect(signals.y).toEqual([[0, 1, 2]]);
});
