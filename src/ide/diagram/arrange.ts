import type { Outline } from "../../compile/outline";
import { resetRoutesOf, setFacings } from "../../model/arranging";
import { type Facing, FACINGS, type Position } from "../../model/document";
import { type Edit, inSequence, moveBlocks } from "../../model/edits";
import { type Box, boxAround, GRID, NAME_HEIGHT, noteBox, sizeOf, snap } from "../../shapes/geometry";
import { laidOut, MOST_LAYERED } from "./auto-layout";
import { levelled } from "./levelling";
import { sceneOf } from "./scene";

const CLEARANCE = NAME_HEIGHT + GRID;

/** Turns each block about its centre, by so many quarters clockwise. Two quarters flip it. */
export function turning(outline: Outline, ids: ReadonlySet<string>, quarters: number): Edit {
  const [facings, positions] = [new Map<string, Facing>(), new Map<string, Position>()];
  // Rounded towards zero, so that a full turn ends where it began.
  const half = (growth: number) => Math.trunc(growth / 2 / GRID) * GRID;
  for (const block of sceneOf(outline).blocks.filter(({ id }) => ids.has(id))) {
    const facing = FACINGS[(FACINGS.indexOf(block.facing) + quarters) % 4];
    const { width, height } = sizeOf(block.face, block, facing);
    facings.set(block.id, facing);
    positions.set(block.id, [block.x - half(width - block.width), block.y - half(height - block.height)]);
  }
  return inSequence(setFacings(outline.ref, facings), moveBlocks(outline.ref, positions));
}

function isNear(a: Box, b: Box): boolean {
  const [across, down] = [
    Math.max(a.x - b.x - b.width, b.x - a.x - a.width),
    Math.max(a.y - b.y - b.height, b.y - a.y - a.height),
  ];
  return across < GRID && down < CLEARANCE;
}

/** Lays out these blocks, or all if they are fewer than two: where they are, or as far below as keeps the rest clear. */
export function tidying(outline: Outline, ids: ReadonlySet<string>): Edit {
  const { blocks, wires } = sceneOf(outline);
  const chosen = new Map(blocks.filter(({ id }) => ids.size < 2 || ids.has(id)).map((block) => [block.id, block]));
  if (chosen.size === 0) return inSequence();
  const layout = laidOut(chosen, outline);
  const lefts = new Map([...chosen.values()].map((block) => [block, snap(layout.get(block.id)?.[0] ?? 0)]));
  const levels = chosen.size <= MOST_LAYERED ? levelled(lefts, wires) : undefined;
  const boxes = [...lefts].map(([block, x]) => {
    const { id, width, height } = block;
    return { id, x, y: levels?.get(block)?.y ?? snap(layout.get(id)?.[1] ?? 0), width, height };
  });
  const [old, laid] = [boxAround([...chosen.values()]), boxAround(boxes)];
  const area = { ...laid, x: old.x, y: old.y };
  const others = [...blocks.filter(({ id }) => !chosen.has(id)), ...(outline.diagram.notes ?? []).map(noteBox)];
  for (const other of others.sort((a, b) => a.y - b.y))
    if (isNear(area, other)) area.y = snap(other.y + other.height + CLEARANCE + GRID);
  const positions = new Map<string, Position>(
    boxes.map(({ id, x, y }) => [id, [x - laid.x + area.x, y - laid.y + area.y]]),
  );
  return inSequence(moveBlocks(outline.ref, positions), resetRoutesOf(outline.ref, chosen));
}
