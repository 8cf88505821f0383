import { isClutter, SIMULINK_FILE } from "../../model/folder";
import { ModelError } from "../../model/problem";
import type { Folder } from "../report";
import { NoModelError, readSimulink } from "./read";

/** Simulink's cache, and TrueTime's library, whichever release saved it. */
const NEVER_MEANT = /(^|\/)(slprj\/|truetime\.\w+$)/i;
const MARK_OF_TRUETIME = /(?<=^|\/)(init_truetime\.m|kernel\/ttkernel\.cpp)$/;
/** Telling a library takes a reading, so past this many files the rest are offered unread. */
const MOST_READ = 200;

/** A damaged diagram is still offered, so that its fault is told. */
function isLibrary(folder: Folder, path: string): boolean {
  try {
    readSimulink(folder.read(path), path);
    return false;
  } catch (error) {
    if (error instanceof ModelError) return error instanceof NoModelError;
    throw error;
  }
}

/** The diagrams that a user may want, those in a copy of TrueTime last, and the one that is meant if that is plain. */
export function findDiagrams(folder: Folder): { diagrams: string[]; meant?: string } {
  const files = folder.paths.filter((path) => SIMULINK_FILE.test(path) && !isClutter(path)).sort();
  if (files.length === 1) return { diagrams: files, meant: files[0] };
  const copies = folder.paths
    .filter((path) => MARK_OF_TRUETIME.test(path))
    .map((path) => path.replace(MARK_OF_TRUETIME, ""));
  const isTrueTimes = (path: string) =>
    copies.some((copy) => path.startsWith(copy) && /^(examples|kernel)\//.test(path.slice(copy.length)));
  const diagrams = files
    .filter((path) => !NEVER_MEANT.test(path))
    .sort((a, b) => Number(isTrueTimes(a)) - Number(isTrueTimes(b)))
    .filter((path, index) => index >= MOST_READ || !isLibrary(folder, path));
  const own = diagrams.filter((path) => !isTrueTimes(path));
  return { diagrams, meant: own.length === 1 || diagrams.length === 1 ? diagrams[0] : undefined };
}
