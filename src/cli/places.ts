import { fileURLToPath } from "node:url";

// The build puts the command line in dist/cli, beside the IDE in dist/ide.
export const IDE_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ "../ide/", import.meta.url));
export const COMMAND_FILE = fileURLToPath(new URL(/* @vite-ignore */ "./tickloom.js", import.meta.url));
export const WORKER_FILE = fileURLToPath(new URL(/* @vite-ignore */ "./worker.js", import.meta.url));
export const IMPORT_WORKER_FILE = fileURLToPath(new URL(/* @vite-ignore */ "./import-worker.js", import.meta.url));
export const SWEEP_WORKER_FILE = fileURLToPath(new URL(/* @vite-ignore */ "./sweep-worker.js", import.meta.url));
