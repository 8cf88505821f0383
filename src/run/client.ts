import { problem, type ProblemDetails } from "../model/problem";
import { type Command, hasEnded, type Progress, type Report } from "./protocol";
import { RunRecord } from "./record";

/** A worker that has not answered `stop` by then is stuck in a user's code, and is ended from outside. */
const STOP_GRACE_MILLISECONDS = 300;

/** The line to a worker, on either host. */
export interface WorkerLink {
  send(command: Command): void;
  terminate(): void;
}

/** The side of a run that starts it, steers it and keeps its record. However the run ends, the worker is ended too. */
export class RunClient {
  readonly record = new RunRecord();
  progress: Progress = { status: "running", time: 0, stopTime: 0, transitions: 0, wallSeconds: 0, problems: [] };
  private deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly link: WorkerLink,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  send(command: Command): void {
    if (hasEnded(this.progress.status)) return;
    this.link.send(command);
    if (command.kind === "stop") this.deadline ??= setTimeout(() => this.abandon(), STOP_GRACE_MILLISECONDS);
  }

  receive({ records, traced: _, ...progress }: Report): void {
    if (hasEnded(this.progress.status)) return;
    this.record.add(records);
    this.update(progress);
    this.send({ kind: "received" });
  }

  /** Ends the run without waiting for the worker: as stopped, or, given a cause, as failed. */
  abandon(failure?: Pick<ProblemDetails, "cause" | "cure">): void {
    const { progress } = this;
    if (hasEnded(progress.status)) return;
    const problems = failure ? [...progress.problems, problem({ ...failure, time: progress.time })] : progress.problems;
    this.update({ ...progress, status: failure ? "failed" : "stopped", next: undefined, problems, isAbandoned: true });
  }

  private update(progress: Progress): void {
    this.progress = progress;
    if (hasEnded(progress.status)) {
      clearTimeout(this.deadline);
      this.link.terminate();
    }
    this.onProgress(progress);
  }
}
