import { type Outline, outlineInside } from "../../compile/outline";
import { type Block, type ModelDocument, own } from "../../model/document";
import { blockRef, changeDiagram, diagramAt, type Edit, inSequence, renameBlock } from "../../model/edits";
import { cornerOf, dissolveSubsystem, isPort, shifted } from "../../model/grouping";
import { ModelError } from "../../model/problem";
import { agreeOn, valueOf, withNeeds } from "./fragment";
import { inValue, renaming } from "./mentions";
import { idsTakenIn } from "./naming";
import { addNeeds, besideThoseOf, freeIds, freshParameterNames, renamedIn } from "./pasting";

/** Puts a subsystem's blocks in its place. Its parameters move out with them, and a definition stays for its other uses. */
export function ungrouping(model: ModelDocument, outline: Outline, id: string): { ids: string[]; edit: Edit } {
  const inside = outlineInside(model, outline, id);
  const block = outline.diagram.blocks?.find((candidate) => candidate.id === id);
  if (!inside || !block) {
    throw new ModelError({ cause: `"${id}" has no diagram inside it.`, cure: "Select a subsystem." });
  }
  if (block.params?.count !== undefined) {
    throw new ModelError({ cause: `"${id}" stands for numbered copies.`, cure: "Clear its Copies field first." });
  }
  if (inside.diagram.setup?.length) {
    throw new ModelError({
      cause: `"${id}" has a setup script, whose variables are its own.`,
      cure: "Make them parameters first, and remove the script.",
    });
  }

  const known = new Set(outline.scope.known());
  const locals = { ...inside.diagram.parameters, ...block.parameters };
  // One that only passes the outer value on is not needed.
  const passesOn = (name: string) =>
    valueOf(inside.scope, name) !== undefined && agreeOn(name, inside.scope, outline.scope);
  const kept = Object.keys(locals).filter((name) => !known.has(name) || !passesOn(name));
  const clashing = kept.filter((name) => known.has(name));
  const rename = renaming(freshParameterNames(clashing, model));
  const parameters = kept.map((name) => {
    const meansOuter = (used: string) => used === name || own(block.parameters, name) !== undefined;
    const value = inValue(locals[name], { parameter: (used) => (meansOuter(used) ? used : rename(used)) });
    return [rename(name), value] as const;
  });

  const { blocks = [], wires, select, notes } = inside.diagram;
  const needs = withNeeds(model, { blocks, wires, select, notes }, () => undefined);
  const [[left, top], [x, y]] = [cornerOf(blocks.filter((inner) => !isPort(inner))), cornerOf([block])];
  const contents = shifted(besideThoseOf(model, renamedIn(needs, { parameter: rename })), [x - left, y - top]);
  const freed = { blocks: blocks.filter((inner) => !isPort(inner)) };
  const ports = blocks.filter(isPort).map((port) => port.id);

  const inner = blockRef(outline.ref, id);
  const ownContents = inSequence(
    changeDiagram(inner, (diagram, draft) => {
      const { blocks, wires, select, notes } = contents;
      Object.assign(diagram, { blocks, wires, select, notes });
      delete (diagram as Block).params;
      addNeeds(draft, contents);
    }),
    changeDiagram(outline.ref, (diagram) => {
      if (parameters.length > 0) diagram.parameters = { ...diagram.parameters, ...Object.fromEntries(parameters) };
    }),
    ...freeIds(freed, [...idsTakenIn(outline), ...ports]).map(([old, name]) => renameBlock(inner, old, name)),
  );
  const members = diagramAt(ownContents(model), inner)?.blocks?.filter((member) => !isPort(member)) ?? [];
  return { ids: members.map((member) => member.id), edit: inSequence(ownContents, dissolveSubsystem(outline.ref, id)) };
}
