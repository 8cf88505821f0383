import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { ModelDocument } from "../model/document";
import { RunClient } from "../run/client";
import { hasEnded, type Progress, type Report, type RunOptions } from "../run/protocol";
import type { RunRecord } from "../run/record";
import { breakIn } from "./breaking-in";
import { WORKER_FILE } from "./places";
import { ENDED_BY_CODE, explainDeath } from "./worker-death";

/** Nearly all that a run allocates dies young, and a larger nursery is collected less often. */
const YOUNG_GENERATION_MB = 96;
/** A run looks at its commands every few milliseconds, unless it is in code that does not return. */
const STUCK_MILLISECONDS = 100;

/** In characters of its file. */
const LARGE_MODEL = 4_000_000;

/**
 * Nearly all that compiling allocates lives on. V8 stops copying such objects about only once its nursery has grown to
 * full size, so for a large model it starts at that size. A nursery has three parts.
 */
function startWithFullNursery(): void {
  setFlagsFromString(`--min-semi-space-size=${YOUNG_GENERATION_MB / 3}`);
}

export interface Outcome {
  progress: Progress;
  record: RunRecord;
}

interface Watching {
  /** Stops the run. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onTraced?: (traced: NonNullable<Report["traced"]>) => void;
  /** The worker's flags for Node. By default, those of the process. */
  execArgv?: string[];
}

/** Runs a model in a thread of its own, so that it can be stopped even in endless code, and keeps what it has recorded. */
export function runInWorker(
  { model, folder, text }: { model: ModelDocument; folder?: string; text?: string },
  options: RunOptions,
  { signal, onProgress, onTraced, execArgv }: Watching,
): Promise<Outcome> {
  return new Promise((resolve) => {
    if (text !== undefined && text.length > LARGE_MODEL) startWithFullNursery();
    const worker = new Worker(WORKER_FILE, {
      workerData: { folder, text },
      execArgv,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    let patience: NodeJS.Timeout | undefined;
    let brokenIn = Promise.resolve();
    function interrupt(): void {
      worker.postMessage({ kind: "stop" });
      // The client ends a thread that does not answer, and with it what has not been reported.
      const insist = () => void (brokenIn = breakIn(worker)).then(() => client.send({ kind: "stop" }));
      patience = setTimeout(insist, STUCK_MILLISECONDS);
    }
    // During a break-in this would end only the inspector's call, and the loop would go on for good.
    const terminate = () => void brokenIn.then(() => worker.terminate());
    const client = new RunClient({ send: (command) => worker.postMessage(command), terminate }, (progress) => {
      if (!hasEnded(progress.status)) return onProgress?.(progress);
      clearTimeout(patience);
      signal?.removeEventListener("abort", interrupt);
      resolve({ progress, record: client.record });
    });
    signal?.addEventListener("abort", interrupt);
    worker.on("message", (report: Report) => {
      if (report.traced) onTraced?.(report.traced);
      client.receive(report);
    });
    worker.on("error", (error) => client.abandon(explainDeath(error)));
    worker.on("exit", () => client.abandon(ENDED_BY_CODE));
    // The worker parses the blocks and wires of a large model in a fifth of the time that cloning them takes.
    const sent = text === undefined ? model : { ...model, blocks: undefined, wires: undefined };
    if (signal?.aborted) client.abandon();
    else client.send({ kind: "start", model: sent, options, speed: Infinity });
  });
}
