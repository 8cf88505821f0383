import { parentPort, workerData } from "node:worker_threads";
import { serveImport } from "../run/import";
import type { ImportCommand } from "../run/protocol";
import { folderAround } from "./model-folder";

parentPort?.postMessage(serveImport(workerData as ImportCommand<string>, folderAround));
