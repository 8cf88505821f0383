import type { BlockDefinition } from "../../blocks/define";
import { freeNumberOf } from "../../compile/networks";
import type { OutlinedBlock } from "../../compile/outline";
import type { Block, Position, Values } from "../../model/document";
import {
  addBlock,
  addWire,
  type Edit,
  freeName,
  inSequence,
  moveBlocks,
  removeBlocks,
  removeWires,
  setFile,
} from "../../model/edits";
import { wireEnd } from "../../model/wire-ends";
import { GRID, snap } from "../diagram/geometry";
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

/** Its own id, and those of its copies. */
function idsTakenBy({ block: { id }, params: { count } }: OutlinedBlock): string[] {
  return [id, ...Array.from({ length: Number(count ?? 0) }, (_, index) => `${id}${index + 1}`)];
}

/** Adds a block with its suggested params, and a file of its own for any code. `given` replaces those params. */
export function insertBlock(
  definition: BlockDefinition,
  position: Position,
  given?: { id: string; params: Values },
): void {
  const { model, outline } = useDocument.getState();
  const { type, idStem = type } = definition;
  const id = freeName(given?.id ?? idStem, outline.blocks.flatMap(idsTakenBy));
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
  applyEdit(
    inSequence(addBlock(outline.ref, block), ...newFiles, ...(home ? [joining([...outline.address, id], home)] : [])),
  );
  select([id]);
}

type End = { id: string; port: string };

/** A signal input has one source, so there the new wire replaces the old. */
export function connect(from: End, to: End): void {
  const { ref, blocks } = useDocument.getState().outline;
  const portsOf = ({ id }: End) => blocks.find(({ block }) => block.id === id)?.ports;
  const source = portsOf(from)?.outputs.find(({ name }) => name === from.port)?.kind;
  const target = portsOf(to)?.inputs.find(({ name }) => name === to.port)?.kind;
  const takesMany = target === "event" || (target === "border" && source === "event");
  const wire = { from: wireEnd(from.id, from.port), to: wireEnd(to.id, to.port) };
  const replaced = removeWires(ref, (old) => !takesMany && old.to === wire.to && old.from !== wire.from);
  applyEdit(inSequence(replaced, addWire(ref, wire)));
  select();
}

export function deleteSelection(): void {
  const { outline, selection } = useDocument.getState();
  const isSelected = (_: unknown, index: number) => selection.wires.has(index);
  applyEdit(inSequence(removeWires(outline.ref, isSelected), removeBlocks(outline.ref, selection.blocks)));
  select();
}

export function nudgeSelection(across: number, down: number): void {
  const { outline, selection } = useDocument.getState();
  const positions = new Map<string, Position>();
  for (const { block } of outline.blocks) {
    const [x, y] = block.position ?? [0, 0];
    if (selection.blocks.has(block.id)) positions.set(block.id, [snap(x) + across * GRID, snap(y) + down * GRID]);
  }
  applyEdit(moveBlocks(outline.ref, positions), {
    isCosmetic: true,
    gesture: `nudging ${[...selection.blocks].join()}`,
  });
}

export function selectAll(): void {
  select(useDocument.getState().outline.blocks.map(({ block }) => block.id));
}
