import type { Outline } from "../../compile/outline";
import type { Wire } from "../../model/document";
import { addWire, type Edit, idsOf, inSequence, removeBlocks, removeWires } from "../../model/edits";
import { resolveWireEnd, wireEnd } from "../../model/wire-ends";

export interface End {
  id: string;
  port: string;
}

export type Side = "inputs" | "outputs";

/** An end of a wire that is being drawn, and whether it is at an input or an output. */
export interface HeldEnd extends End {
  side: Side;
}

export const opposite = (side: Side): Side => (side === "inputs" ? "outputs" : "inputs");

function portsOf({ blocks }: Outline, id: string, side: Side) {
  return blocks.find(({ block }) => block.id === id)?.ports[side] ?? [];
}

function kindOf(outline: Outline, { id, port }: End, side: Side): string | undefined {
  return portsOf(outline, id, side).find(({ name }) => name === port)?.kind;
}

export function isWired({ diagram }: Outline, { id, port }: End, side: Side): boolean {
  return diagram.wires?.some((wire) => wire[side === "inputs" ? "to" : "from"] === wireEnd(id, port)) === true;
}

/** A signal input has one source, so there the new wire replaces the old. */
export function connecting(outline: Outline, from: End, to: End): Edit {
  const [source, target] = [kindOf(outline, from, "outputs"), kindOf(outline, to, "inputs")];
  const takesMany = target === "event" || (target === "border" && source === "event");
  const wire = { from: wireEnd(from.id, from.port), to: wireEnd(to.id, to.port) };
  const replaced = removeWires(outline.ref, (old) => !takesMany && old.to === wire.to && old.from !== wire.from);
  return inSequence(replaced, addWire(outline.ref, wire));
}

export function endsOf(outline: Outline, id: string, side: Side): End[] {
  return portsOf(outline, id, side).flatMap(({ name, isHidden }) => (isHidden ? [] : [{ id, port: name }]));
}

/** A block's first free port. If all are taken: its first output, or its only input. */
export function firstFree(outline: Outline, id: string, side: Side): End | undefined {
  const ends = endsOf(outline, id, side);
  const free = ends.find((end) => !isWired(outline, end, side));
  return free ?? (side === "outputs" || ends.length === 1 ? ends.at(0) : undefined);
}

/** Wires a held end to a port of the other side. */
export function completing(outline: Outline, held: HeldEnd, other: End): Edit {
  return held.side === "outputs" ? connecting(outline, held, other) : connecting(outline, other, held);
}

/** Leads a wire through a block, if that has an input, an output and no wires yet. */
export function splicing(outline: Outline, id: string, index: number): Edit | undefined {
  const { ref, diagram } = outline;
  const wire = diagram.wires?.at(index);
  const [input, output] = [firstFree(outline, id, "inputs"), firstFree(outline, id, "outputs")];
  if (!wire || !input || !output || wiresAt(outline, id, "from").length + wiresAt(outline, id, "to").length > 0) return;
  return inSequence(
    removeWires(ref, (_, place) => place === index),
    addWire(ref, { from: wire.from, to: wireEnd(id, input.port) }),
    addWire(ref, { from: wireEnd(id, output.port), to: wire.to }),
  );
}

function wiresAt({ diagram }: Outline, id: string, side: "from" | "to"): Wire[] {
  const ids = idsOf(diagram);
  return diagram.wires?.filter((wire) => resolveWireEnd(wire[side], ids)?.id === id) ?? [];
}

/** Removes a block, and joins what fed its first wired input to all that its first wired output fed. */
export function healing(outline: Outline, id: string): Edit {
  const [entering, leaving] = [wiresAt(outline, id, "to"), wiresAt(outline, id, "from")];
  const [input, output] = (["inputs", "outputs"] as const).map((side) => {
    const end = endsOf(outline, id, side).find((candidate) => isWired(outline, candidate, side));
    return end && wireEnd(id, end.port);
  });
  const bridges = entering
    .filter(({ to }) => to === input)
    .flatMap(({ from }) => leaving.filter((wire) => wire.from === output).map(({ to }) => ({ from, to })));
  return inSequence(...bridges.map((wire) => addWire(outline.ref, wire)), removeBlocks(outline.ref, new Set([id])));
}
