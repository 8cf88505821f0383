import { type Box, GRID, NAME_HEIGHT } from "../../shapes/geometry";
import { pointOf, type SceneBlock, type SceneWire } from "./scene";

const CLEARANCE = NAME_HEIGHT + 2 * GRID;
const ORIGIN = { x: 0, y: 0 };

/** How much lower than its source a wire's target must stand, for the wire to be straight. */
const dropOf = ({ from, to }: SceneWire) => pointOf(from, "outputs", ORIGIN).y - pointOf(to, "inputs", ORIGIN).y;

/** Heights for blocks whose `lefts` are given: chains run straight, and flipped blocks lie under the rest. */
export function levelled(lefts: ReadonlyMap<SceneBlock, number>, wires: readonly SceneWire[]): Map<SceneBlock, Box> {
  const placed = new Map<SceneBlock, Box>();
  const leftOf = (block: SceneBlock) => lefts.get(block) ?? NaN;
  const isFlipped = ({ facing }: SceneBlock) => facing === "left";
  const lengthOf = ({ from, to }: SceneWire) =>
    (leftOf(to.block) - leftOf(from.block)) * (isFlipped(to.block) ? -1 : 1);
  const onward = wires
    .filter((wire) => isFlipped(wire.from.block) === isFlipped(wire.to.block) && lengthOf(wire) > 0)
    .sort((a, b) => lengthOf(a) - lengthOf(b));

  function place(block: SceneBlock, wanted: number): void {
    if (placed.has(block)) return;
    const box = { x: leftOf(block), y: wanted, width: block.width, height: block.height };
    const inColumn = [...placed.values()].filter(({ x, width }) => x < box.x + box.width && box.x < x + width);
    for (const { y, height } of inColumn.sort((a, b) => a.y - b.y))
      if (box.y < y + height + CLEARANCE && y < box.y + box.height + CLEARANCE) box.y = y + height + CLEARANCE;
    placed.set(block, box);
    for (const wire of onward) if (wire.from.block === block) place(wire.to.block, box.y + dropOf(wire));
    for (const wire of onward) if (wire.to.block === block) place(wire.from.block, box.y - dropOf(wire));
  }

  const order = [...lefts.keys()].sort((a, b) => Number(isFlipped(a)) - Number(isFlipped(b)) || leftOf(a) - leftOf(b));
  for (const block of order)
    place(block, Math.max(0, ...[...placed.values()].map(({ y, height }) => y + height + CLEARANCE)));
  return placed;
}
