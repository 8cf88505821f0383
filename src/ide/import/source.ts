import { openArchive } from "../../model/archive";
import { checkBulk, DIAGRAM_FILE, isClutter, SIMULINK_FILE } from "../../model/folder";
import { AROUND_A_DIAGRAM } from "../../model/limits";
import { bytesOf, type PlacedFile } from "../files/reading";

/** What the user has dropped. The worker reads a file when it needs it. Of others, the name tells all. */
export interface ImportSource {
  archive?: File;
  loose: readonly (readonly [path: string, file?: File])[];
}

const MAY_BE_READ = /\.(m|slx|mdl|mat|csv|tsv|txt|dat)$/i;

export function looseFiles(files: readonly PlacedFile[]): ImportSource["loose"] {
  return files.map(([path, file]) => (MAY_BE_READ.test(path) ? [path, file] : [path]));
}

/** Where there is a Tickloom model too, that is the one that is meant. */
function holdsOnlySimulink(paths: readonly string[]): boolean {
  const holds = (kind: RegExp) => paths.some((path) => kind.test(path) && !isClutter(path));
  return holds(SIMULINK_FILE) && !holds(DIAGRAM_FILE);
}

/** Undefined if the files are not for importing. */
export async function sourceOf(files: readonly PlacedFile[]): Promise<ImportSource | undefined> {
  if (holdsOnlySimulink(files.map(([path]) => path))) return { loose: looseFiles(files) };
  const [[name, archive]] = files;
  if (files.length > 1 || !/\.zip$/i.test(name)) return undefined;
  checkBulk({ bytes: archive.size }, name, AROUND_A_DIAGRAM);
  const { paths } = openArchive(await bytesOf(archive), name);
  // A .slx is a zip, and some downloads rename it so.
  if (paths.includes("simulink/blockdiagram.xml"))
    return { loose: [[name.replace(/(\.slx)?\.zip$/i, ".slx"), archive]] };
  return holdsOnlySimulink(paths) ? { archive, loose: [] } : undefined;
}
