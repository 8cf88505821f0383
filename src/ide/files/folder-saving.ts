import type { ModelDocument } from "../../model/document";
import { folderOfModel, MAIN_FILE, portableName } from "../../model/folder";
import { parseModel } from "../../model/read";
import { textOf } from "../shell/choosing";
import { announce } from "./announcing";
import { downloadZip } from "./downloading";

declare global {
  interface Window {
    showDirectoryPicker?: (options: { id: string; mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>;
  }
}

/** Whether it is empty, or holds a model of this name. */
async function isPlaceFor({ name }: ModelDocument, directory: FileSystemDirectoryHandle): Promise<boolean> {
  if ((await directory.keys().next()).done) return true;
  try {
    return parseModel(await textOf(await (await directory.getFileHandle(MAIN_FILE)).getFile()), "").name === name;
  } catch {
    return false;
  }
}

/** The chosen folder, or one inside it, so that nothing else of the user's is overwritten. */
async function placeFor(model: ModelDocument, chosen: FileSystemDirectoryHandle): Promise<FileSystemDirectoryHandle> {
  let place = chosen;
  for (let number = 1; !(await isPlaceFor(model, place)); number++)
    place = await chosen.getDirectoryHandle(portableName(model.name) + (number > 1 ? ` ${number}` : ""), {
      create: true,
    });
  return place;
}

async function writeFile(root: FileSystemDirectoryHandle, path: string, bytes: Uint8Array): Promise<void> {
  const parts = path.split("/");
  let directory = root;
  for (const part of parts.slice(0, -1)) directory = await directory.getDirectoryHandle(part, { create: true });
  const stream = await (await directory.getFileHandle(parts[parts.length - 1], { create: true })).createWritable();
  await stream.write(new Uint8Array(bytes));
  await stream.close();
}

/** A browser that cannot write to folders downloads a zip. */
export async function saveToFolder(model: ModelDocument): Promise<void> {
  if (!window.showDirectoryPicker) return downloadZip(model);
  const chosen = await window.showDirectoryPicker({ id: "models", mode: "readwrite" }).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  });
  if (!chosen) return;
  const place = await placeFor(model, chosen);
  for (const [path, bytes] of folderOfModel(model)) await writeFile(place, path, bytes);
  announce({ text: `Saved to the folder "${place === chosen ? "" : `${chosen.name}/`}${place.name}".` });
}
