import type { Folder } from "../../import/report";
import { openArchive } from "../../model/archive";
import { checkBulk } from "../../model/folder";
import { ModelError } from "../../model/problem";
import { serveImport } from "../../run/import";
import type { ImportCommand } from "../../run/protocol";
import type { ImportSource } from "./source";

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

function bytesOf(file: File): Uint8Array {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  } catch {
    throw new ModelError({
      file: file.name,
      cause: "The file cannot be read, or has changed since it was opened.",
      cure: "Open the files again.",
    });
  }
}

function folderOf({ archive, loose }: ImportSource): Folder {
  const packed = archive && openArchive(bytesOf(archive), archive.name);
  const files = new Map(loose.map(([path, file]) => [path, file]));
  return {
    paths: [...new Set([...(packed?.paths ?? []), ...files.keys()])],
    read(path) {
      const file = files.get(path);
      checkBulk({ bytes: file?.size }, path);
      const bytes = file ? bytesOf(file) : packed?.read(path);
      if (bytes) return bytes;
      throw new ModelError({ cause: `The file "${path}" is missing.`, cure: "Open it together with the diagram." });
    },
  };
}

addEventListener(
  "message",
  ({ ports: [page] }) => {
    page.onmessage = ({ data }: MessageEvent<ImportCommand<ImportSource>>) =>
      page.postMessage(serveImport(data, folderOf));
  },
  { once: true },
);
