import { emptyModel, type ModelDocument } from "../../model/document";
import { allDiagrams } from "../../model/edits";
import { loadLayout } from "../diagram/auto-layout";
import { fetchExample, fetchHosted, hostedAddress } from "../document/fetch-model";
import { findStored, modelOf, type StoredModel } from "../document/storage";
import { newId, openDocument } from "../document/store";
import { announce, dismiss, reportFailure } from "../files/announcing";
import { commitTyping, finishSaving, saveNow, saveUnder } from "../files/autosave";

import { modelFromFragment } from "../files/link";
import { filesUnder, modelFromFiles, type PlacedFile, placed } from "../files/reading";
import { showSource, type Source } from "../files/tab";
import { forgetRun } from "../run/store";
import { resetView } from "../traces/view";
import { resetWorld } from "../world/store";
import { askForFiles, DATA_ENDINGS } from "./choosing";
import { closeFiles, useWorkspace } from "./workspace";

export interface Loaded {
  model: ModelDocument;
  isForeign?: boolean;
  /** Where it is in the store, or is to be. */
  key?: string;
  stored?: StoredModel;
  /** How a reload finds it again. One that has no source is saved at once. */
  source?: Source;
  /** Replaces the model's own in runs. */
  stopTime?: number;
}

let latestRequest = 0;

/** A model that fails to load leaves the present one alone, and so does one that another has overtaken. */
export async function open(load: () => Loaded | Promise<Loaded>): Promise<boolean> {
  const request = ++latestRequest;
  try {
    const { model, isForeign, key = newId(), stored, source, stopTime } = await load();
    const blocks = allDiagrams(model).flatMap((diagram) => diagram.blocks ?? []);
    if (blocks.some(({ position }) => !position)) await loadLayout();
    if (request !== latestRequest) return false;
    commitTyping();
    forgetRun();
    resetView();
    resetWorld();
    closeFiles(() => true);
    openDocument(model, { isForeign, stopTime });
    dismiss(({ isWarning, copyable }) => !isWarning || copyable !== undefined);
    saveUnder(key, stored);
    showSource(source);
    if (!source && !stored) saveNow();
    const hasWorld = blocks.some(({ type }) => type === "world");
    useWorkspace.setState({ notice: undefined, isExperimenting: false, picture: hasWorld ? "world" : "diagram" });
    return true;
  } catch (error) {
    reportFailure(error, "The model could not be read");
    return false;
  }
}

async function openForeign(load: () => Promise<ModelDocument>, place: Pick<Loaded, "key" | "source"> = {}) {
  return open(async () => ({ model: await load(), isForeign: true, ...place }));
}

export const openNew = () => open(() => ({ model: emptyModel(), source: { query: { new: "" } } }));

export const openExample = (example: string) =>
  open(async () => ({ model: await fetchExample(example), source: { query: { example } } }));

export const openStored = (key: string) =>
  open(async () => {
    commitTyping();
    await finishSaving();
    const stored = await findStored(key);
    return { model: modelOf(stored), isForeign: stored?.isForeign, key, stored };
  });

export const openLink = (fragment: string) => openForeign(() => modelFromFragment(fragment), { source: { fragment } });

/** The user's own copy of the model at this address, which is made at the first edit. */
export async function openHosted(address: string): Promise<boolean> {
  const key = `hosted ${hostedAddress(address)?.href}`;
  const load = () => fetchHosted(address);
  if (!(await findStored(key))) return openForeign(load, { key, source: { query: { model: address } } });
  if (!(await openStored(key))) return false;
  announce({
    text: "This is your own copy, with your changes.",
    action: { label: "Start another from the original", perform: () => openForeign(load) },
  });
  return true;
}

/** The results of a sweep, for the Experiments view. */
export async function openSweep(files: PlacedFile[]): Promise<void> {
  try {
    await (await import("../experiments/importing")).importResults(files);
  } catch (error) {
    reportFailure(error, "The results could not be read");
  }
}

/** A model file, an archive or a folder, and any code, data and further diagrams that come with it. */
async function openPlaced(listing: PlacedFile[] | Promise<PlacedFile[]>): Promise<void> {
  const request = ++latestRequest;
  try {
    const files = await listing;
    if (request !== latestRequest) return;
    if (files.some(([path]) => /^([^/]+\/)?sweep\.json$/.test(path))) return await openSweep(files);
    const mayBeTrueTime = files.some(([path]) => /\.(slx|mdl|zip|m)$/i.test(path));
    if (mayBeTrueTime && (await (await import("../import/importing")).importIfMeant(files, openForeign))) return;
    await openForeign(() => modelFromFiles(files));
  } catch (error) {
    reportFailure(error, "The model could not be read");
  }
}

export const openFiles = (files: readonly File[]) => openPlaced(files.map(placed));

export function openDropped(entries: readonly FileSystemEntry[]): Promise<void> {
  const news = { text: "Reading the folder…" };
  announce(news);
  return openPlaced(filesUnder(entries).finally(() => dismiss((shown) => shown === news)));
}

export function chooseFiles(): void {
  const accept = `.json,.zip,.ts,.js,.slx,.mdl,.m,${DATA_ENDINGS}`;
  askForFiles({ accept, multiple: true }, (files) => void openFiles(files));
}

export function chooseFolder(): void {
  askForFiles({ webkitdirectory: true }, (files) => void openFiles(files));
}
