import type { ModelDocument } from "../../model/document";
import { type Folder, folderOfModel, portableName } from "../../model/folder";
import { writeModel } from "../../model/write";
import { gathered } from "../../run/pieces";
import { useDocument } from "../document/store";

export function downloadBlob(name: string | undefined, ending: string, blob: Blob): void {
  const link = document.createElement("a");
  link.download = portableName(name) + ending;
  link.href = URL.createObjectURL(blob);
  link.click();
  URL.revokeObjectURL(link.href);
}

const PART_LENGTH = 1 << 20;

/** A long record has more pieces than the page's heap could hold at once. */
export function blobOf(pieces: Iterable<string>, type: string): Blob {
  return new Blob(
    Array.from(gathered(pieces, PART_LENGTH), (text) => new Blob([text])),
    { type },
  );
}

export function downloadModelText(name: string | undefined, text: string): void {
  downloadBlob(name, ".tickloom.json", new Blob([text], { type: "application/json" }));
}

export function downloadModel(): void {
  const { model } = useDocument.getState();
  downloadModelText(model.name, writeModel(model));
}

export async function downloadZip(model: ModelDocument): Promise<void> {
  const { writeArchive } = await import("../../model/archive");
  const top = portableName(model.name);
  const wrapped: Folder = new Map([...folderOfModel(model)].map(([path, bytes]) => [`${top}/${path}`, bytes]));
  downloadBlob(model.name, ".zip", new Blob([writeArchive(wrapped)], { type: "application/zip" }));
}
