import { BLOCKS } from "../../blocks/registry";
import type { Outline, OutlinedBlock } from "../../compile/outline";
import { inSequence } from "../../model/edits";
import { newBlock } from "../document/actions";
import { applyEdit } from "../document/store";
import { canReplace, replacing } from "../editing/replacing";
import { SelectField } from "./selects";

/** For a placeholder: the blocks that could take its place. */
export function Replacement({ outline, outlined }: { outline: Outline; outlined: OutlinedBlock }) {
  const fitting = [...BLOCKS.values()]
    .filter((definition) => !definition.isUnlisted && canReplace(definition, outlined))
    .sort((a, b) => a.title.localeCompare(b.title));
  function replace(type: string): void {
    const definition = BLOCKS.get(type);
    if (!definition) return;
    const { id, edit } = newBlock(definition, outlined.block.position ?? [0, 0]);
    applyEdit(inSequence(edit, replacing(outline, outlined, definition, id)));
  }
  return (
    <SelectField
      label="Replace with"
      help="It keeps the name and the wires. A subsystem can hold several blocks."
      chosen=""
      options={[["", "Choose a block"], ...fitting.map(({ type, title }) => [type, title] as const)]}
      onChoose={replace}
    />
  );
}
