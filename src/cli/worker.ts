import { parentPort, workerData } from "node:worker_threads";
import type { ModelDocument } from "../model/document";
import type { Command } from "../run/protocol";
import { serveRun } from "../run/serve";
import { onBreakIn } from "./breaking-in";
import { folderReader } from "./model-folder";

// Taken before the run replaces them.
const { setImmediate, setTimeout } = globalThis;
const { folder, text } = workerData as { folder?: string; text?: string };

function withDiagram(command: Command): Command {
  if (command.kind !== "start" || text === undefined) return command;
  const { blocks, wires } = JSON.parse(text) as ModelDocument;
  return { ...command, model: { ...command.model, blocks, wires } };
}

const serve = serveRun({
  send: (report) => parentPort?.postMessage(report),
  later: (callback, milliseconds) => (milliseconds > 0 ? setTimeout(callback, milliseconds) : setImmediate(callback)),
  readFile: folder === undefined ? undefined : folderReader(folder),
});
parentPort?.on("message", (command: Command) => serve(withDiagram(command)));
onBreakIn(() => serve({ kind: "stop" }));
