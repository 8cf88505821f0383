import { availableParallelism } from "node:os";
import { runOnPool } from "../../run/sweep/pool";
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
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  for (const name of STOP_SIGNALS) process.once(name, stop);
  try {
    const startWorker = threadsFor(Math.max(1, Math.min(jobs, folder.total - folder.done)));
    await runOnPool({
      model,
      plan,
      wanted,
      jobs,
      startWorker,
      onRow: (row) => folder.store(row),
      signal: stopping.signal,
    });
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
    folder.close();
  }
}
