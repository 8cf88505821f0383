import { createStore, del, entries, set, type UseStore } from "idb-keyval";
import { create } from "zustand";
import { ModelError } from "../../model/problem";
import { useDocument } from "../document/store";
import { type Fragment, fragmentOf, readFragment, writeFragment } from "../editing/fragment";
import { showNotice, showTab } from "../shell/workspace";

const LIBRARY_FORMAT = "tickloom-library/1";

/** One entry in the browser's store, under its name. */
interface Stored {
  format: string;
  text: string;
}

export interface SavedBlock {
  name: string;
  fragment: Fragment;
}

const openBlocks = createStore("tickloom-library", "blocks");
/** A browser that forbids storage throws on opening it. Here that is a rejection, like any later refusal. */
const blocks: UseStore = async (mode, action) => openBlocks(mode, action);

/** `removed` can be put back until the page is left. */
export const useOwnLibrary = create<{ saved: SavedBlock[]; removed?: SavedBlock }>(() => ({ saved: [] }));

/** What this version cannot read stays in the store, unlisted. */
function readable([name, stored]: [string, Stored | undefined]): SavedBlock[] {
  if (stored?.format !== LIBRARY_FORMAT) return [];
  try {
    return [{ name, fragment: readFragment(stored.text, name) }];
  } catch (error) {
    if (error instanceof ModelError) return [];
    throw error;
  }
}

/** Returns all the names that are taken. A store that cannot be read holds nothing. */
async function load(): Promise<string[]> {
  const all = await entries<string, Stored>(blocks).catch(() => []);
  useOwnLibrary.setState({ saved: all.flatMap(readable) });
  return all.map(([name]) => name);
}

/** Reads the library now, and whenever the user comes back from another tab. Returns how to stop. */
export function followOwnLibrary(): () => void {
  const refresh = () => void load();
  refresh();
  addEventListener("focus", refresh);
  return () => removeEventListener("focus", refresh);
}

/** It never replaces an entry: a second of the same name gets a number. */
async function save({ name, fragment }: SavedBlock): Promise<boolean> {
  const taken = await load();
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  try {
    await set(free, { format: LIBRARY_FORMAT, text: writeFragment(fragment) } satisfies Stored, blocks);
  } catch {
    showNotice(
      `"${name}" was not saved: the browser's store is full or forbidden. Copy the block, and paste it into the other model.`,
    );
    return false;
  }
  await load();
  return true;
}

export async function saveSelectionToLibrary(): Promise<void> {
  const { model, outline, selection } = useDocument.getState();
  if (selection.blocks.size !== 1) return showNotice("Select one block to save. To save several, group them first.");
  const [name] = selection.blocks;
  if (await save({ name, fragment: fragmentOf(model, outline, selection.blocks) })) showTab("left", "blocks");
}

export async function removeFromLibrary(name: string): Promise<void> {
  const removed = useOwnLibrary.getState().saved.find((block) => block.name === name);
  try {
    await del(name, blocks);
  } catch {
    return showNotice(`"${name}" was not removed: the browser refused to change its store.`);
  }
  useOwnLibrary.setState({ removed });
  await load();
}

export async function restoreRemoved(): Promise<void> {
  const { removed } = useOwnLibrary.getState();
  if (removed && (await save(removed))) useOwnLibrary.setState({ removed: undefined });
}
