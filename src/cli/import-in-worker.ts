import { basename } from "node:path";
import { Worker } from "node:worker_threads";
import type { Imported } from "../import/report";
import type { Json } from "../model/document";
import { ModelError } from "../model/problem";
import type { ImportCommand, ImportReport } from "../run/protocol";
import { interruptible, Interruption } from "./interruption";
import { IMPORT_WORKER_FILE } from "./places";
import { explainDeath } from "./worker-death";

/** Imports in a thread of its own, so that Ctrl+C works even in a setup script that never ends. */
export async function importInWorker(
  path: string,
  setup: string | undefined,
  values: ReadonlyMap<string, Json>,
): Promise<Imported> {
  const parameters = Object.fromEntries(values);
  const command: ImportCommand<string> = { kind: "import", files: path, diagram: basename(path), setup, parameters };
  const worker = new Worker(IMPORT_WORKER_FILE, { workerData: command });
  const answer = (signal: AbortSignal) =>
    new Promise<Imported>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(new Interruption()));
      worker.on("error", (error: NodeJS.ErrnoException) =>
        reject(new ModelError({ file: path, ...explainDeath(error, "import") })),
      );
      // The diagram is named, so there is no choice to make.
      worker.on("message", (report: Exclude<ImportReport, { kind: "choice" }>) =>
        report.kind === "imported" ? resolve(report.imported) : reject(new ModelError(report.problems)),
      );
    });
  return interruptible(answer).finally(() => void worker.terminate());
}
