import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Folder } from "../import/report";
import type { FileReader } from "../model/file-names";
import { checkBulk, isClutter } from "../model/folder";
import { AROUND_A_DIAGRAM, LIMITS } from "../model/limits";
import { ModelError } from "../model/problem";
import { decodeText } from "../model/read";
import { quoteAll } from "../text/wording";
import { systemCause } from "./exit";

/** With all links followed. Throws if either does not exist. */
export function isWithin(folder: string, path: string): boolean {
  const fromFolder = relative(realpathSync(folder), realpathSync(path));
  return fromFolder.split(sep)[0] !== ".." && !isAbsolute(fromFolder);
}

export function checkSizeOnDisk(bytes: number, file: string): void {
  checkBulk({ bytes }, file, { megabytes: LIMITS.megabytesOnDisk });
}

/** A link that leads out of the folder is refused. */
function readBelow(folder: string, name: string, checkSize: (bytes: number) => void): Uint8Array | undefined {
  const path = join(folder, name);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    checkSize(stats.size);
    if (isWithin(folder, path)) return readFileSync(path);
  } catch (error) {
    if (error instanceof ModelError) throw error;
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw new ModelError({ cause: `The file "${name}" cannot be read: ${systemCause(error)}.` });
  }
  throw new ModelError({
    cause: `The file "${name}" is a link to a place outside the model's folder.`,
    cure: "Copy it into the folder.",
  });
}

/** Reads files from a model's folder and below. */
export function folderReader(folder: string): FileReader {
  return (name) => {
    const bytes = readBelow(folder, name, (size) => checkSizeOnDisk(size, name));
    return bytes && decodeText(bytes);
  };
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isClutter(name));
  } catch {
    return undefined;
  }
}

function targetOf(link: string): Stats | undefined {
  try {
    return statSync(link);
  } catch {
    return undefined;
  }
}

/** The nearest first, up to a limit, since a diagram may lie in a home folder. Links to folders are not followed. */
function listingOf(folder: string, mostEntries: number): Omit<Folder, "read"> {
  const paths: string[] = [];
  const prefixes = [""];
  const links: string[] = [];
  const closed: string[] = [];
  let listed = 0;
  for (; listed < prefixes.length && paths.length + prefixes.length <= mostEntries; listed++) {
    const prefix = prefixes[listed];
    const entries = entriesOf(join(folder, prefix));
    if (!entries && prefix) closed.push(prefix);
    for (const entry of entries ?? []) {
      const path = prefix + entry.name;
      const target = entry.isSymbolicLink() ? targetOf(join(folder, path)) : entry;
      if (target?.isFile()) paths.push(path);
      else if (target?.isDirectory()) (target === entry ? prefixes : links).push(`${path}/`);
    }
  }
  const reasons: [folders: string[], reason: string][] = [
    [links, "links to folders are not followed"],
    [closed, "the system does not allow it"],
    [prefixes.slice(listed), `the listing stops after ${mostEntries} files and folders`],
  ];
  const unlisted = reasons
    .filter(([folders]) => folders.length > 0)
    .map(([folders, reason]) => ({
      cause: `No code is looked for in ${quoteAll(folders)}, since ${reason}.`,
      cure: "If the model needs files from there, copy them to the diagram's folder.",
    }));
  return { paths, unlisted };
}

/** The folder of a diagram, and all below it. */
export function folderAround(diagram: string, mostEntries = AROUND_A_DIAGRAM.files): Folder {
  const folder = dirname(diagram);
  return {
    ...listingOf(folder, mostEntries),
    read(name) {
      const checkSize = (bytes: number) => checkBulk({ bytes }, name);
      // The user has named the diagram, so it may be a link to anywhere.
      const target = name === basename(diagram) && targetOf(diagram)?.isFile() ? realpathSync(diagram) : undefined;
      const bytes = target
        ? readBelow(dirname(target), basename(target), checkSize)
        : readBelow(folder, name, checkSize);
      if (bytes) return bytes;
      throw new ModelError({ cause: `There is no file "${join(folder, name)}".` });
    },
  };
}
