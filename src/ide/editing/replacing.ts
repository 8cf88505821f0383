// A placeholder gives way to another block, which takes over its name, its place and its wires.
import type { BlockDefinition } from "../../blocks/define";
import type { Outline, OutlinedBlock } from "../../compile/outline";
import { suggestedParams } from "../../compile/read-params";
import { type Block, own, type Values } from "../../model/document";
import { changeDiagram, type Edit, inSequence, removeBlocks, renameBlock } from "../../model/edits";
import { wireEnd } from "../../model/wire-ends";
import { isShown } from "../../shapes/geometry";
import type { Side } from "./wiring";

const SIDES = ["inputs", "outputs"] as const;

const namesOf = (ports: OutlinedBlock["ports"], side: Side) => ports[side].filter(isShown).map(({ name }) => name);

/** The params that give a block as many ports as the placeholder has, where it counts or names them. */
function countsFor({ params }: BlockDefinition, { ports }: OutlinedBlock): Values {
  const values: Values = {};
  for (const side of SIDES) {
    const [param, names] = [own(params, side), namesOf(ports, side)];
    if (param?.kind === "number" && names.length > 0) values[side] = names.length;
    // The suggested formulas and code use the suggested names.
    if (param?.kind === "names" && Array.isArray(param.suggested))
      values[side] = [...param.suggested, ...names.slice(param.suggested.length)];
  }
  return values;
}

function portsFor(definition: BlockDefinition, old: OutlinedBlock): OutlinedBlock["ports"] {
  if (definition.type === "subsystem") return old.ports;
  return definition.ports({ ...suggestedParams(definition), ...countsFor(definition, old) });
}

/** Whether it has a port for each of the placeholder's. */
export function canReplace(definition: BlockDefinition, old: OutlinedBlock): boolean {
  const ports = portsFor(definition, old);
  return SIDES.every((side) => namesOf(ports, side).length >= old.ports[side].length);
}

function bordersFor({ ports }: OutlinedBlock): Pick<Block, "blocks" | "wires"> {
  const column = (side: Side, type: string, x: number) =>
    namesOf(ports, side).map((id, row): Block => ({ id, type, position: [x, 100 + 80 * row] }));
  return { blocks: [...column("inputs", "inport", 40), ...column("outputs", "outport", 400)], wires: [] };
}

/** `added` is the id of a new block of that definition, which is in the diagram by now. */
export function replacing({ ref }: Outline, old: OutlinedBlock, definition: BlockDefinition, added: string): Edit {
  const { id, facing, description } = old.block;
  const ports = portsFor(definition, old);
  const moved = (end: string, side: Side) => {
    const index = old.ports[side].findIndex(({ name }) => wireEnd(id, name) === end);
    return index < 0 ? end : wireEnd(added, namesOf(ports, side)[index]);
  };
  const takingOver = changeDiagram(ref, ({ blocks = [], wires = [] }) => {
    for (const wire of wires) [wire.from, wire.to] = [moved(wire.from, "outputs"), moved(wire.to, "inputs")];
    for (const block of blocks.filter((each) => each.id === added)) {
      const params = { ...block.params, ...countsFor(definition, old) };
      Object.assign(
        block,
        Object.keys(params).length > 0 && { params },
        facing && { facing },
        description && { description },
      );
      if (block.type === "subsystem") Object.assign(block, bordersFor(old));
    }
  });
  return inSequence(takingOver, removeBlocks(ref, new Set([id])), renameBlock(ref, added, id));
}
