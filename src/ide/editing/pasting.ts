import type { Outline } from "../../compile/outline";
import { type Diagram, type ModelDocument, own, type Position } from "../../model/document";
import { changeDiagram, type Edit, freeName, idsOf, renameBlock } from "../../model/edits";
import { withImportsRenamed } from "../../model/file-imports";
import { heldFileName } from "../../model/file-names";
import { cornerOf, shifted } from "../../model/grouping";
import { inlineJson } from "../../model/write";
import { agreeOn, type Fragment, scopeWith, valueOf } from "./fragment";
import { inCode, inDiagram, mapKeys, mapValues, type Renames, renaming } from "./mentions";
import { idsTakenIn } from "./naming";
import { renumbered } from "./renumbering";

/** Every numbered copy has its own, whatever is around it. */
const GIVEN_TO_COPIES = ["index", "count"];

/** New names for parameters: ones that nothing in these models mentions. */
export function freshParameterNames(names: readonly string[], ...models: ModelDocument[]): Map<string, string> {
  const taken = new Set(names.length > 0 ? JSON.stringify(models).match(/[\p{L}_][\p{L}\d_]*/gu) : []);
  return new Map(
    names.map((name) => {
      const fresh = freeName(name, [name, ...taken]);
      taken.add(fresh);
      return [name, fresh];
    }),
  );
}

export function renamedIn(fragment: Fragment, renames: Renames): Fragment {
  const { definitions = {}, files = {} } = fragment;
  return {
    ...inDiagram(fragment, renames),
    definitions: mapValues(definitions, (definition) => inDiagram(definition, renames)),
    files: mapValues(files, (text) => inCode(text, renames)),
  };
}

/** Gives other names to the files and definitions that the model has with other contents. Equal ones are shared. */
export function besideThoseOf(model: ModelDocument, fragment: Fragment): Fragment {
  const [files, definitions] = [new Map<string, string>(), new Map<string, string>()];
  const held = fragment.files ?? {};
  const file = (name: string) => files.get(heldFileName(held, name) ?? name) ?? name;
  // A new name changes whatever mentions it, which may then differ from the model's in its turn.
  for (;;) {
    const imports = mapValues(held, (_, name) => withImportsRenamed(held, name, files));
    const next = renamedIn({ ...fragment, files: imports }, { file, definition: renaming(definitions) });
    const count = files.size + definitions.size;
    for (const [name, text] of Object.entries(next.files ?? {})) {
      const rival = heldFileName(model.files, name);
      if (files.has(name) || rival === undefined || own(model.files, rival) === text) continue;
      const ending = /(\.[^./]*)?$/.exec(name)?.[0] ?? "";
      const taken = [...Object.keys({ ...model.files, ...held }), rival, name, ...files.values()];
      files.set(name, freeName(name.slice(0, name.length - ending.length), taken, ending));
    }
    for (const [name, definition] of Object.entries(next.definitions ?? {})) {
      const rival = own(model.definitions, name);
      if (definitions.has(name) || !rival || meaningOf(rival) === meaningOf(definition)) continue;
      const taken = [...Object.keys({ ...model.definitions, ...next.definitions }), ...definitions.values()];
      definitions.set(name, freeName(name, taken));
    }
    if (files.size + definitions.size > count) continue;
    return {
      ...next,
      files: mapKeys(next.files ?? {}, renaming(files)),
      definitions: mapKeys(next.definitions ?? {}, renaming(definitions)),
    };
  }
}

/** A diagram without its layout, which merely looking into it can fill in. */
function meaningOf({ blocks = [], wires = [], parameters = {}, select = [] }: Diagram): string {
  const parts = blocks.map((block) => [block.id, block.type, block.params ?? {}, meaningOf(block)]);
  return inlineJson([parts, wires.map(({ from, to }) => [from, to]), parameters, select]);
}

/** Adds the fragment's files and definitions to a draft. */
export function addNeeds(model: ModelDocument, { files = {}, definitions = {} }: Fragment): void {
  const newFiles = Object.entries(files).filter(([name]) => heldFileName(model.files, name) === undefined);
  const newDefinitions = Object.entries(definitions).filter(([name]) => !own(model.definitions, name));
  if (newFiles.length > 0) model.files = { ...model.files, ...Object.fromEntries(newFiles) };
  if (newDefinitions.length > 0) model.definitions = { ...model.definitions, ...Object.fromEntries(newDefinitions) };
}

/** The new id for each of a diagram's that is taken. A copy of "gain2" is "gain3". */
export function freeIds(diagram: Diagram, taken: readonly string[]): [old: string, id: string][] {
  const [outer, used] = [new Set(taken), new Set([...taken, ...idsOf(diagram)])];
  return [...idsOf(diagram)]
    .filter((old) => outer.has(old))
    .map((old) => {
      const stem = old.replace(/(?<=\D)\d+$/, "");
      const id = freeName(stem, [stem, ...used]);
      used.add(id);
      return [old, id];
    });
}

/** Adds a fragment to a diagram, with its top left corner at `corner`. */
export function pasting(
  model: ModelDocument,
  outline: Outline,
  fragment: Fragment,
  [x, y]: Position,
): { ids: string[]; edit: Edit } {
  const { scope, ref } = outline;
  const known = new Set(scope.known());
  const brought = scopeWith(model, fragment.parameters);
  const clashing = Object.keys(fragment.parameters ?? {}).filter(
    (name) => known.has(name) && !GIVEN_TO_COPIES.includes(name) && !agreeOn(name, brought, scope),
  );
  let pasted = renamedIn(fragment, { parameter: renaming(freshParameterNames(clashing, model, fragment)) });
  for (const [old, id] of freeIds(pasted, idsTakenIn(outline))) pasted = renameBlock({ ids: [] }, old, id)(pasted);
  const [left, top] = cornerOf(pasted.blocks ?? []);
  pasted = besideThoseOf(model, shifted(pasted, [x - left, y - top]));

  const { wires = [], select = [], parameters = {} } = pasted;
  // New parameters become the model's. An expression there could not use a subsystem's own, so then values are taken.
  const [outermost, values] = [scopeWith(model, model.parameters), scopeWith(model, parameters)];
  const usesInner = Object.keys(parameters).some((name) => !agreeOn(name, outermost, scope));
  const newParameters = Object.entries(parameters)
    .filter(([name]) => !known.has(name))
    .map(([name, source]) => [name, usesInner ? (valueOf(values, name) ?? source) : source] as const);
  const adding = ({ blocks = [] }: Fragment) =>
    changeDiagram(ref, (diagram, draft) => {
      diagram.blocks = [...(diagram.blocks ?? []), ...blocks];
      if (wires.length > 0) diagram.wires = [...(diagram.wires ?? []), ...wires];
      if (select.length > 0) diagram.select = [...(diagram.select ?? []), ...select];
      if (newParameters.length > 0) draft.parameters = { ...draft.parameters, ...Object.fromEntries(newParameters) };
      addNeeds(draft, pasted);
    });
  return { ids: [...idsOf(pasted)], edit: adding(renumbered(pasted, adding(pasted)(model), outline.path)) };
}
