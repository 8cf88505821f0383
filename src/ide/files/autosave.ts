import { create } from "zustand";
import { writeModel } from "../../model/write";
import { findStored, modelOf, stampOf, type StoredModel, watchStore } from "../document/storage";
import { applyEdit, newId, useDocument } from "../document/store";
import { announce, reportFailure } from "./announcing";
import { downloadModelText } from "./downloading";
import { announceConflict, recoverJournal } from "./journal";
import { Saver, type SavingStatus } from "./saver";
import { rememberKey, showSource } from "./tab";

/** Of the open model: how saving goes, and its key in the store. */
export const useSaving = create<{ status: SavingStatus; key: string }>(() => ({ status: "untouched", key: "" }));

function offerDownload(name: string, text: string): void {
  announce({
    text: `The browser has not saved the last changes to "${name}".`,
    isWarning: true,
    action: { label: "Download it", perform: () => downloadModelText(name, text) },
  });
}

/** The savers of models that have been left before all was written. */
const unfinished = new Set<Saver>();

function onStatus(source: Saver): void {
  const { status, key, unsaved } = source;
  if (source === saver) return useSaving.setState({ status, key });
  if (!unsaved) unfinished.delete(source);
  else if (status !== "saving") offerDownload(unsaved.model.name || "Untitled", writeModel(unsaved.model));
}

function onConflict(source: Saver, name: string): void {
  announceConflict(name);
  if (source !== saver) return;
  rememberKey(source.key);
  applyEdit((model) => ({ ...model, name }), { isCosmetic: true });
}

let saver = new Saver(newId(), undefined, { onStatus, onConflict });
let isFollowing = false;

/** The document has just been opened. Its edits go to `key`, where it is `stored` already, or not yet. */
export function saveUnder(key: string, stored?: StoredModel): void {
  const previous = saver;
  saver = new Saver(key, stored, { onStatus, onConflict });
  unfinished.add(previous);
  onStatus(previous);
  onStatus(saver);
  rememberKey(key);
}

export function saveNow(): void {
  const { model, isForeign } = useDocument.getState();
  saver.save(model, isForeign);
  // From now on, a reload must bring back the user's copy.
  showSource();
  rememberKey(saver.key);
}

/** Leaving a field commits what has been typed in it. */
export function commitTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches("input, textarea, [contenteditable]")) field.blur();
}

export async function finishSaving(): Promise<void> {
  await Promise.all([saver, ...unfinished].map((each) => each.finish()));
}

/** Catches up with the store. A tab that has edits of its own does not: its next write finds the conflict. */
export async function followStore(): Promise<void> {
  const [follower, seen] = [saver, saver.seen];
  const stored = await findStored(follower.key);
  if (follower !== saver || follower.seen !== seen) return;
  // Room may have been made.
  if (follower.unsaved) return follower.status === "saving" ? undefined : saveNow();
  follower.report(stored ? "saved" : "untouched");
  if (!stored || seen.includes(stampOf(stored))) return;
  try {
    const model = modelOf(stored);
    isFollowing = true;
    applyEdit(() => model, { gesture: "following another tab" });
    follower.acknowledge(stored);
    announce({ text: "This model is also being edited in another tab. Its changes are shown here." });
  } catch (error) {
    reportFailure(error, "Another tab's changes could not be read");
  } finally {
    isFollowing = false;
  }
}

/** For a page that may be gone in a moment. Says whether the work is safe. */
export function secureAll(): boolean {
  return [saver, ...unfinished].map((each) => each.secure()).every(Boolean);
}

/** Saves the model at every edit, and has the browser ask before it leaves anything that would be lost. */
export async function keepSaving(): Promise<void> {
  useDocument.subscribe(({ isEdited, model }, before) => {
    if (isEdited && model !== before.model && !isFollowing) saveNow();
  });
  watchStore((key) => key === saver.key && !saver.unsaved && void followStore());
  addEventListener("beforeunload", (event) => {
    commitTyping();
    if (!secureAll() || document.querySelector("[data-refused=true]")) event.preventDefault();
  });
  // A hidden tab may be frozen, and miss news, or be discarded without a word.
  document.addEventListener("visibilitychange", () => (document.hidden ? secureAll() : void followStore()));
  for (const { name, text } of await recoverJournal()) offerDownload(name, text);
}
