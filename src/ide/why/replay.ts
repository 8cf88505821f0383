import type { ModelDocument } from "../../model/document";
import { formatProblem, isError } from "../../model/problem";
import { RunClient } from "../../run/client";
import { hasEnded, type Progress, type RunOptions } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { between } from "../../run/sample";
import { Sandbox } from "../run/sandbox";

/** The instant in which a record gets full is not whole. */
const TICK = 1e-12;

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
  const sandbox = new Sandbox();
  const client = new RunClient(sandbox, ({ status, time, problems }: Progress) => {
    if (isCancelled) return;
    const { record } = client;
    const cutAt = record.ofKind("causes").at(0)?.cutAt ?? Infinity;
    if (!hasEnded(status)) return cutAt < Infinity ? client.abandon() : onProgress(time);
    const error = problems.find(isError);
    onEnd({
      record,
      time: time < cutAt ? time : between(TICK, cutAt),
      failure: error && formatProblem(error),
    });
  });
  sandbox.onReport = (report) => client.receive(report);
  sandbox.onFault = ({ reason, cure }) => client.abandon({ cause: `The replay broke off: ${reason}.`, cure });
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
