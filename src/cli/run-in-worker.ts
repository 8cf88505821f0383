import { Worker } from "node:worker_threads";
import type { ModelDocument } from "../model/document";
import { problem } from "../model/problem";
import { type Command, hasEnded, type Progress, type Report, type RunOptions, STOP_GRACE_MILLISECONDS } from "../run/protocol";
import { RunRecord } from "../run/record";
import { WORKER_FILE } from "./places";

export interface Outcome {
  progress: Progress;
  record: RunRecord;
}

function describeDeath(error: NodeJS.ErrnoException | undefined, time: number) {
  return error?.code === "ERR_WORKER_OUT_OF_MEMORY"
    ? problem({ time, cause: "The run ran out of memory.", cure: "Look for a list in the code that only grows." })
    : problem({ time, cause: `The run broke off: ${error?.message ?? "its thread ended"}.`, cure: "Model code must not use promises." });
}

/** Runs a model in a thread of its own, so that Ctrl+C works even in endless code, and keeps what it has recorded. */
export function runInWorker(
  { model, folder }: { model: ModelDocument; folder: string },
  options: RunOptions,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  const worker = new Worker(WORKER_FILE, { workerData: { folder } });
  const send = (command: Command) => worker.postMessage(command);
  const record = new RunRecord();
  let progress: Progress = { status: "running", time: 0, stopTime: 0, transitions: 0, wallSeconds: 0, problems: [] };

  return new Promise((resolve) => {
    function end(ending: Partial<Progress>): void {
      process.off("SIGINT", interrupt);
      worker.removeAllListeners().on("error", () => {});
      void worker.terminate();
      resolve({ progress: { ...progress, ...ending }, record });
    }
    function interrupt(): void {
      send({ kind: "stop" });
      setTimeout(() => end({ status: "stopped" }), STOP_GRACE_MILLISECONDS).unref();
    }
    function die(error?: Error): void {
      end({ status: "failed", problems: [...progress.problems, describeDeath(error, progress.time)] });
    }
    process.once("SIGINT", interrupt);
    worker.on("error", die).on("exit", () => die());
    worker.on("message", ({ records, ...latest }: Report) => {
      record.add(records);
      progress = latest;
      if (hasEnded(progress.status)) end({});
      else onProgress(progress);
    });
    send({ kind: "start", model, options, speed: Infinity });
  });
}
