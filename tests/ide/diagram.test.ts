import { expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { outlineAt } from "../../src/compile/outline";
import { routeWires } from "../../src/ide/diagram/routing";
import { chipsBox, pointOf, routeScene, sceneOf } from "../../src/ide/diagram/scene";

const scene = sceneOf(outlineAt(loadModelFile("public/examples/three-servos/model.tickloom.json").model, []));
const routes = routeScene(scene);

/** The middle of each grid step along a route. */
function stepsOf({ points }) {
  return points.slice(1).flatMap((to, index) => {
    const from = points[index];
    expect(from.x === to.x || from.y === to.y).toBe(true);
    const count = (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / 10;
    return Array.from({ length: count }, (_, step) => ({
      x: from.x + ((to.x - from.x) * (step + 0.5)) / count,
      y: from.y + ((to.y - from.y) * (step + 0.5)) / count,
    }));
  });
}

test("wires join their ports at right angles, around the blocks", () => {
  scene.wires.forEach(({ from, to }, index) => {
    const { points } = routes[index];
    expect([points[0], points.at(-1)]).toEqual([pointOf(from, "outputs"), pointOf(to, "inputs")]);
    const isInside = ({ x, y }) =>
      scene.blocks.some(
        (block) => x >= block.x && x <= block.x + block.width && y >= block.y && y <= block.y + block.height,
      );
    expect(stepsOf(routes[index]).filter(isInside)).toEqual([]);
  });
});

test("only wires from one output share a stretch, and each branch has a dot", () => {
  const owners = new Map();
  scene.wires.forEach(({ from }, index) => {
    for (const step of stepsOf(routes[index]).map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`)) {
      expect(owners.get(step) ?? from.port).toBe(from.port);
      owners.set(step, from.port);
    }
  });
  expect(routes.filter(({ branch }) => branch)).toHaveLength(scene.wires.length - new Set(owners.values()).size);
});

test("a wire goes round the chips above a subsystem", () => {
  const blocks = [
    { id: "a", type: "clock", position: [0, 70] },
    { id: "node", type: "subsystem", position: [150, 100] },
    { id: "b", type: "gain", position: [400, 70] },
  ];
  const drawn = sceneOf(outlineAt({ format: "tickloom/1", blocks, wires: [{ from: "a.out", to: "b.in" }] }, []));
  // The chips stand on the block's middle, from 18 to 3 pixels above it.
  const isUnderChips = ({ x, y }) => Math.abs(x - 200) < 25 && y >= 82 && y <= 97;
  expect(stepsOf(routeScene(drawn)[0]).some(isUnderChips)).toBe(true);
  expect(stepsOf(routeScene(drawn, [chipsBox(drawn.blocks[1], ["bus · 1"])])[0]).some(isUnderChips)).toBe(false);
});

test("among more blocks than a search could hold, a wire takes the plain route", () => {
  const field = Array.from({ length: 200_000 }, (_, index) => ({ x: 200 * index, y: 500, width: 100, height: 100 }));
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 300, y: 0 },
  ];
  expect(routeWires(field, [{ net: "a", via: [], from, to, leaves: 0, enters: 0 }])).toEqual([{ points: [from, to] }]);
});

test.each([
  [-5000, -5000],
  [-250, 30],
  [9_000_000, -9_000_000],
])("wires take the same ways when the whole diagram is moved by (%i, %i)", (right, down) => {
  const moved = (place) => ({ ...place, x: place.x + right, y: place.y + down });
  const boxes = [0, 1, 2, 3].map((index) => ({ x: 150 * index, y: 70 * (index % 2), width: 40, height: 40 }));
  const requestsOf = (all) =>
    [1, 3, 0, 2].map((target, source) => ({
      net: `n${source}`,
      via: [],
      from: { x: all[source].x + 40, y: all[source].y + 20 },
      to: { x: all[target].x, y: all[target].y + 20 },
      leaves: 0,
      enters: 0,
    }));
  const [here, there] = [boxes, boxes.map(moved)].map((all) => routeWires(all, requestsOf(all)));
  expect(there.map(({ points }) => points)).toEqual(here.map(({ points }) => points.map(moved)));
});
