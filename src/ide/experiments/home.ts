import { findStored, modelOf, stampOf } from "../document/storage";
import { useDocument } from "../document/store";
import { commitTyping, finishSaving, saveNow, useSaving } from "../files/autosave";
import { shownSource, type Source } from "../files/tab";
import { open } from "../shell/opening";
import { useWorkspace } from "../shell/workspace";

/** The user's model as it was left, with its history and its place in the store. */
export interface Home {
  document: ReturnType<typeof useDocument.getState>;
  key: string;
  stamp: string | undefined;
  isUnsaved: boolean;
  source: Source;
  openFiles: string[];
}

export async function noteHome(): Promise<Home> {
  commitTyping();
  await finishSaving();
  const stored = await findStored(useSaving.getState().key);
  const { key, status } = useSaving.getState();
  return {
    document: useDocument.getState(),
    key,
    stamp: stored && stampOf(stored),
    isUnsaved: status === "refused" || status === "full",
    source: shownSource(),
    openFiles: useWorkspace.getState().openFiles,
  };
}

export async function goHome({ document, key, stamp, isUnsaved, source, openFiles }: Home): Promise<boolean> {
  const stored = await findStored(key);
  // Another tab may have edited it in the meantime.
  const isOvertaken = stored !== undefined && stampOf(stored) !== stamp && !isUnsaved;
  const { isForeign } = document;
  const load = () => ({ model: isOvertaken ? modelOf(stored) : document.model, isForeign, key, stored, source });
  if (!(await open(load))) return false;
  if (!isOvertaken) useDocument.setState({ ...document, id: useDocument.getState().id });
  if (isUnsaved || (document.isEdited && !stored)) saveNow();
  useWorkspace.setState({ openFiles });
  return true;
}
