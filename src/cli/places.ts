import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ModelError } from "../model/problem";

// The build puts the command line in dist/cli, beside the IDE in dist/ide.
const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const COMMAND_FILE = beside("tickloom.js");
export const WORKER_FILE = beside("worker.js");
export const IMPORT_WORKER_FILE = beside("import-worker.js");
export const SWEEP_WORKER_FILE = beside("sweep-worker.js");

/** It also holds the examples. */
export function ideFolder(): string {
  const folder = beside("../ide/");
  if (existsSync(beside("../ide/examples"))) return folder;
  throw new ModelError({
    cause: `The IDE and its examples are not in "${folder}".`,
    cure: 'Run "npm run build" in a clone, or install the package again.',
  });
}
