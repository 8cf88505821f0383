import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BLOCKS } from "../../src/blocks/registry";
import { outlineAt } from "../../src/compile/outline";
import { fragmentOf, readFragment, writeFragment } from "../../src/ide/editing/fragment";
import { objectionToName } from "../../src/ide/editing/naming";
import { pasting } from "../../src/ide/editing/pasting";
import { canReplace, replacing } from "../../src/ide/editing/replacing";
import { requireSameMeaning } from "../../src/ide/editing/same-meaning";
import { ungrouping } from "../../src/ide/editing/ungrouping";
import { healing, splicing } from "../../src/ide/editing/wiring";
import { entriesNow } from "../../src/ide/palette/entries";
import { searchEntries } from "../../src/ide/palette/search";
import { renameBlock } from "../../src/model/edits";
import { groupBlocks } from "../../src/model/grouping";
import { block, finish, init, model, subsystem, withWires } from "../support/simulate";

const TOP = { ids: [] };
const top = (document) => outlineAt(document, []);
const wiresOf = ({ wires }) => wires.map(({ from, to }) => `${from} > ${to}`).sort();
const group = (document, ...ids) =>
  groupBlocks(TOP, new Set(ids), "sub", { x: 0, y: 0, width: 100, height: 100 }, [0, 0])(document);
const ungroup = (document, id) => ungrouping(document, top(document), id).edit(document);
const copy = (document, ids, address = []) =>
  readFragment(writeFragment(fragmentOf(document, outlineAt(document, address), new Set(ids))), "The clipboard");
const paste = (document, fragment) => pasting(document, top(document), fragment, [0, 0]).edit(document);
const signalsOf = (document) => finish(document).signals;

const LOOP = model({
  parameters: { k: 2 },
  blocks: [
    block("r", "constant", { value: 1 }),
    block("e", "sum", { signs: "+-" }),
    { ...block("k", "gain", { gain: "=k" }), position: [0, 0] },
    { ...block("x", "integrator"), position: [0, 100] },
    block("y", "scope", { inputs: 2, sampleTime: 0.25 }),
  ],
  wires: ["r.out > e.in1", "e.out > k.in", "k.out > x.in", "x.out > e.in2", "x.out > y.in1", "k.out > y.in2"],
});

describe("grouping", () => {
  test("each net that crosses the border gets one port, from the top down", () => {
    const grouped = group(LOOP, "k", "x");
    expect(wiresOf(grouped)).toEqual([
      "e.out > sub.in",
      "r.out > e.in1",
      "sub.out1 > y.in2",
      "sub.out2 > e.in2",
      "sub.out2 > y.in1",
    ]);
  });

  test("whichever blocks of a loop are grouped, the results stay, and ungrouping restores the wires", () => {
    const expected = signalsOf(LOOP);
    expect(Object.keys(expected)).not.toHaveLength(0);
    for (let subset = 1; subset < 16; subset++) {
      const grouped = group(LOOP, ...["r", "e", "k", "x"].filter((_, bit) => subset & (1 << bit)));
      expect(signalsOf(grouped)).toEqual(expected);
      expect(wiresOf(ungroup(grouped, "sub"))).toEqual(wiresOf(LOOP));
    }
  });

  test("a kernel and its plants give the same results in a subsystem, and out of it again", () => {
    const folder = "public/examples/three-servos";
    const readFile = (name) => readFileSync(`${folder}/${name}`, "utf8");
    const servos = { ...JSON.parse(readFile("model.tickloom.json")), settings: { stopTime: 0.05 } };
    const run = (document) => finish(document, { readFile }).signals;
    const grouped = group(servos, "cpu", "servo1", "servo3");
    expect(run(grouped)).toEqual(run(servos));
    expect(run(ungroup(grouped, "sub"))).toEqual(run(servos));
  });

  test("two uses of a definition come apart with their own names and parameters", () => {
    const scale = withWires({
      parameters: { k: 1, twice: "=2*k" },
      blocks: [block("u", "inport"), block("g", "gain", { gain: "=twice" }), block("v", "outport")],
      wires: ["u.out > g.in", "g.out > v.in"],
    });
    const use = (id, k) => ({ ...block(id, "subsystem", { definition: "scale" }), parameters: { k } });
    const original = model({
      parameters: { k: 5 },
      definitions: { scale },
      blocks: [block("g", "constant", { value: "=k" }), use("a", "=k+1"), use("b", 3), block("y", "scope")],
      wires: ["g.out > a.u", "a.v > b.u", "b.v > y.in1"],
    });
    const flat = ungroup(ungroup(original, "a"), "b");
    expect(wiresOf(flat)).toEqual(["g.out > g2.in", "g2.out > g3.in", "g3.out > y.in1"]);
    expect(top(flat).blocks.map(({ params }) => [params.value ?? params.gain].flat(2)[0])).toEqual([
      5,
      12,
      6,
      undefined,
    ]);
    expect(signalsOf(flat)).toEqual(signalsOf(original));
    expect(flat.definitions).toEqual(original.definitions);
  });

  test("numbered copies are refused, and so is parting a fault from its kernel", () => {
    const copies = model({ blocks: [{ ...subsystem("s", { blocks: [] }), params: { count: 2 } }] });
    expect(() => ungroup(copies, "s")).toThrow(/numbered copies/);
    const faulty = model({
      blocks: [block("cpu", "kernel", { init: "a.ts" }), block("f", "fault", { block: "cpu", time: 0.5 })],
      files: { "a.ts": init("") },
    });
    expect(() => requireSameMeaning(faulty, group(faulty, "f"))).toThrow(/would break "f"/);
    expect(() => requireSameMeaning(faulty, group(faulty, "cpu"))).not.toThrow();
    expect(() => requireSameMeaning(faulty, group(faulty, "cpu", "f"))).not.toThrow();
  });
});

test("paths in params and in a net's code follow renaming, grouping and ungrouping", () => {
  const original = model({
    blocks: [
      { ...subsystem("mote", { blocks: [block("cpu", "kernel")] }), params: { count: 3 } },
      block("tank", "integrator"),
      block("tank2", "integrator"),
      block("f", "fault", { block: "mote3/cpu" }),
      block("watch", "net", { code: "n.ts" }),
    ],
    files: { "n.ts": `net.signal("tank.out"); net.signal('tank2.out'); net.signal("mote1/cpu/error");` },
  });
  const renamed = renameBlock({ ids: ["node"] }, "cpu", "mcu")(renameBlock(TOP, "mote", "node")(original));
  expect(renamed.blocks[3].params.block).toBe("node3/mcu");
  expect(renamed.files["n.ts"]).toContain('"node1/mcu/error"');
  const grouped = group(original, "tank");
  expect(grouped.files["n.ts"]).toContain(`net.signal("sub/tank.out"); net.signal('tank2.out')`);
  expect(ungroup(grouped, "sub").files).toEqual(original.files);
});

describe("pasting", () => {
  const coded = (h, helper) =>
    model({
      parameters: { h, slow: "=2*h", unused: 1 },
      definitions: { node: { blocks: [block("cpu", "kernel", { init: "main.ts", arg: "=slow" })] } },
      blocks: [{ ...block("a", "subsystem", { definition: "node" }), facing: "left" }],
      files: {
        "main.ts": `import { n } from "./lib/util";\n${init('tt.parameter("h");')}`,
        "lib/util.ts": `export const n = ${helper};`,
        "other.ts": "",
      },
    });

  test("a block brings all that it needs, and no more", () => {
    const pasted = paste(model({}), copy(coded(1, 1), ["a"]));
    expect(pasted.parameters).toEqual({ h: 1, slow: "=2*h" });
    expect(Object.keys(pasted.files)).toEqual(["main.ts", "lib/util.ts"]);
    expect(pasted.blocks).toEqual(coded(1, 1).blocks);
    expect(finish(pasted).status).toBe("finished");
  });

  test("what the model has already is shared", () => {
    const original = coded(1, 1);
    const { blocks, ...rest } = paste(original, copy(original, ["a"]));
    expect(blocks.map(({ id }) => id)).toEqual(["a", "a2"]);
    expect({ ...rest, blocks: original.blocks }).toEqual(original);
  });

  test("what differs is renamed, and so is all that mentions it", () => {
    const pasted = paste(coded(1, 1), copy(coded(3, 2), ["a"]));
    expect(pasted.parameters).toMatchObject({ h: 1, slow: "=2*h", h2: 3, slow2: "=2*h2" });
    expect(pasted.blocks[1].params).toEqual({ definition: "node2" });
    expect(pasted.definitions.node2.blocks[0].params).toEqual({ init: "main2.ts", arg: "=slow2" });
    expect(pasted.files["main2.ts"]).toMatch(/"\.\/lib\/util2\.ts"[^]*parameter\("h2"\)/);
    expect(pasted.files).toMatchObject(coded(1, 1).files);
    expect(finish(pasted).status).toBe("finished");
  });

  test("pasted inside a subsystem, a parameter keeps its value though the subsystem has one that it uses", () => {
    const host = model({ blocks: [{ ...subsystem("s", { blocks: [] }), parameters: { h: 3 } }] });
    const pasted = pasting(host, outlineAt(host, ["s"]), copy(coded(3, 1), ["a"]), [0, 0]).edit(host);
    expect(pasted.parameters).toEqual({ slow: 6 });
  });

  test("inner wires are kept, and their corners move with the blocks", () => {
    const original = model({
      blocks: ["a", "b", "c"].map((id, n) => ({ ...block(id, "abs"), position: [100 * n + 100, 50] })),
    });
    original.wires = [
      { from: "a.out", to: "b.in", via: [[170, 90]] },
      { from: "b.out", to: "c.in" },
    ];
    expect(paste(original, copy(original, ["a", "b"])).wires.slice(2)).toEqual([
      { from: "a2.out", to: "b2.in", via: [[70, 40]] },
    ]);
  });

  test.each([
    ["hello", /holds no blocks/],
    ['{ "format": "tickloom/1" }', /holds no blocks/],
    ['{ "format": "tickloom/1", "blocks": [{ "id": "a"', /ends too early/],
    ['{ "format": "tickloom/1", "blocks": [7] }', /must be an object/],
    ['{ "format": "tickloom/2", "blocks": [] }', /newer/],
  ])("%s is refused", (text, reason) => {
    expect(() => readFragment(text, "The clipboard")).toThrow(reason);
  });
});

test("a block that is spliced in and taken out again leaves the wires as they were", () => {
  const original = { ...LOOP, blocks: [...LOOP.blocks, block("s", "abs")] };
  const spliced = splicing(top(original), "s", 3)(original);
  expect(wiresOf(spliced)).toEqual(expect.arrayContaining(["x.out > s.in", "s.out > e.in2", "x.out > y.in1"]));
  expect(splicing(top(spliced), "s", 0)).toBeUndefined();
  expect(wiresOf(healing(top(spliced), "s")(spliced))).toEqual(wiresOf(LOOP));
});

test.each([
  ["gain 5", "gain", 5],
  ["sum +-", "sum", "+-"],
  ["const -1.5", "constant", -1.5],
  ["zoh 10 ms", "zeroOrderHold", 0.01],
  ["Transfer Fcn", "transferFunction", undefined],
  ["unit delay", "unitDelay", undefined],
  ["MATLAB Function", "matlabFunction", undefined],
  ["intgrtr", "integrator", undefined],
])("quick insert reads %s", (query, type, value) => {
  const [{ entry, setting }] = searchEntries(entriesNow(), query);
  expect([entry.definition.type, setting?.value]).toEqual([type, value]);
});

describe("a placeholder", () => {
  const HELD = model({
    blocks: [
      block("a", "constant", { value: 2 }),
      block("b", "constant", { value: 3 }),
      block("old", "placeholder", { inputs: 2 }),
      block("y", "scope"),
    ],
    wires: ["a.out > old.in1", "b.out > old.in2", "old.out1 > y.in1"],
  });
  const old = top(HELD).blocks[2];
  function replacedBy(type) {
    const added = { ...HELD, blocks: [...HELD.blocks, block("new", type)] };
    return replacing(top(HELD), old, BLOCKS.get(type), "new")(added);
  }

  test("hands its name and wires to a block that has ports enough", () => {
    const fitting = [...BLOCKS.values()].filter((each) => canReplace(each, old)).map(({ type }) => type);
    expect(fitting).toEqual(expect.arrayContaining(["mux", "ode", "subsystem"]));
    expect(fitting).not.toContain("gain");
    expect(wiresOf(replacedBy("mux"))).toEqual(["a.out > old.in1", "b.out > old.in2", "old.out > y.in1"]);
    expect(signalsOf(replacedBy("mux")).y[0]).toEqual([0, 2, 3]);
  });

  test("gives a subsystem its own ports", () => {
    const replaced = replacedBy("subsystem");
    expect(wiresOf(replaced)).toEqual(wiresOf(HELD));
    expect(replaced.blocks.at(-1).blocks.map(({ id }) => id)).toEqual(["in1", "in2", "out1"]);
  });
});

test("a block cannot take the name of another, or of another's numbered copy", () => {
  const motes = { ...subsystem("mote", { blocks: [] }), params: { count: 2 } };
  const outline = top(model({ blocks: [motes, block("k", "gain")] }));
  const isRefused = (id) => (name) => objectionToName(outline, id, name) !== undefined;
  expect(["", "k", "mote", "mote2", "mote3"].filter(isRefused("k"))).toEqual(["", "mote", "mote2"]);
  expect(["k", "mote", "mote2"].filter(isRefused("mote"))).toEqual(["k"]);
});
