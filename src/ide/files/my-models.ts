import { create } from "zustand";
import { deleteStored, entryOf, listStored, modelOf, type StoredModel, writeStored } from "../document/storage";
import { applyEdit, newId, useDocument } from "../document/store";
import { showDialog } from "../shell/dialog-store";
import { openStored } from "../shell/opening";
import { announce, describeFailure } from "./announcing";
import { finishSaving, followStore } from "./autosave";

interface MyModels {
  models: [key: string, stored: StoredModel][];
  /** What can be brought back, the latest last. */
  deleted: { name: string; bringBack: () => Promise<void> }[];
  failure: string | undefined;
}

export const useMyModels = create<MyModels>(() => ({ models: [], deleted: [], failure: undefined }));

export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export async function refreshMyModels(): Promise<void> {
  useMyModels.setState({ models: await listStored() });
}

export async function showMyModels(): Promise<void> {
  await finishSaving();
  await refreshMyModels();
  useMyModels.setState({ failure: undefined });
  showDialog("models");
}

async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
    useMyModels.setState({ failure: undefined });
  } catch (error) {
    useMyModels.setState({ failure: describeFailure(error, "The browser's store refused") });
  }
  await followStore();
  await refreshMyModels();
}

export const duplicate = (stored: StoredModel) =>
  attempt(() => writeStored(newId(), entryOf({ ...modelOf(stored), name: `${stored.name} (copy)` }, stored.isForeign)));

export const remove = (key: string, { name }: StoredModel) =>
  attempt(async () => {
    const bringBack = await deleteStored(key);
    useMyModels.setState(({ deleted }) => ({ deleted: [...deleted, { name, bringBack }] }));
  });

export const undoRemoval = () =>
  attempt(async () => {
    const last = useMyModels.getState().deleted.at(-1);
    await last?.bringBack();
    useMyModels.setState(({ deleted }) => ({ deleted: deleted.filter((other) => other !== last) }));
  });

/** This is an edit like any other, so it can be undone, and what it replaces becomes a version in its turn. */
export const restore = (key: string, version: StoredModel) =>
  attempt(async () => {
    const model = modelOf(version);
    showDialog(undefined);
    if (!(await openStored(key))) return;
    if (version.isForeign) useDocument.setState({ isForeign: true });
    applyEdit(() => model);
    announce({ text: `Restored the version of ${WHEN.format(version.savedAt)}. Undo brings back the later one.` });
  });
