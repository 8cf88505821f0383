import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Folder } from "../import/report";
import type { FileReader } from "../model/file-names";
import { AROUND_A_DIAGRAM, checkBulk, isClutter } from "../model/folder";
import { ModelError } from "../model/problem";
import { decodeText } from "../model/read";
import { systemCause } from "./exit";

/** A link that leads out of the folder is refused. */
function readBelow(folder: string, name: string, checkSize?: (bytes: number) => void): Uint8Array | undefined {
  const path = join(folder, name);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    checkSize?.(stats.size);
    const fromFolder = relative(realpathSync(folder), realpathSync(path));
    if (fromFolder.split(sep)[0] !== ".." && !isAbsolute(fromFolder)) return readFileSync(path);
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
    const bytes = readBelow(folder, name);
    return bytes && decodeText(bytes);
  };
}

/** A folder that cannot be listed has nothing to give. What is then missing is reported by its name. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isClutter(name));
  } catch {
    return [];
  }
}

function isLinkToFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The nearest first, up to a limit, since a diagram may lie in a home folder. Links to folders are not followed. */
function pathsBelow(folder: string): string[] {
  const paths: string[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    if (paths.length + prefixes.length > AROUND_A_DIAGRAM.files) break;
    for (const entry of entriesOf(join(folder, prefix))) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else if (entry.isFile() || isLinkToFile(join(folder, path))) paths.push(path);
    }
  }
  return paths;
}

/** The folder of a diagram, and all below it. */
export function folderAround(diagram: string): Folder {
  const folder = dirname(diagram);
  return {
    paths: pathsBelow(folder),
    read(name) {
      const checkSize = (bytes: number) => checkBulk({ bytes }, name);
      // The user has named the diagram, so it may be a link to anywhere.
      const target = name === basename(diagram) && isLinkToFile(diagram) ? realpathSync(diagram) : undefined;
      const bytes = target
        ? readBelow(dirname(target), basename(target), checkSize)
        : readBelow(folder, name, checkSize);
      if (bytes) return bytes;
      throw new ModelError({ cause: `There is no file "${join(folder, name)}".` });
    },
  };
}
