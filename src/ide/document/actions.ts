import type { BlockDefinition } from "../../blocks/define";
import { freeNumberOf } from "../../compile/networks";
import { outlineAt } from "../../compile/outline";
import { moveWithWires } from "../../model/arranging";
import type { Block, Position, Values } from "../../model/document";
import { addBlock, type Edit, freeName, inSequence, removeBlocks, removeWires, setFile } from "../../model/edits";
import { GRID, snap } from "../../shapes/geometry";
import { deleteNote, shiftNote } from "../diagram/note-actions";
import { idsTakenIn } from "../editing/naming";
import { connecting, type End, healing } from "../editing/wiring";
import { useAnalysis } from "./analysis";
import { canJoin, joining, networksIn } from "./joining";
import { applyEdit, select, useDocument } from "./store";

/** A new subsystem passes a signal through, so that it can be wired at once. */
const NEW_SUBSYSTEM: Pick<Block, "blocks" | "wires"> = {
  blocks: [
    { id: "in", type: "inport", position: [40, 100] },
    { id: "out", type: "outport", position: [400, 100] },
  ],
  wires: [{ from: "in.out", to: "out.in" }],
};

/** Adds a block with its suggested params, and a file of its own for any code. `given` replaces those params. */
export function newBlock(
  definition: BlockDefinition,
  position: Position,
  given?: { id: string; params: Values },
): { id: string; edit: Edit } {
  const { model, outline } = useDocument.getState();
  const { type, idStem = type } = definition;
  const id = freeName(given?.id ?? idStem, idsTakenIn(outline));
  const params: Values = { ...given?.params };
  const newFiles: Edit[] = [];
  for (const [name, { kind, suggested, template, isExtra }] of Object.entries(given ? {} : definition.params)) {
    if (isExtra) continue;
    if (template !== undefined) {
      const file = freeName(id, Object.keys(model.files ?? {}), kind === "data" ? ".csv" : ".ts");
      params[name] = file;
      newFiles.push(setFile(file, template));
    } else if (suggested !== undefined) params[name] = suggested;
  }
  const { netlist } = useAnalysis.getState();
  if (definition.network && netlist) params.number = freeNumberOf(netlist);
  const block: Block = {
    id,
    type,
    ...(Object.keys(params).length > 0 && { params }),
    position,
    ...(type === "subsystem" && !given && NEW_SUBSYSTEM),
  };
  // A block that cannot do without a network starts on the first.
  const home =
    "network" in definition.params
      ? networksIn(netlist, outline).find((network) => canJoin({ definition }, network))
      : undefined;
  const seating = home ? [joining([...outline.address, id], home)] : [];
  return { id, edit: inSequence(addBlock(outline.ref, block), ...newFiles, ...seating) };
}

export function connect(from: End, to: End): void {
  applyEdit(connecting(useDocument.getState().outline, from, to));
  select();
}

export function deleteSelection(): void {
  const { outline, selection } = useDocument.getState();
  if (selection.note !== undefined) return deleteNote(selection.note);
  const isSelected = (_: unknown, index: number) => selection.wires.has(index);
  applyEdit(inSequence(removeWires(outline.ref, isSelected), removeBlocks(outline.ref, selection.blocks)));
  select();
}

export function deleteAndHeal(): void {
  const { outline, selection } = useDocument.getState();
  const heal =
    (id: string): Edit =>
    (model) =>
      healing(outlineAt(model, outline.address), id)(model);
  const wires = removeWires(outline.ref, (_, index) => selection.wires.has(index));
  applyEdit(inSequence(wires, ...[...selection.blocks].map(heal)));
  select();
}

export function nudgeSelection(across: number, down: number): void {
  const { outline, selection } = useDocument.getState();
  const { note } = selection;
  if (note !== undefined) return shiftNote(note, across * GRID, down * GRID, `nudging note ${note}`);
  const positions = new Map<string, Position>();
  for (const { block } of outline.blocks) {
    const [x, y] = block.position ?? [0, 0];
    if (selection.blocks.has(block.id)) positions.set(block.id, [snap(x) + across * GRID, snap(y) + down * GRID]);
  }
  applyEdit(moveWithWires(outline.ref, positions), {
    isCosmetic: true,
    gesture: `nudging ${[...selection.blocks].join()}`,
  });
}

export function selectAll(): void {
  select(useDocument.getState().outline.blocks.map(({ block }) => block.id));
}
