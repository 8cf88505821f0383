import { createStore, entries, get, set, type UseStore } from "idb-keyval";
import { create } from "zustand";
import type { ModelDocument } from "../../model/document";
import { ModelError } from "../../model/problem";
import { parseModel } from "../../model/read";
import { writeModel } from "../../model/write";
import { useDocument } from "./store";

const STORE_FORMAT = "tickloom-store/1";

/** One entry in the browser's store, under the document's id. */
export interface StoredModel {
  format: string;
  name: string;
  savedAt: number;
  /** The model's file, which has a format of its own. */
  text: string;
}

const openModels = createStore("tickloom", "models");
/** A browser that forbids storage throws on opening it. Here that is a rejection, like any later refusal. */
const models: UseStore = async (mode, action) => openModels(mode, action);

export const useSaving = create<{ state: "untouched" | "saving" | "saved" | "refused" }>(() => ({
  state: "untouched",
}));

/** The newest first. A store that cannot be read holds nothing. */
export async function listStored(): Promise<[id: string, stored: StoredModel][]> {
  const all = await entries<string, StoredModel>(models).catch(() => []);
  return all.sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

export async function readStored(id: string): Promise<ModelDocument> {
  const stored = await get<StoredModel>(id, models);
  if (stored?.format === STORE_FORMAT) return parseModel(stored.text, stored.name);
  throw new ModelError({
    cause: stored ? `"${stored.name}" was saved by a newer Tickloom.` : "That model is no longer in this browser.",
    cure: stored && "Upgrade Tickloom to open it.",
  });
}

/** Saves the model at every edit, and has the browser ask before it leaves one unsaved. */
export function keepSaving(): void {
  let latestWrite = 0;
  addEventListener("beforeunload", (event) => {
    const { state } = useSaving.getState();
    if (state === "saving" || state === "refused") event.preventDefault();
  });
  useDocument.subscribe(({ id, model, isEdited }, before) => {
    if (id !== before.id) useSaving.setState({ state: "untouched" });
    if (!isEdited || model === before.model) return;
    const write = ++latestWrite;
    const report = (state: "saved" | "refused") => write === latestWrite && useSaving.setState({ state });
    const stored = {
      format: STORE_FORMAT,
      name: model.name ?? "Untitled",
      savedAt: Date.now(),
      text: writeModel(model),
    };
    useSaving.setState({ state: "saving" });
    set(id, stored, models).then(
      () => report("saved"),
      () => report("refused"),
    );
  });
}
