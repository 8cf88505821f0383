import { totalmem } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { StartWorker } from "../../run/sweep/pool";
import { SWEEP_WORKER_FILE } from "../places";
import { ENDED_BY_CODE, explainDeath } from "../worker-death";

const [LEAST_HEAP_MB, MOST_HEAP_MB] = [512, 4096];
/** Half of what a single run gets, since there is a thread for each core. */
const YOUNG_GENERATION_MB = 48;
const SHARE_OF_MEMORY = 0.75;

/** The threads share the memory, so that runs that leak are ended before the system ends the sweep. */
function heapMegabytes(jobs: number): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(LEAST_HEAP_MB, Math.min(MOST_HEAP_MB, Math.floor((SHARE_OF_MEMORY * bytes) / jobs / (1 << 20))));
}

/** Starts the threads of a pool that has `jobs` of them at a time. */
export function threadsFor(jobs: number): StartWorker {
  // Left alone, V8 lets the remains of finished runs grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, maxOldGenerationSizeMb: heapMegabytes(jobs) };
  return (onReport, onDeath) => {
    const worker = new Worker(SWEEP_WORKER_FILE, { resourceLimits });
    let { cause } = ENDED_BY_CODE;
    worker.on("message", onReport);
    worker.on("error", (error) => (cause = Object.values(explainDeath(error)).join(" ")));
    // Only by then have all its rows arrived, so that the right run gets the blame.
    worker.on("exit", () => onDeath(cause));
    return { send: (command) => worker.postMessage(command), terminate: () => void worker.terminate() };
  };
}
