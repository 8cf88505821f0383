import { outlineAt } from "../../compile/outline";
import { type Json, type ModelDocument, own } from "../../model/document";
import { type Edit, setParam } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { isMatlabValue } from "../../model/matlab-values";
import type { Fix } from "../../model/problem";
import { applyEdit, useDocument } from "./store";

/** Undefined if the way there leads through an expression, which a click must not overwrite. */
function replaced(old: Json | undefined, at: readonly number[], value: Json): Json | undefined {
  if (isExpression(old) || isMatlabValue(old)) return undefined;
  if (at.length === 0) return value;
  const inner = Array.isArray(old) ? replaced(old[at[0]], at.slice(1), value) : undefined;
  return Array.isArray(old) && inner !== undefined ? old.with(at[0], inner) : undefined;
}

function editOf(model: ModelDocument, { address, param, at, value }: Fix["changes"][number]): Edit | undefined {
  const { ref, blocks } = outlineAt(model, address.slice(0, -1));
  const block = blocks.find((outlined) => outlined.block.id === address.at(-1))?.block;
  // A number in a definition would move every use of it to the same node.
  if (!block || (at && ref.definition !== undefined)) return undefined;
  const changed = replaced(own(block.params, param), at ?? [], value);
  return changed === undefined ? undefined : setParam(ref, block.id, param, changed);
}

/** The model with the cure, if all of it can be made. */
export function fixed(model: ModelDocument, { changes }: Pick<Fix, "changes">): ModelDocument | undefined {
  return changes.reduce<ModelDocument | undefined>((next, change) => next && editOf(next, change)?.(next), model);
}

export function applyFix(fix: Fix): void {
  const cured = fixed(useDocument.getState().model, fix);
  if (cured) applyEdit(() => cured);
}
