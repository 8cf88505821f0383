import type { ModelDocument } from "../../model/document";
import { checkBulk, CODE_FILE, DATA_FILE, isArchive, isClutter, mayBelong, modelFromFolder } from "../../model/folder";
import { AROUND_A_DIAGRAM } from "../../model/limits";
import { decodeText, parseModel } from "../../model/read";

/** A file of the user's, with its path from what was chosen or dropped. */
export type PlacedFile = readonly [path: string, file: File];

export const placed = (file: File): PlacedFile => [file.webkitRelativePath || file.name, file];

export const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

/** A model file, or an archive of a model's folder. */
export async function modelFromBytes(bytes: Uint8Array, file: string): Promise<ModelDocument> {
  if (!isArchive(bytes) && !/\.zip$/i.test(file)) return parseModel(decodeText(bytes), file);
  const { readArchive } = await import("../../model/archive");
  return modelFromFolder(readArchive(bytes, file, mayBelong), file);
}

export async function modelFromFiles(files: readonly PlacedFile[]): Promise<ModelDocument> {
  if (files.length === 1 && !CODE_FILE.test(files[0][0]) && !DATA_FILE.test(files[0][0])) {
    const [[path, file]] = files;
    checkBulk({ bytes: file.size }, path);
    return modelFromBytes(await bytesOf(file), path);
  }
  const parts = files.filter(([path]) => mayBelong(path));
  checkBulk({ count: parts.length, bytes: parts.reduce((sum, [, { size }]) => sum + size, 0) }, "The folder");
  return modelFromFolder(
    new Map(await Promise.all(parts.map(async ([path, file]) => [path, await bytesOf(file)] as const))),
  );
}

async function* childrenOf(directory: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = directory.createReader();
  for (;;) {
    // Each call gives only some of them.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch;
  }
}

/** The files in and below what has been dropped. */
export async function filesUnder(dropped: readonly FileSystemEntry[]): Promise<PlacedFile[]> {
  const entries = [...dropped];
  for (const entry of entries)
    if (entry.isDirectory)
      for await (const child of childrenOf(entry as FileSystemDirectoryEntry))
        if (!isClutter(child.name)) checkBulk({ count: entries.push(child) }, dropped[0].name, AROUND_A_DIAGRAM);
  // All at once, since each is a round trip to another process.
  const place = (entry: FileSystemEntry) =>
    new Promise<PlacedFile>((resolve, reject) =>
      (entry as FileSystemFileEntry).file((file) => resolve([entry.fullPath.slice(1), file]), reject),
    );
  return Promise.all(entries.filter(({ isFile }) => isFile).map(place));
}
