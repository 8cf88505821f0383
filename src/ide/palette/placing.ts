import { type Outline, outlineAt } from "../../compile/outline";
import type { ModelDocument, Position } from "../../model/document";
import { changeDiagram, type Edit } from "../../model/edits";
import type { Box } from "../../model/grouping";
import { type Size, snap } from "../../shapes/geometry";
import { sceneOf } from "../diagram/scene";

export const CLEARANCE = 50;
/** Room for a name. */
const LEAST_GAP = 30;
const STRIDE = 20;

function overlap(a: Box, b: Box, gap: number): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

export function boundsOf(boxes: readonly Box[]): Box {
  const least = (measure: (box: Box) => number) => boxes.reduce((low, box) => Math.min(low, measure(box)), Infinity);
  const [x, y] = [least((box) => box.x), least((box) => box.y)];
  return { x, y, width: -least((box) => -box.x - box.width) - x, height: -least((box) => -box.y - box.height) - y };
}

export function sizeOfFragment(fragment: ModelDocument): Size {
  const { width, height } = boundsOf(sceneOf(outlineAt(fragment, [])).blocks);
  return { width, height };
}

/** The first place clear of other blocks: along the middle of the view from its left, then row by row below that. */
export function freePlace({ width, height }: Size, outline: Outline, view: Box): Position {
  const { blocks } = sceneOf(outline);
  const left = snap(view.x + CLEARANCE);
  for (let y = snap(view.y + view.height / 3 - height / 2); ; y += STRIDE) {
    const inRow = blocks.filter((block) => overlap(block, { x: block.x, y, width, height }, CLEARANCE));
    for (let x = left; x === left || x + width < view.x + view.width; x += STRIDE) {
      if (!inRow.some((block) => overlap(block, { x, y, width, height }, CLEARANCE))) return [x, y];
    }
  }
}

/** This place, or the first below it that is clear of other blocks. */
export function placeNear({ width, height }: Size, outline: Outline, [x, top]: Position, gap = LEAST_GAP): Position {
  const { blocks } = sceneOf(outline);
  let y = top;
  while (blocks.some((block) => overlap(block, { x, y, width, height }, gap))) y += STRIDE;
  return [x, y];
}

/** If these blocks lie over others, moves aside all that is to their right, and then all that is below them. */
export function roomFor(outline: Outline, ids: ReadonlySet<string>): Edit {
  const { blocks } = sceneOf(outline);
  const newcomers = blocks.filter(({ id }) => ids.has(id));
  const others = blocks.filter(({ id }) => !ids.has(id));
  const box = boundsOf(newcomers);
  const moved = new Set<string>();
  const isInTheWay = (other: Box) => newcomers.some((block) => overlap(block, other, LEAST_GAP / 3));
  for (const [axis, extent] of [
    ["x", "width"],
    ["y", "height"],
  ] as const) {
    const beyond = others.filter((other) => other[axis] > box[axis] - (axis === "y" ? other.height + LEAST_GAP : 0));
    const nearest = Math.min(...beyond.filter(isInTheWay).map((other) => other[axis]));
    for (const other of beyond.filter((candidate) => candidate[axis] >= nearest)) {
      other[axis] += snap(box[axis] + box[extent] + CLEARANCE - nearest);
      moved.add(other.id);
    }
  }
  const places = new Map(others.map(({ id, x, y }): [string, Position] => [id, [x, y]]));
  return changeDiagram(outline.ref, (diagram) => {
    for (const block of diagram.blocks ?? []) if (moved.has(block.id)) block.position = places.get(block.id);
  });
}
