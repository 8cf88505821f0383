import type { Diagram, Facing, Note, Position, Wire } from "./document";
import { changeDiagram, type DiagramRef, type Edit, inSequence, moveBlocks } from "./edits";
import { resolveWireEnd } from "./wire-ends";

// Edits that change how a diagram looks, and never what it computes.

/** Each wire that has corners of the user's, with the ids of the blocks at its ends. */
function bentWires({ blocks = [], wires = [] }: Diagram): { wire: Wire; ends: string[] }[] {
  const ids = new Set(blocks.map(({ id }) => id));
  return wires
    .filter(({ via }) => via)
    .map((wire) => ({ wire, ends: [wire.from, wire.to].map((end) => resolveWireEnd(end, ids)?.id ?? "") }));
}

/** A wire whose two blocks move alike takes its corners along. Any other keeps them, and stretches. */
export function moveWithWires(ref: DiagramRef, positions: ReadonlyMap<string, Position>): Edit {
  const carryCorners = changeDiagram(ref, (diagram) => {
    const shifts = new Map<string, Position>();
    for (const { id, position: [x, y] = [0, 0] } of diagram.blocks ?? []) {
      const goal = positions.get(id);
      if (goal) shifts.set(id, [goal[0] - x, goal[1] - y]);
    }
    for (const { wire, ends } of bentWires(diagram)) {
      const [a, b] = ends.map((id) => shifts.get(id));
      if (a && b && a[0] === b[0] && a[1] === b[1]) wire.via = wire.via?.map(([x, y]) => [x + a[0], y + a[1]]);
    }
  });
  return inSequence(carryCorners, moveBlocks(ref, positions));
}

/** Lets the wires of these blocks find their own way again. */
export function resetRoutesOf(ref: DiagramRef, ids: { has(id: string): boolean }): Edit {
  return changeDiagram(ref, (diagram) => {
    for (const { wire, ends } of bentWires(diagram)) if (ends.some((id) => ids.has(id))) delete wire.via;
  });
}

/** With no corners, the wire finds its own way. */
export function setCorners(ref: DiagramRef, index: number, corners: Position[]): Edit {
  return changeDiagram(ref, ({ wires }) => {
    const wire = wires?.[index];
    if (wire && corners.length > 0) wire.via = corners;
    else delete wire?.via;
  });
}

/** Their ports move to other sides, so their wires' corners are given up. */
export function setFacings(ref: DiagramRef, facings: ReadonlyMap<string, Facing>): Edit {
  const turn = changeDiagram(ref, ({ blocks = [] }) => {
    for (const block of blocks) {
      const facing = facings.get(block.id);
      if (facing === "right") delete block.facing;
      else if (facing) block.facing = facing;
    }
  });
  return inSequence(turn, resetRoutesOf(ref, facings));
}

export function addNote(ref: DiagramRef, note: Note): Edit {
  return changeDiagram(ref, (diagram) => (diagram.notes ??= []).push(note));
}

export function changeNote(ref: DiagramRef, index: number, change: Partial<Note>): Edit {
  return changeDiagram(ref, ({ notes }) => notes?.[index] && Object.assign(notes[index], change));
}

export function removeNote(ref: DiagramRef, index: number): Edit {
  return changeDiagram(ref, (diagram) => {
    diagram.notes?.splice(index, 1);
    if (diagram.notes?.length === 0) delete diagram.notes;
  });
}
