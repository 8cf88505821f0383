import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { deleteAndHeal, deleteSelection, nudgeSelection } from "../../src/ide/document/actions";
import { applyEdit, goTo, openDocument, redo, select, undo, useDocument } from "../../src/ide/document/store";
import { duplicateSelection } from "../../src/ide/editing/clipboard";
import { connectBlocks } from "../../src/ide/editing/connecting";
import { groupSelection, ungroupSelection } from "../../src/ide/editing/grouping";
import { splicing } from "../../src/ide/editing/wiring";
import { entriesNow, quickInsert } from "../../src/ide/palette/entries";
import { freeName, makeDefinition, renameBlock, setParameter } from "../../src/model/edits";
import { parseModel } from "../../src/model/read";
import { resolveWireEnd } from "../../src/model/wire-ends";
import { writeModel } from "../../src/model/write";
import { block, model } from "../support/simulate";

// All that edits ask of the page is the size of the diagram.
beforeAll(() => {
  const diagram = { getBoundingClientRect: () => ({ left: 0, top: 0, right: 900, bottom: 500 }) };
  vi.stubGlobal("document", { querySelector: (selector) => (selector === ".diagram" ? diagram : null) });
});
afterAll(() => void vi.unstubAllGlobals());

const NAMES = ["a", "x y", "<b>", 'say "hi"', "constructor", "ü/2"];
const START = model({
  parameters: { k: 2 },
  blocks: [block("u", "step"), block("k", "gain", { gain: "=k" }), block("x", "integrator"), block("y", "scope")],
  wires: ["u.out > k.in", "k.out > x.in", "x.out > y.in1"],
});

const now = () => useDocument.getState();
const pick = (list, n) => list[n % list.length];
const ids = () => now().outline.blocks.map(({ block }) => block.id);
const subsystems = () =>
  now()
    .outline.blocks.filter(({ block }) => block.type === "subsystem")
    .map(({ block }) => block);

/** Each gets a random number, and works on the selection `a` and `b`. */
const GESTURES = {
  insert: (n, a) => (select([a]), quickInsert(pick(entriesNow(), n), {})),
  connect: (_, a, b) => a !== b && connectBlocks(a, b),
  rename: (n, a) => applyEdit(renameBlock(now().outline.ref, a, freeName(pick(NAMES, n), ids()))),
  splice: (n, a) => applyEdit(splicing(now().outline, a, n % 3) ?? ((same) => same)),
  nudge: (n) => nudgeSelection(n % 3, 1),
  setParameter: (n) => applyEdit(setParameter(now().outline.ref, "k", n)),
  duplicate: duplicateSelection,
  remove: deleteSelection,
  heal: deleteAndHeal,
  group: groupSelection,
  ungroup: () => (select(subsystems().map(({ id }) => id)), ungroupSelection()),
  share: (n) => {
    const own = subsystems().find(({ blocks }) => blocks);
    if (own)
      applyEdit(
        makeDefinition(now().outline.ref, own.id, freeName(`d${n}`, Object.keys(now().model.definitions ?? {}))),
      );
  },
  enter: (n) => goTo(subsystems().length > 0 ? [...now().address, pick(subsystems(), n).id] : []),
};

test("undoing random edits restores the model, and saving and opening changes nothing", async () => {
  const gesture = fc.tuple(fc.constantFrom(...Object.keys(GESTURES)), fc.nat(999), fc.nat(99), fc.nat(99));
  const property = fc.asyncProperty(fc.array(gesture, { minLength: 8, maxLength: 20 }), async (gestures) => {
    openDocument(structuredClone(START));
    const original = writeModel(now().model);
    for (const [name, n, first, second] of gestures) {
      if (ids().length === 0) quickInsert(pick(entriesNow(), n), {});
      const [a, b, steps] = [pick(ids(), first), pick(ids(), second), now().past.length];
      select([a, b]);
      await GESTURES[name](n, a, b);
      expect(now().past.length - steps).toBeLessThanOrEqual(1);
      const present = new Set(ids());
      expect(present.size).toBe(ids().length);
      const ends = (now().outline.diagram.wires ?? []).flatMap(({ from, to }) => [from, to]);
      expect(ends.filter((end) => !resolveWireEnd(end, present))).toEqual([]);
    }
    const edited = now().model;
    const reopened = parseModel(writeModel(edited), "edited");
    expect(reopened).toEqual(edited);
    expect(writeModel(reopened)).toBe(writeModel(edited));
    while (now().past.length > 0) undo();
    expect(writeModel(now().model)).toBe(original);
    while (now().future.length > 0) redo();
    expect(now().model).toEqual(edited);
  });
  await fc.assert(property, { seed: 8, numRuns: 40 });
}, 60_000);
