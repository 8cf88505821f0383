import { parentPort, workerData } from "node:worker_threads";
import { serveRun } from "../run/serve";
import { folderReader } from "./model-folder";

// Taken before the run replaces them.
const { setImmediate, setTimeout } = globalThis;
const { folder } = workerData as { folder?: string };

parentPort?.on(
  "message",
  serveRun({
    send: (report, transfer) => parentPort?.postMessage(report, transfer),
    later: (callback, milliseconds) => (milliseconds > 0 ? setTimeout(callback, milliseconds) : setImmediate(callback)),
    readFile: folder === undefined ? undefined : folderReader(folder),
  }),
);
