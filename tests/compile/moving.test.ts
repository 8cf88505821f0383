import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { moved } from "../../src/compile/moving";
import { block, model } from "../support/simulate";

const rock = (params, id = "rock") => block(id, "obstacle", { radius: 1, ...params });
const copies = (count, inner, rest = {}) => ({
  id: "m",
  type: "subsystem",
  params: { count },
  blocks: [inner],
  ...rest,
});
const partsOf = (document) => checkDiagram(document).netlist.parts;
const placesOf = (document) => partsOf(document).map(({ params }) => [params.x, params.y]);

function move(document, path, x, y, node?) {
  return moved(document, { block: partsOf(document).find((part) => part.path.join("/") === path), node }, x, y);
}

test("a literal changes in place, and an axis that has not moved keeps its expression", () => {
  const next = move(model({ blocks: [rock({ x: 1, y: "=1/3" })] }), "rock", 4, 1 / 3);
  expect(next.blocks[0].params).toEqual({ radius: 1, x: 4, y: "=1/3" });
});

test("an element of a parameter changes where the list is written", () => {
  const parameters = {
    xs: [1, 2, 3],
    starts: [
      [0, 5],
      [0, 6],
      [0, "=7"],
    ],
  };
  const before = model({ parameters, blocks: [copies(3, rock({ x: "=xs[index]", y: "=starts[index][2]" }))] });
  const next = move(before, "m2/rock", 9, -1);
  expect(next.parameters).toEqual({
    xs: [1, 9, 3],
    starts: [
      [0, 5],
      [0, -1],
      [0, "=7"],
    ],
  });
  expect(next.blocks).toEqual(before.blocks);
});

test("it is followed through a subsystem's own parameters", () => {
  const blocks = [copies(2, rock({ x: "=x" }), { parameters: { x: "=x[index]" } })];
  expect(move(model({ parameters: { x: [1, 2] }, blocks }), "m2/rock", 5, 0).parameters).toEqual({ x: [1, 5] });
});

test("a list that is computed is wrapped, once for each element", () => {
  let next = model({ parameters: { xs: "=max(1, 2) * range(3)" }, blocks: [copies(3, rock({ x: "=xs[index]" }))] });
  for (const [copy, x] of [
    [3, 7],
    [1, -1],
    [3, 8],
  ])
    next = move(next, `m${copy}/rock`, x, 0);
  expect(next.parameters.xs).toBe("=with(with(max(1, 2) * range(3), 1, -1), 3, 8)");
  expect(placesOf(next)).toEqual([
    [-1, 0],
    [4, 0],
    [8, 0],
  ]);
});

test("a copy with no list to follow becomes an exception, once", () => {
  let next = model({ blocks: [copies(3, rock({ x: "=2 * index", y: 1 }))] });
  for (const [copy, x] of [
    [3, 7],
    [1, 0.5],
    [3, 4.1],
  ])
    next = move(next, `m${copy}/rock`, x, copy === 3 ? 2 : 1);
  expect(next.blocks[0].blocks[0].params).toMatchObject({
    x: "=index == 3 ? 4.1 : (index == 1 ? 0.5 : (2 * index))",
    y: "=index == 3 ? 2 : (1)",
  });
});

test("a parameter that also places something else is left alone", () => {
  const blocks = [rock({ x: "=gap" }), rock({ x: "=-gap" }, "other")];
  const next = move(model({ parameters: { gap: 3 }, blocks }), "rock", 5, 0);
  expect(next.parameters).toEqual({ gap: 3 });
  expect(placesOf(next)).toEqual([
    [5, 0],
    [-3, 0],
  ]);
});

test("one use of a definition moves without the other", () => {
  const use = (id) => block(id, "subsystem", { definition: "site" });
  const definitions = { site: { parameters: { at: 1 }, blocks: [rock({ x: "=at", y: 2 })] } };
  const next = move(model({ definitions, blocks: [use("a"), use("b")] }), "b/rock", 8, 9);
  expect(placesOf(next)).toEqual([
    [1, 2],
    [8, 9],
  ]);
  expect(next.blocks[1].parameters).toEqual({ at: 8, y: 9 });
});

test("a node among a network's positions moves, even if they were left out or computed", () => {
  const radio = (positions?) =>
    model({ parameters: { d: 4 }, blocks: [block("radio", "wireless", positions && { positions })] });
  const positionsOf = (document) => move(document, "radio", 5, 6, 2).blocks[0].params.positions;
  expect(positionsOf(radio())).toEqual([
    [0, 0],
    [5, 6],
  ]);
  expect(positionsOf(radio("=[[0, 0], [d, 0]]"))).toBe("=with([[0, 0], [d, 0]], 2, [5, 6])");
  expect(
    move(
      radio([
        [0, 0],
        ["=d", 0],
      ]),
      "radio",
      5,
      0,
      2,
    ).parameters,
  ).toEqual({ d: 5 });
});

test("a move that would take another copy along is refused", () => {
  const nested = model({ blocks: [copies(2, copies(2, rock({ x: "=index" })))] });
  expect(move(nested, "m1/m2/rock", 9, 0)).toBeUndefined();
});
