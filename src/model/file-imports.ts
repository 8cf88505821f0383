import { heldFileName, importCandidates, resolveFileName } from "./file-names";
import { functionNameOf, isMatlabFile } from "./matlab-values";

type Files = Record<string, string>;

/** Its groups are all that comes before the specifier, the quotation mark, and the specifier. */
export const IMPORT = /(\b(?:from|import)\s*\(?\s*(["']))(\.{1,2}\/[^"'\n]*)(?=\2)/g;

function importedFile(files: Files, importer: string, specifier: string): string | undefined {
  const name = resolveFileName(specifier, importer);
  const candidates = name === undefined ? [] : [...importCandidates(name), name];
  return candidates.map((candidate) => heldFileName(files, candidate)).find((held) => held !== undefined);
}

/** The .m files whose names occur in a MATLAB file, as calls or as texts. */
function mentionedFiles(files: Files, file: string): string[] {
  const words = new Set(files[file].replace(/^\s*%.*/gm, "").match(/\w+/g));
  return Object.keys(files).filter((other) => isMatlabFile(other) && words.has(functionNameOf(other)));
}

/** Those of the names that are files of the model, and all that these import, however indirectly. */
export function withImports(files: Files, names: Iterable<string>): string[] {
  const found = new Set([...names].flatMap((name) => heldFileName(files, name) ?? []));
  for (const file of found) {
    if (isMatlabFile(file)) for (const mentioned of mentionedFiles(files, file)) found.add(mentioned);
    for (const [, , , specifier] of files[file].matchAll(IMPORT)) {
      const imported = importedFile(files, file, specifier);
      if (imported !== undefined) found.add(imported);
    }
  }
  return [...found];
}

/** The file's text, with its imports following files that get other names within their folders. */
export function withImportsRenamed(files: Files, file: string, renamed: ReadonlyMap<string, string>): string {
  return files[file].replace(IMPORT, (whole, start: string, _, specifier: string) => {
    const old = importedFile(files, file, specifier);
    const name = old === undefined ? undefined : renamed.get(old);
    if (old === undefined || name === undefined) return whole;
    const namesFolder = old.endsWith("/index.ts") && !/\/index(\.[jt]s)?$/.test(specifier);
    const folder = namesFolder ? specifier.replace(/\/?$/, "/") : specifier.replace(/[^/]*$/, "");
    return start + folder + name.replace(/^.*\//, "");
  });
}
