import type { ModelDocument } from "../../model/document";
import { entryOf, modelOf, type StoredModel, writeStored } from "../document/storage";
import { newId } from "../document/store";
import { announce } from "./announcing";
import { rememberedKey, rememberKey } from "./tab";

// A page that is closing cannot wait for IndexedDB. It leaves its last edit in localStorage, for the next page to save.

const PREFIX = "tickloom/1/unsaved/";

interface Unsaved {
  key: string;
  entry: StoredModel;
  seen: string[];
}

/** Whether the browser took it. */
export function leaveInJournal(name: string, unsaved: Unsaved): boolean {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(unsaved));
    return true;
  } catch {
    return false;
  }
}

export function strikeFromJournal(name: string): void {
  localStorage.removeItem(PREFIX + name);
}

export function conflictName({ name }: ModelDocument): string {
  return `${name || "Untitled"} (conflicting copy)`;
}

export function announceConflict(copyName: string): void {
  announce({
    text: `Another tab changed this model at the same time. Both are in My models: this tab's is now "${copyName}".`,
    isWarning: true,
  });
}

async function recover(item: string): Promise<void> {
  const { key, entry, seen } = JSON.parse(localStorage.getItem(item) ?? "") as Unsaved;
  if ((await writeStored(key, entry, seen)) === undefined) {
    const model = modelOf(entry);
    const [copyKey, name] = [newId(), conflictName(model)];
    await writeStored(copyKey, entryOf({ ...model, name }, entry.isForeign));
    if (rememberedKey() === key) rememberKey(copyKey);
    announceConflict(name);
  }
  localStorage.removeItem(item);
}

/** Saves what closed pages have left. What the store refuses stays in the journal, and is given back. */
export async function recoverJournal(): Promise<StoredModel[]> {
  const refused: StoredModel[] = [];
  try {
    for (const item of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)))
      await recover(item).catch(() => refused.push((JSON.parse(localStorage.getItem(item) ?? "") as Unsaved).entry));
  } catch {
    // Without localStorage there is no journal.
  }
  return refused;
}
