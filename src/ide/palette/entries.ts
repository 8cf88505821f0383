import { useMemo } from "react";
import type { BlockDefinition } from "../../blocks/define";
import { BLOCKS } from "../../blocks/registry";
import { outlineAt } from "../../compile/outline";
import { suggestedParams } from "../../compile/read-params";
import type { Json, ModelDocument, Position, Values } from "../../model/document";
import { type Edit, inSequence, moveBlocks, setParam } from "../../model/edits";
import { type Point, snap } from "../../shapes/geometry";
import { pointOf, type SceneBlock, sceneOf } from "../diagram/scene";
import { newBlock } from "../document/actions";
import { applyEdit, select, useDocument } from "../document/store";
import { reveal, visibleBox } from "../editing/canvas";
import { splicedWhereDropped } from "../editing/dropping";
import type { Fragment } from "../editing/fragment";
import { pasting } from "../editing/pasting";
import { completing, firstFree, type HeldEnd, opposite, type Side } from "../editing/wiring";
import { showDiagram } from "../shell/workspace";
import { type SavedBlock, useOwnLibrary } from "./own-library";
import { CLEARANCE, freePlace, placeNear } from "./placing";
import { SIMULINK_NAMES } from "./simulink-names";

export const DEFINITIONS_GROUP = "This model's definitions";
export const LIBRARY_GROUP = "My library";

/** Something that can be added to a diagram. */
export interface Entry {
  /** Unlike a title, no two entries share it. */
  key: string;
  title: string;
  definition: BlockDefinition;
  group: string;
  help: string;
  keywords: readonly string[];
  /** For a preset, or a use of one of the model's own definitions. */
  given?: { id: string; params: Values };
  /** For a block from the user's own library. */
  fragment?: Fragment;
}

function savedEntry({ name, fragment }: SavedBlock): Omit<Entry, "key">[] {
  const block = fragment.blocks?.at(0);
  const definition = block && BLOCKS.get(block.type);
  if (!definition) return [];
  const help =
    block.description ?? `Your own ${definition.title.toLowerCase()}, with the code and parameters that it uses.`;
  return [{ title: name, definition, group: LIBRARY_GROUP, help, keywords: [], fragment }];
}

function entriesOf(definitions: ModelDocument["definitions"], saved: readonly SavedBlock[]): Entry[] {
  const builtIn = [...BLOCKS.values()].flatMap((definition): Omit<Entry, "key">[] => {
    if (definition.isUnlisted) return [];
    const { type, title, help, category: group, presets = [] } = definition;
    const keywords = [type, ...(SIMULINK_NAMES[type] ?? []), ...definition.keywords];
    return [
      { title, help, keywords, definition, group },
      ...presets.map((preset) => ({ ...preset, definition, group, given: preset })),
      ...Object.entries(type === "subsystem" ? (definitions ?? {}) : {}).map(([name, { description }]) => ({
        title: name,
        help: description ?? help,
        keywords: [],
        definition,
        group: DEFINITIONS_GROUP,
        given: { id: name, params: { definition: name } },
      })),
    ];
  });
  return [...builtIn, ...saved.flatMap(savedEntry)].map((entry) => ({
    ...entry,
    key: JSON.stringify([entry.group, entry.title]),
  }));
}

export function entriesNow(): Entry[] {
  return entriesOf(useDocument.getState().model.definitions, useOwnLibrary.getState().saved);
}

export function useEntries(): Entry[] {
  const definitions = useDocument(({ model }) => model.definitions);
  const saved = useOwnLibrary((library) => library.saved);
  return useMemo(() => entriesOf(definitions, saved), [definitions, saved]);
}

/** Whether a wire could end on that side of it. */
export function mayHavePorts({ definition, fragment, given }: Entry, side: Side): boolean {
  if (fragment || given || definition.type === "subsystem") return true;
  return definition.ports(suggestedParams(definition))[side].some(({ isHidden }) => !isHidden);
}

interface Insertion {
  /** A point of the diagram. Without it, the block goes beside the one that it is wired to, or in a free place. */
  at?: Point;
  /** What to wire it to. */
  held?: HeldEnd;
  setting?: { param: string; value: Json };
}

function adding({ definition, given, fragment }: Entry): { id: string; edit: Edit } {
  if (!fragment) return newBlock(definition, [0, 0], given);
  const { model, outline } = useDocument.getState();
  const { ids, edit } = pasting(model, outline, fragment, [0, 0]);
  return { id: ids[0], edit };
}

function selectedOutput(): HeldEnd | undefined {
  const { outline, selection } = useDocument.getState();
  const end = selection.blocks.size === 1 ? firstFree(outline, [...selection.blocks][0], "outputs") : undefined;
  return end && { ...end, side: "outputs" };
}

function portPoint(blocks: readonly SceneBlock[], { id, port: name, side }: HeldEnd): Point | undefined {
  const block = blocks.find((candidate) => candidate.id === id);
  const port = block?.[side].find((candidate) => candidate.name === name);
  return block && port && pointOf({ block, port }, side);
}

/** Adds an entry to the diagram as one edit, and selects it. Put on a wire, it is spliced in. */
export function insertEntry(entry: Entry, { at, held, setting }: Insertion = {}): void {
  showDiagram();
  const { model, outline } = useDocument.getState();
  const { id, edit } = adding(entry);
  const added = inSequence(edit, ...(setting ? [setParam(outline.ref, id, setting.param, setting.value)] : []))(model);
  // Its ports and size are known only now.
  const withIt = outlineAt(added, outline.address);
  const { blocks } = sceneOf(withIt);
  const block = blocks.find((candidate) => candidate.id === id);
  if (!block) return;

  const side = opposite(held?.side ?? "outputs");
  const own = held && firstFree(withIt, id, side);
  const [theirs, ours] = own ? [portPoint(blocks, held), portPoint(blocks, { ...own, side })] : [];
  function place({ width, height }: SceneBlock): Position {
    if (at && ours) return [snap(at.x - ours.x), snap(at.y - ours.y)];
    if (at) return [snap(at.x - width / 2), snap(at.y - height / 2)];
    if (theirs && ours) return placeNear({ width, height }, outline, [theirs.x + CLEARANCE + 10, theirs.y - ours.y]);
    return freePlace({ width, height }, outline, visibleBox());
  }
  const [x, y] = place(block);
  const wiring = own ? [completing(withIt, held, own)] : at ? [splicedWhereDropped(id)] : [];
  applyEdit(inSequence(() => added, moveBlocks(outline.ref, new Map([[id, [x, y]]])), ...wiring));
  select([id]);
  if (!at) reveal({ x, y, width: block.width, height: block.height });
}

/** As `insertEntry`, but with no place given it continues from the selected block. */
export function quickInsert(entry: Entry, { at, held = at ? undefined : selectedOutput(), setting }: Insertion): void {
  insertEntry(entry, { at, held, setting });
}
