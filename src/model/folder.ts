import { quoteAll } from "../text/wording";
import type { ModelDocument } from "./document";
import { resolveFileName } from "./file-names";
import { LIMITS } from "./limits";
import { ModelError } from "./problem";
import { decodeText, parseModel } from "./read";
import { writeModel } from "./write";

/** Files by their paths, which have `/` between the parts. */
export type Folder = Map<string, Uint8Array>;

export const MAIN_FILE = "model.tickloom.json";
export const CODE_FILE = /\.([jt]s|m)$/;
export const DATA_FILE = /\.(csv|tsv|txt|dat)$/i;
export const SIMULINK_FILE = /\.(slx|mdl)$/i;
export const DIAGRAM_FILE = /\.tickloom\.json$/;
/** What some file system would refuse or alter. */
const UNPORTABLE = /[<>:"|?*\p{Cc}]|[. ]\/|(^|\/)(con|prn|aux|nul|com\d|lpt\d)[./]/iu;

export function checkBulk(
  { bytes = 0, count = 0 }: { bytes?: number; count?: number },
  file?: string,
  { megabytes, files = Infinity }: { megabytes: number; files?: number } = LIMITS,
): void {
  const excess = bytes > megabytes * 1e6 ? `${megabytes} MB` : count > files && `${files} files`;
  if (!excess) return;
  throw new ModelError({
    file,
    cause: `It holds more than ${excess}, which is the limit for a model.`,
    cure: "Leave out what the model does not use.",
  });
}

export function isArchive([first, second]: Uint8Array): boolean {
  return first === 0x50 && second === 0x4b;
}

/** What systems and tools leave in folders. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.|(__MACOSX|node_modules)(\/|$))/.test(path);
}

export function pathInFolder(name: string, file: string): string {
  const path = resolveFileName(name);
  if (path !== undefined) return path;
  throw new ModelError({
    file,
    cause: `The path "${name}" leads out of the model's folder.`,
    cure: "Pack the folder again, with all of its files inside it.",
  });
}

function liesBeside(path: string): boolean {
  return !isClutter(path) && [CODE_FILE, DATA_FILE, DIAGRAM_FILE].some((kind) => kind.test(path));
}

/** Whether a file can be a model or a part of one, so that others need not be read. */
export function mayBelong(path: string): boolean {
  return liesBeside(path) || (!isClutter(path) && /\.json$/i.test(path));
}

const depthOf = (path: string) => path.split("/").length;
export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

function mainPath(folder: Folder, file?: string): string {
  const paths = [...folder.keys()].filter(mayBelong).sort();
  const holds = (pattern: RegExp) => (path: string) => pattern.test(decodeText(folder.get(path) as Uint8Array));
  const diagrams = paths.filter((path) => DIAGRAM_FILE.test(path));
  // A browser renames a second download to "x.tickloom (1).json".
  const models =
    diagrams.length > 0 ? diagrams : paths.filter((path) => !liesBeside(path)).filter(holds(/"tickloom\//));
  if (models.length === 0)
    throw new ModelError({ file, cause: "There is no model among these files.", cure: "Add its .tickloom.json file." });
  const least = Math.min(...models.map(depthOf));
  const topmost = models.filter((path) => depthOf(path) === least);
  if (new Set(topmost.map(parentOf)).size > 1)
    throw new ModelError({
      file,
      cause: `There are several models: ${quoteAll(topmost)}.`,
      cure: "Open the folder of one of them.",
    });
  return (
    topmost.find((path) => path === parentOf(path) + MAIN_FILE) ??
    // The one with a kernel has code that may call the others.
    topmost.find(holds(/"type"\s*:\s*"kernel"/)) ??
    topmost[0]
  );
}

/** The model in a folder, with the code, data and further diagrams from beside it taken in. */
export function modelFromFolder(folder: Folder, file?: string): ModelDocument {
  const main = mainPath(folder, file);
  const root = parentOf(main);
  const model = parseModel(decodeText(folder.get(main) as Uint8Array), main);
  const beside = [...folder]
    .filter(([path]) => path !== main && path.startsWith(root) && liesBeside(path))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, bytes]) => [path.slice(root.length), decodeText(bytes)] as const);
  return beside.length === 0 ? model : { ...model, files: { ...Object.fromEntries(beside), ...model.files } };
}

/** The reverse. A file that would not come back from a disk as it is stays inside the model's file. */
export function folderOfModel({ files = {}, ...model }: ModelDocument): Folder {
  const encoder = new TextEncoder();
  const folder: Folder = new Map();
  const inside: [string, string][] = [];
  const taken = [`${MAIN_FILE}/`];
  for (const [name, text] of Object.entries(files)) {
    const bytes = encoder.encode(text);
    const place = `${name.normalize().toLowerCase()}/`;
    const isFree = !taken.some((other) => other.startsWith(place) || place.startsWith(other));
    const isPlain = resolveFileName(name) === name && liesBeside(name) && !UNPORTABLE.test(name);
    if (isFree && isPlain && decodeText(bytes) === text) {
      folder.set(name, bytes);
      taken.push(place);
    } else inside.push([name, text]);
  }
  const rest = { ...model, files: inside.length > 0 ? Object.fromEntries(inside) : undefined };
  return folder.set(MAIN_FILE, encoder.encode(writeModel(rest)));
}

/** A name that any file system takes for a file or a folder. */
export function portableName(name = ""): string {
  const plain = name.replace(/[<>:"|?*/\\\p{Cc}]/gu, "_").slice(0, 100);
  const trimmed = plain.replace(/^[. ]+|[. ]+$/g, "");
  return trimmed === "" || isClutter(trimmed) ? "model" : trimmed;
}
