import { expect, test } from "vitest";
import { outlineAt } from "../../src/compile/outline";
import { guidesAmong } from "../../src/ide/diagram/alignment";
import { tidying, turning } from "../../src/ide/diagram/arrange";
import { loadLayout } from "../../src/ide/diagram/auto-layout";
import { ahead, headingBetween, pathThrough, plainPath, withSegmentAt } from "../../src/ide/diagram/paths";
import { endsOf, routeScene, sceneOf } from "../../src/ide/diagram/scene";
import { moveWithWires } from "../../src/model/arranging";
import { FACINGS } from "../../src/model/document";

const TOP = { ids: [] };
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const sceneIn = (model) => sceneOf(outlineAt(model, []));
const pair = (a, b, via) => ({
  format: "tickloom/1",
  blocks: [
    { id: "a", type: "gain", position: [0, 0], ...a },
    { id: "b", type: "scope", params: { inputs: 3 }, position: [200, 100], ...b },
  ],
  wires: [{ from: "a.out", to: "b.in1", via }],
});

function expectToJoin(path, { from, to, leaves, enters }) {
  expect([path[0], path.at(-1)]).toEqual([from, to]);
  expect([headingBetween(from, path[1]), headingBetween(path.at(-2), to)]).toEqual([leaves, enters]);
  expect(path.slice(1).filter(({ x, y }, at) => x !== path[at].x && y !== path[at].y)).toEqual([]);
}

test.each(FACINGS.flatMap((a) => FACINGS.map((b) => [a, b])))("a wire runs from %s to %s around the blocks", (a, b) => {
  for (const position of [
    [200, 100],
    [-200, 0],
    [0, -150],
  ]) {
    const scene = sceneIn(pair({ facing: a }, { facing: b, position }));
    const [ends, [{ points: path }]] = [endsOf(scene.wires[0]), routeScene(scene)];
    expectToJoin(path, ends);
    expectToJoin(plainPath(ends), ends);
    for (const [at, from] of path.slice(0, -1).entries()) {
      const { x, y } = ahead(from, headingBetween(from, path[at + 1]), 5);
      expect(scene.blocks.some((b) => x >= b.x && x <= b.x + b.width && y >= b.y && y <= b.y + b.height)).toBe(false);
    }
  }
});

test("four quarter turns, or two flips, change nothing", () => {
  const model = pair();
  const turned = (from, quarters) => turning(outlineAt(from, []), new Set(["a", "b"]), quarters)(from);
  expect(turned(model, 1).blocks[0].facing).toBe("down");
  expect([1, 1, 1, 1].reduce(turned, model)).toEqual(model);
  expect([2, 2].reduce(turned, model)).toEqual(model);
});

test("a dragged segment leaves stubs at the ports, and never goes behind one", () => {
  expect(withSegmentAt(points([0, 0], [100, 0]), 0, { x: 50, y: 30 })).toEqual(
    points([0, 0], [20, 0], [20, 30], [80, 30], [80, 0], [100, 0]),
  );
  const jog = points([0, 0], [50, 0], [50, 40], [100, 40]);
  expect(withSegmentAt(jog, 1, { x: 70, y: 10 })).toEqual(points([0, 0], [70, 0], [70, 40], [100, 40]));
  expect(withSegmentAt(jog, 1, { x: -10, y: 10 })).toBeUndefined();
});

test("corners stretch when one block moves, and go along when both do", () => {
  const via = points([50, 0], [50, 40]);
  const from = (x, y) => ({ from: { x, y }, to: { x: 100, y: 40 }, leaves: 0, enters: 0 });
  expect(pathThrough(via, from(10, -30))).toEqual(points([10, -30], [50, -30], [50, 40], [100, 40]));
  expect(pathThrough(via, from(60, 0))).toBeUndefined();
  expectToJoin(pathThrough(points([30, 90], [60, -50]), from(0, 0)), from(0, 0));

  const cornersAfter = (moves) =>
    moveWithWires(TOP, new Map(Object.entries(moves)))(pair({}, {}, [[90, 20]])).wires[0].via;
  expect(cornersAfter({ a: [10, 30] })).toEqual([[90, 20]]);
  expect(cornersAfter({ a: [10, 30], b: [210, 130] })).toEqual([[100, 50]]);
});

await loadLayout();

test("tidying puts a source left of its target, clear of the blocks that are not chosen", () => {
  const model = pair({ position: [300, 200] }, { position: [0, 0] }, [[90, 20]]);
  model.blocks.push({ id: "c", type: "gain", position: [100, 0] });
  const tidied = tidying(outlineAt(model, []), new Set(["a", "b"]))(model);
  const [a, b, c] = sceneIn(tidied).blocks;
  expect(a.x + a.width).toBeLessThan(b.x);
  expect([c.x, c.y]).toEqual([100, 0]);
  expect(Math.min(a.y, b.y)).toBeGreaterThan(c.y + c.height);
  expect(tidied.wires[0].via).toBeUndefined();
});

test("tidying makes the forward path of a loop straight, with the flipped block under it", () => {
  const model = {
    format: "tickloom/1",
    blocks: [
      { id: "back", type: "gain", facing: "left", position: [0, 0] },
      { id: "step", type: "step", position: [300, 100] },
      { id: "sum", type: "sum", params: { signs: "+--" }, position: [100, 300] },
      { id: "gain", type: "gain", position: [200, 50] },
      { id: "lag", type: "integrator", position: [50, 200] },
    ],
    wires: ["step.out sum.in1", "sum.out gain.in", "gain.out lag.in", "lag.out back.in", "back.out sum.in2"]
      .map((wire) => wire.split(" "))
      .map(([from, to]) => ({ from, to })),
  };
  const { blocks, wires } = sceneIn(tidying(outlineAt(model, []), new Set())(model));
  const forward = wires.slice(0, 3).map((wire) => endsOf(wire));
  expect(forward.map(({ from, to }) => [to.x > from.x, to.y - from.y])).toEqual(Array(3).fill([true, 0]));
  for (const { y, height } of blocks.slice(1)) expect(blocks[0].y).toBeGreaterThan(y + height);
});

test("a guide joins the middles of blocks in line", () => {
  const guidesFor = guidesAmong([{ id: "a", x: 0, y: 0, width: 40, height: 40 }]);
  const moving = { x: 100, y: -10, width: 60, height: 60 };
  expect(guidesFor(moving, () => true)).toEqual([{ from: { x: -10, y: 20 }, to: { x: 170, y: 20 } }]);
  expect(guidesFor({ ...moving, y: 70 }, () => true)).toEqual([]);
  expect(guidesFor(moving, () => false)).toEqual([]);
});
