import { importModel } from "../import";
import type { Folder } from "../import/report";
import { findDiagrams } from "../import/simulink/finding";
import { DEFAULT_SETTINGS } from "../model/document";
import { checkBulk } from "../model/folder";
import { ModelError, problem } from "../model/problem";
import { RandomStreams } from "../sim/devs/random";
import { installRunGlobals } from "./globals";
import type { ImportCommand, ImportReport } from "./protocol";

/** Reads each file once, and no more in all than a model may hold. */
function bounded(folder: Folder): Folder {
  const known = new Map<string, Uint8Array>();
  let bytes = 0;
  return {
    paths: folder.paths,
    unlisted: folder.unlisted,
    read(path) {
      let file = known.get(path);
      if (!file) {
        known.set(path, (file = folder.read(path)));
        checkBulk({ bytes: (bytes += file.length), count: known.size }, "The diagram with its code");
      }
      return file;
    },
  };
}

function importFrom(folder: Folder, { kind: _kind, files: _files, ...request }: ImportCommand<unknown>): ImportReport {
  const { diagrams, meant } =
    request.diagram === undefined ? findDiagrams(folder) : { diagrams: undefined, meant: request.diagram };
  if (meant === undefined) {
    if (diagrams?.length) return { kind: "choice", diagrams };
    throw new ModelError({ cause: "These files hold libraries, but no model.", cure: "Add its .slx or .mdl file." });
  }
  // The author's scripts run as they will in a run. What they print is shown then.
  const random = new RandomStreams(DEFAULT_SETTINGS.seed).ofBlock({ path: [] });
  const restore = installRunGlobals({ now: () => 0, random, print() {} });
  try {
    const imported = importModel(bounded(folder), { ...request, diagram: meant });
    return { kind: "imported", diagram: meant, diagrams, imported };
  } finally {
    restore();
  }
}

/** For a worker, since it runs the author's scripts, which may never end. It does not throw. */
export function serveImport<Files>(command: ImportCommand<Files>, open: (files: Files) => Folder): ImportReport {
  try {
    return importFrom(open(command.files), command);
  } catch (error) {
    const cause = `The import broke off: ${String(error)}`;
    return { kind: "failed", problems: error instanceof ModelError ? error.problems : [problem({ cause })] };
  }
}
