import type * as Dagre from "@dagrejs/dagre";
import type { Outline } from "../../compile/outline";
import type { Position } from "../../model/document";
import { resolveWireEnd } from "../../model/wire-ends";
import { faceOf, type Size, sizeOf, snap } from "../../shapes/geometry";

/** Beyond this a layered layout takes seconds, so the blocks go in rows. */
export const MOST_LAYERED = 200;
const GAP = 60;

let dagre: typeof Dagre | undefined;

/** Fetches the layered layout, which most visits never need. Until it has come, blocks go in rows. */
export async function loadLayout(): Promise<void> {
  dagre ??= await import("@dagrejs/dagre");
}

function inLayers(
  { graphlib, layout }: typeof Dagre,
  sizes: Map<string, Size>,
  { diagram }: Outline,
): Map<string, Position> {
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", ranksep: GAP, nodesep: GAP - 10 });
  // Dagre keeps nodes in plain objects, where an id such as "constructor" would not be safe.
  const keys = new Map([...sizes.keys()].map((id, index) => [id, String(index)]));
  const boxes = new Map([...sizes].map(([id, { width, height }]) => [id, { width, height, x: 0, y: 0 }]));
  for (const [id, box] of boxes) graph.setNode(keys.get(id) ?? "", box);
  const flipped = new Set(diagram.blocks?.filter(({ facing }) => facing === "left").map(({ id }) => keys.get(id)));
  for (const wire of diagram.wires ?? []) {
    const [from, to] = [wire.from, wire.to].map((end) => keys.get(resolveWireEnd(end, keys)?.id ?? ""));
    if (from === undefined || to === undefined || from === to) continue;
    // A flipped block lies on the way back, so its wires run from right to left.
    if (flipped.has(from) || flipped.has(to)) graph.setEdge(to, from, {});
    else graph.setEdge(from, to, {});
  }
  layout(graph);
  return new Map([...boxes].map(([id, { x, y, width, height }]) => [id, [x - width / 2, y - height / 2]]));
}

function inRows(sizes: Map<string, Size>): Map<string, Position> {
  const columns = Math.ceil(Math.sqrt(sizes.size));
  const largest = (side: keyof Size) => [...sizes.values()].reduce((most, size) => Math.max(most, size[side]), 0);
  const [width, height] = [largest("width") + GAP, largest("height") + GAP];
  return new Map(
    [...sizes.keys()].map((id, index) => [id, [(index % columns) * width, Math.floor(index / columns) * height]]),
  );
}

/** Positions for blocks of these sizes, from the origin, with signals running from left to right. */
export function laidOut(sizes: Map<string, Size>, outline: Outline): Map<string, Position> {
  return dagre && sizes.size <= MOST_LAYERED ? inLayers(dagre, sizes, outline) : inRows(sizes);
}

/** Places the blocks that have no position, below those that have. */
export function missingPositions(outline: Outline): Map<string, Position> {
  const sizes = new Map<string, Size>();
  let top = 0;
  for (const outlined of outline.blocks) {
    const { id, position, facing } = outlined.block;
    const size = sizeOf(faceOf(outlined), outlined.ports, facing);
    if (position) top = Math.max(top, position[1] + size.height + GAP);
    else sizes.set(id, size);
  }
  if (sizes.size === 0) return new Map();
  const positions = laidOut(sizes, outline);
  return new Map([...positions].map(([id, [x, y]]) => [id, [snap(x), snap(y + top)]]));
}
