import { expect, test } from "vitest";
import { freeName, makeDefinition, removeBlocks, renameBlock } from "../../src/model/edits";
import { block, finish, model, subsystem } from "../support/simulate";

const TOP = { ids: [] };
const original = model({
  select: ["a", "a.out"],
  blocks: [
    block("a", "constant", { value: 2 }),
    subsystem("a.out", {
      parameters: { k: 3 },
      blocks: [block("u", "inport"), block("g", "gain", { gain: "=k" }), block("v", "outport")],
      wires: ["u.out > g.in", "g.out > v.in"],
    }),
    block("y", "scope"),
  ],
  wires: ["a.out > a.out.u", "a.out.v > y.in1"],
});

test("renaming a block takes its wires and its place in select along, and no namesake's", () => {
  const renamed = renameBlock(TOP, "a", "b")(original);
  expect([renamed.select, renamed.wires]).toEqual([
    ["b", "a.out"],
    [
      { from: "b.out", to: "a.out.u" },
      { from: "a.out.v", to: "y.in1" },
    ],
  ]);
  expect(original.blocks[0].id).toBe("a");
});

test("renaming a port rewires the outside, of a subsystem and of every use of a definition", () => {
  expect(renameBlock({ ids: ["a.out"] }, "u", "w")(original).wires[0].to).toBe("a.out.w");
  const shared = makeDefinition(TOP, "a.out", "triple")(original);
  const renamed = renameBlock({ definition: "triple", ids: [] }, "v", "w")(shared);
  expect(renamed.wires[1].from).toBe("a.out.w");
  expect(finish(renamed).signals.y).toEqual([[0, 6]]);
});

test("removing a block removes its wires and no others", () => {
  expect(removeBlocks(TOP, new Set(["a"]))(original)).toMatchObject({
    select: ["a.out"],
    wires: [{ from: "a.out.v" }],
  });
});

test("a free name is numbered from 2", () => {
  expect([freeName("cpu", []), freeName("cpu", ["cpu.ts", "cpu2.ts"], ".ts")]).toEqual(["cpu", "cpu3.ts"]);
});
