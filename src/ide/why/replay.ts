import type { ModelDocument } from "../../model/document";
import { formatProblem, isError } from "../../model/problem";
import { RunClient } from "../../run/client";
import { hasEnded, type Progress, type RunOptions } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { Sandbox } from "../run/sandbox";

export interface Replayed {
  record: RunRecord;
  /** How far its record reaches. */
  time: number;
  /** What went wrong, if something did. */
  failure: string | undefined;
}

/** Runs a model once more, in a worker of its own, recording causes. Returns a function that cancels it. */
export function replay(
  model: ModelDocument,
  options: Pick<RunOptions, "stopTime" | "edits">,
  onProgress: (time: number) => void,
  onEnd: (replayed: Replayed) => void,
): () => void {
  let isCancelled = false;
  let recordedTo = 0;
  const sandbox = new Sandbox();
  const client = new RunClient(sandbox, ({ status, time, problems }: Progress) => {
    if (isCancelled) return;
    const { record } = client;
    // The console's limit has a notice too, but costs no causes.
    const isFull = record.notices.some((notice) => notice.startsWith("The record"));
    if (!isFull) recordedTo = time;
    if (!hasEnded(status)) return isFull ? client.abandon() : onProgress(time);
    const error = problems.find(isError);
    onEnd({ record, time: recordedTo, failure: error && formatProblem(error) });
  });
  sandbox.onReport = (report) => client.receive(report);
  sandbox.onFault = (message) => client.abandon({ cause: `The replay broke off: ${message}.`, cure: "Ask again." });
  client.send({
    kind: "start",
    model,
    options: { ...options, recordDetails: true, recordCauses: true },
    speed: Infinity,
  });
  return () => {
    isCancelled = true;
    client.abandon();
  };
}
