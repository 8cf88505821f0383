import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { fitted, roundLength, shifted, toScreen, zoomed } from "../../src/ide/world/camera";
import { destroy, faultsOf, removeFaults } from "../../src/ide/world/faults";
import { flagsOf } from "../../src/ide/world/flags";
import { awaitsRun, layoutOf } from "../../src/run/world/layout";
import { block, model } from "../support/simulate";

const SIZE = { width: 800, height: 400 };

test("zooming keeps the point under the pointer, and y is up", () => {
  const camera = { x: 1, y: 2, scale: 50 };
  expect(toScreen(camera, SIZE, { x: 3, y: 3 })).toEqual({ x: 500, y: 150 });
  expect(toScreen(zoomed(camera, 2, { x: 100, y: -50 }), SIZE, { x: 3, y: 3 })).toEqual({ x: 500, y: 150 });
});

test("a single point can be fitted", () => {
  const camera = fitted({ left: 3, right: 3, bottom: 4, top: 4 }, SIZE);
  const { x, y } = toScreen(camera, SIZE, { x: 3, y: 4 });
  expect(x).toBe(400);
  expect(Math.abs(y - 200)).toBeLessThan(20);
});

test("lengths and dragged places are round numbers", () => {
  const camera = { x: 0, y: 0, scale: 30 };
  expect(roundLength(camera, 110)).toBe(2);
  expect(shifted(camera, { x: 1, y: 1 / 3 }, 10, 0)).toEqual({ x: 1.33, y: 1 / 3 });
});

test("labels on the story line keep clear of one another and of its end", () => {
  const story = [10, 11, 50, 99].map((time) => ({ time, text: `At ${time}: it happens` }));
  expect(flagsOf(story, 100, 1000).map(({ label }) => [label.text, label.lane, label.isFlipped])).toEqual([
    ["At 10", 0, false],
    ["At 11", 1, false],
    ["At 50", 0, false],
    ["At 99", 0, true],
  ]);
});

test("destroying adds a fault for that copy's kernel, which can be found and removed", () => {
  const cpu = block("cpu", "kernel", { init: "n.ts", networks: [[1, "=index"]] });
  const before = model({
    blocks: [block("radio", "wireless"), { ...block("mote", "subsystem", { count: 2 }), blocks: [cpu] }],
  });
  const [first, second] = layoutOf(checkDiagram(before).netlist).things;
  const after = destroy(second, 0.25)(before);
  expect(after.blocks.at(-1).params).toEqual({ block: "mote2/cpu", time: 0.25 });
  const { netlist } = checkDiagram(after);
  expect(faultsOf(netlist, first)).toEqual([]);
  expect(removeFaults(faultsOf(netlist, second))(after).blocks).toEqual(before.blocks);
});

test("a world that MATLAB values decide awaits its run", () => {
  const awaits = (type, nodes) =>
    awaitsRun(checkDiagram({ format: "tickloom/1", blocks: [{ id: "net", type, params: { nodes } }] }).netlist);
  expect(awaits("wireless", { matlab: "n" })).toBe(true);
  expect(awaits("wireless", 2)).toBe(false);
  expect(awaits("network", { matlab: "n" })).toBe(false);
});
