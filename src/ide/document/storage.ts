import { createStore, get, promisifyRequest as resultOf } from "idb-keyval";
import type { ModelDocument } from "../../model/document";
import { ModelError } from "../../model/problem";
import { parseModel } from "../../model/read";
import { writeModel } from "../../model/write";
import { thinned } from "../files/thinning";
import { newId } from "./store";

const STORE_FORMAT = "tickloom-store/1";
/** While the user keeps editing, a version is set aside this often. */
const VERSION_MILLISECONDS = 60_000;

/** One entry in the browser's store: a model under its key, or an earlier version of it under `[key, savedAt]`. */
export interface StoredModel {
  format: string;
  name: string;
  savedAt: number;
  /** The model's file, which has a format of its own. */
  text: string;
  /** Tells this write from all others. The first release wrote none. */
  stamp?: string;
  /** It came from outside, and the user has not run it. */
  isForeign?: boolean;
}

const models = createStore("tickloom", "models");
const changes = new BroadcastChannel("tickloom-store");
const versionsOf = (key: string) => IDBKeyRange.bound([key, -Infinity], [key, Infinity]);

/** One transaction, which no other tab can come between. It resolves when all is written. */
async function transact<Result>(mode: IDBTransactionMode, action: (store: IDBObjectStore) => Promise<Result>) {
  return models(mode, async (store) => (await Promise.all([action(store), resultOf(store.transaction)]))[0]);
}

async function change<Result>(key: string, action: (store: IDBObjectStore) => Promise<Result>): Promise<Result> {
  const result = await transact("readwrite", action);
  changes.postMessage(key);
  return result;
}

const entryAt = (store: IDBObjectStore, key: string) => resultOf(store.get(key) as IDBRequest<StoredModel | undefined>);
const entriesIn = (store: IDBObjectStore, range: IDBKeyRange) =>
  resultOf(store.getAll(range) as IDBRequest<StoredModel[]>);

/** Hears of what other tabs write. Returns the function that ends this. */
export function watchStore(onChange: (key: string) => void): () => void {
  const listener = ({ data }: MessageEvent<string>) => onChange(data);
  changes.addEventListener("message", listener);
  return () => changes.removeEventListener("message", listener);
}

export function entryOf(model: ModelDocument, isForeign = false): StoredModel {
  const name = model.name || "Untitled";
  return { format: STORE_FORMAT, name, savedAt: Date.now(), text: writeModel(model), stamp: newId(), isForeign };
}

export function stampOf({ stamp, savedAt }: StoredModel): string {
  return stamp ?? String(savedAt);
}

export function modelOf(stored: StoredModel | undefined): ModelDocument {
  if (stored?.format === STORE_FORMAT) return parseModel(stored.text, stored.name);
  throw new ModelError({
    cause: stored ? `"${stored.name}" was saved by a newer Tickloom.` : "That model is no longer in this browser.",
    cure: stored && "Upgrade Tickloom to open it.",
  });
}

/** A store that cannot be read holds nothing. */
export async function findStored(key: string): Promise<StoredModel | undefined> {
  try {
    return await get<StoredModel>(key, models);
  } catch {
    return undefined;
  }
}

/** The newest first. */
export async function listStored(): Promise<[key: string, stored: StoredModel][]> {
  const all = await transact("readonly", async (store) => {
    // Texts sort before lists, so this leaves out the versions.
    const range = IDBKeyRange.upperBound([], true);
    const [keys, entries] = await Promise.all([resultOf(store.getAllKeys(range)), entriesIn(store, range)]);
    return entries.map((entry, index): [string, StoredModel] => [keys[index] as string, entry]);
  }).catch(() => []);
  return all.sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

/** The newest first. */
export async function listVersions(key: string): Promise<StoredModel[]> {
  return (await transact("readonly", (store) => entriesIn(store, versionsOf(key)))).reverse();
}

async function setAside(store: IDBObjectStore, key: string, replaced: StoredModel, isMilestone: boolean) {
  const times = (await resultOf(store.getAllKeys(versionsOf(key)))).map((version) => (version as number[])[1]);
  const now = Date.now();
  const isDue = Math.max(now - replaced.savedAt, replaced.savedAt - (times.at(-1) ?? 0)) >= VERSION_MILLISECONDS;
  if (!isDue && !isMilestone) return;
  store.put(replaced, [key, replaced.savedAt]);
  const kept = thinned([...times, replaced.savedAt], now);
  for (const time of times) if (!kept.includes(time)) store.delete([key, time]);
}

/**
 * Writes `entry`, unless that would replace one whose stamp is not among those `seen`. Gives the stamp that the store
 * then has, or nothing if another tab came first. At a milestone, what is replaced is always kept as a version.
 */
export function writeStored(key: string, entry: StoredModel, seen: readonly string[] = [], isMilestone = true) {
  return change(key, async (store): Promise<string | undefined> => {
    const present = await entryAt(store, key);
    if (present?.text === entry.text) return stampOf(present);
    if (present && !seen.includes(stampOf(present))) return undefined;
    if (present) await setAside(store, key, present, isMilestone);
    // Versions are kept by their times, so no two may share one.
    store.put({ ...entry, savedAt: Math.max(entry.savedAt, (present?.savedAt ?? 0) + 1) }, key);
    return stampOf(entry);
  });
}

/** Deletes a model with its versions, and gives the function that brings them back. */
export async function deleteStored(key: string): Promise<() => Promise<void>> {
  const [entry, versions] = await change(key, async (store) => {
    const found = await Promise.all([entryAt(store, key), entriesIn(store, versionsOf(key))]);
    store.delete(key);
    store.delete(versionsOf(key));
    return found;
  });
  return () =>
    change(key, async (store) => {
      for (const version of versions) store.put(version, [key, version.savedAt]);
      // A tab that has it open may have saved it again since.
      if (entry) store.put(entry, (await entryAt(store, key)) ? [key, entry.savedAt] : key);
    });
}
