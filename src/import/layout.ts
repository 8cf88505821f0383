// Tickloom's faces have sizes of their own, so the author's layout is stretched until they fit.
import { type Outline, outlineAt, outlineInside } from "../compile/outline";
import {
  type Box,
  faceOf,
  isShown,
  NAME_HEIGHT,
  noteBox,
  portPlace,
  sizeOf,
  snap,
  textWidth,
} from "../shapes/geometry";
import type { Diagram, ModelDocument, Position } from "../model/document";
import { resolveWireEnd, wireEnd } from "../model/wire-ends";
import type { Side } from "./links";

const STRETCH = 1.2;
const GAP = { x: 30, y: 10 };
/** A wire with a step up to this is made straight. */
const LARGEST_STEP = 40;
/** The work grows with the square of the number of blocks. Beyond this, they are only spread out. */
const MOST_FITTED = 1000;

/** A block or a note, by its centre. */
interface Item extends Box {
  /** The room that it takes across, with its name. */
  span: number;
  footer: number;
  /** How far below its centre a port lies, for a block whose ports are on its sides. */
  portHeight?(side: Side, name: string): number | undefined;
  place(position: Position): void;
}

/** How much further apart two must be, along either axis. They are clear of each other if one is 0 or less. */
function overlapOf(a: Item, b: Item): { x: number; y: number } {
  const upper = a.y < b.y ? a : b;
  const across = Math.max((a.width + b.width) / 2 + GAP.x, (a.span + b.span) / 2 + GAP.y);
  return { x: across - Math.abs(a.x - b.x), y: (a.height + b.height) / 2 + upper.footer + GAP.y - Math.abs(a.y - b.y) };
}

/** Opens a gap across the whole diagram wherever two are too near, so that rows stay rows and columns columns. */
function spread(items: readonly Item[]): void {
  for (const [index, a] of items.entries()) {
    for (const b of items.slice(0, index)) {
      const overlap = overlapOf(a, b);
      if (overlap.x <= 0 || overlap.y <= 0) continue;
      const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      const axis = across / (across + overlap.x) > down / (down + overlap.y) ? "x" : "y";
      const border = Math.max(a[axis], b[axis]);
      const stays = a[axis] < border ? a : b;
      for (const item of items) if (item[axis] >= border && item !== stays) item[axis] += overlap[axis];
    }
  }
}

/** Moves blocks up or down a little, outwards from the tallest, where that makes a wire straight. */
function straighten(items: readonly Item[], byId: Map<string, Item>, { wires = [] }: Diagram): void {
  const joints = new Map<Item, { other: Item; offset: number }[]>(items.map((item) => [item, []]));
  for (const wire of wires) {
    const [from, to] = [resolveWireEnd(wire.from, byId), resolveWireEnd(wire.to, byId)];
    const [source, target] = [from && byId.get(from.id), to && byId.get(to.id)];
    const [start, end] = [
      from && source?.portHeight?.("outputs", from.port),
      to && target?.portHeight?.("inputs", to.port),
    ];
    if (!source || !target || start === undefined || end === undefined) continue;
    joints.get(source)?.push({ other: target, offset: start - end });
    joints.get(target)?.push({ other: source, offset: end - start });
  }
  const settled = new Set<Item>();
  for (const anchor of [...items].sort((a, b) => b.height - a.height)) {
    const chain = settled.has(anchor) ? [] : [anchor];
    settled.add(anchor);
    for (const item of chain) {
      for (const { other, offset } of joints.get(item) ?? []) {
        const moved = { ...other, y: item.y + offset };
        const hits = (third: Item) => third !== other && Math.min(...Object.values(overlapOf(moved, third))) > GAP.y;
        if (settled.has(other) || Math.abs(moved.y - other.y) > LARGEST_STEP || items.some(hits)) continue;
        other.y = moved.y;
        settled.add(other);
        chain.push(other);
      }
    }
  }
}

function blockItems({ blocks, diagram: { wires = [] } }: Outline): Map<string, Item> {
  const items = new Map<string, Item>();
  const wired = { inputs: new Set(wires.map(({ to }) => to)), outputs: new Set(wires.map(({ from }) => from)) };
  for (const outlined of blocks) {
    const { block } = outlined;
    if (!block.position) continue;
    // A wire brings a hidden port into sight.
    const shown = (side: Side) =>
      outlined.ports[side]
        .filter((port) => isShown(port) || wired[side].has(wireEnd(block.id, port.name)))
        .map(({ name }) => ({ name }));
    const ports = { inputs: shown("inputs"), outputs: shown("outputs") };
    const {
      position: [x, y],
      facing = "right",
    } = block;
    const face = faceOf(outlined);
    const size = sizeOf(face, ports, facing);
    const shape = { ...size, ...ports, face, facing };
    items.set(block.id, {
      x,
      y,
      ...size,
      span: Math.max(size.width, 0.9 * textWidth(block.id)),
      footer: NAME_HEIGHT,
      portHeight(side, name) {
        const index = shape[side].findIndex((port) => port.name === name);
        return index < 0 || facing === "up" || facing === "down"
          ? undefined
          : portPlace(shape, side, index).y - size.height / 2;
      },
      place: (position) => void (block.position = position),
    });
  }
  return items;
}

function arrange(model: ModelDocument, outline: Outline): void {
  const byId = blockItems(outline);
  const notes = (outline.diagram.notes ?? []).map((note): Item => {
    const { x, y, width, height } = noteBox(note);
    const place = (position: Position) => void (note.position = position);
    return { x: x + width / 2 / STRETCH, y: y + height / 2 / STRETCH, width, height, span: width, footer: 0, place };
  });
  const items = [...byId.values(), ...notes];
  const stretch = items.length > MOST_FITTED ? 2 : STRETCH;
  for (const item of items) [item.x, item.y] = [stretch * item.x, stretch * item.y];
  if (items.length <= MOST_FITTED) spread(items);
  for (const item of items) item.y = snap(item.y - item.height / 2) + item.height / 2;
  if (items.length <= MOST_FITTED) straighten(items, byId, outline.diagram);
  for (const item of items) item.place([snap(item.x - item.width / 2), snap(item.y - item.height / 2)]);

  for (const { block } of outline.blocks) {
    const inside = block.type === "subsystem" && outlineInside(model, outline, block.id);
    if (inside) arrange(model, inside);
  }
}

/** From a model whose positions are the centres of Simulink's blocks. */
export function laidOut(converted: ModelDocument): ModelDocument {
  const model = structuredClone(converted);
  for (const diagram of [model, ...Object.values(model.definitions ?? {})]) {
    const alone = { format: model.format, ...diagram };
    arrange(alone, outlineAt(alone, []));
  }
  return model;
}
