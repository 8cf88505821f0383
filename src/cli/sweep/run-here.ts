import { availableParallelism } from "node:os";
import { runOnPool } from "../../run/sweep/pool";
import type { RunRow } from "../../run/sweep/rows";
import { interruptible } from "../interruption";
import type { SweepFolder } from "./sweep-folder";
import { threadsFor } from "./threads";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Does runs on this machine's threads, and stores their rows. Ctrl+C or SIGTERM ends it early, and what has no row then
 * is still missing.
 */
export async function runHere(
  folder: SweepFolder,
  { jobs = availableParallelism(), wanted = folder.missing() }: { jobs?: number; wanted?: Iterable<number> } = {},
): Promise<void> {
  const { model, plan } = folder.manifest;
  const startWorker = threadsFor(Math.max(1, Math.min(jobs, folder.total - folder.done)));
  const onRow = (row: RunRow) => folder.store(row);
  try {
    await interruptible((signal) => runOnPool({ model, plan, wanted, jobs, startWorker, onRow, signal }), STOP_SIGNALS);
  } finally {
    folder.close();
  }
}
