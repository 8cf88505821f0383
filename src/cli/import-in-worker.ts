import { basename } from "node:path";
import { Worker } from "node:worker_threads";
import type { Imported } from "../import/report";
import type { Json } from "../model/document";
import { ModelError } from "../model/problem";
import type { ImportCommand, ImportReport } from "../run/protocol";
import { Interruption } from "./exit";
import { IMPORT_WORKER_FILE } from "./places";

/** Imports in a thread of its own, so that Ctrl+C works even in a setup script that never ends. */
export async function importInWorker(
  path: string,
  setup: string | undefined,
  values: ReadonlyMap<string, Json>,
): Promise<Imported> {
  const parameters = Object.fromEntries(values);
  const command: ImportCommand<string> = { kind: "import", files: path, diagram: basename(path), setup, parameters };
  const worker = new Worker(IMPORT_WORKER_FILE, { workerData: command });
  let interrupt = () => {};
  try {
    return await new Promise((resolve, reject) => {
      process.once("SIGINT", (interrupt = () => reject(new Interruption())));
      worker.on("error", ({ message }: Error) =>
        reject(new ModelError({ file: path, cause: `The import broke off: ${message}.` })),
      );
      // The diagram is named, so there is no choice to make.
      worker.on("message", (report: Exclude<ImportReport, { kind: "choice" }>) =>
        report.kind === "imported" ? resolve(report.imported) : reject(new ModelError(report.problems)),
      );
    });
  } finally {
    process.off("SIGINT", interrupt);
    void worker.terminate();
  }
}
