import { type FaultDetails, SimulationError } from "../devs/error";
import { type CauseId, NO_CAUSE } from "../devs/outbox";
import type { Activity } from "./activity";
import { Task } from "./task";

type CodeKind = "the init function" | "a segment" | "a hook" | "the priority function";

/** Which of the user's code is running, and so what it may call. */
export class Calls {
  /** The task or handler on whose behalf it runs. */
  caller: Activity | undefined = undefined;
  /** Whose segment is under way. A hook of another task can run in the middle of it. */
  executing: Activity | undefined = undefined;
  kind: CodeKind = "the init function";
  /** Whether the init function has returned. */
  hasStarted = false;
  /** Kept, so that the run ends even if the code catches it. */
  abortRequest: SimulationError | undefined = undefined;

  /** What the effects of the running code are put down to. */
  get cause(): CauseId {
    return this.caller?.cause ?? NO_CAUSE;
  }

  /** What is running, in words. */
  get place(): string {
    return this.kind === "a segment" && this.caller ? `a ${this.caller.kind}` : this.kind;
  }

  /** If the code throws, the caller is left standing, for the message. */
  runSegment(activity: Activity): number {
    this.caller = this.executing = activity;
    this.kind = "a segment";
    const seconds = activity.runSegment();
    this.obeyAbort();
    this.caller = this.executing = undefined;
    return seconds;
  }

  callBack(kind: CodeKind, task: Task, code: (view: Task["view"]) => unknown): unknown {
    const { caller, kind: outer } = this;
    this.caller = task;
    this.kind = kind;
    const result = code(task.view);
    this.obeyAbort();
    this.caller = caller;
    this.kind = outer;
    return result;
  }

  obeyAbort(): void {
    if (this.abortRequest) throw this.abortRequest;
  }

  /** An error that the kernel finds in what `activity` did. */
  blame(activity: Activity | undefined, details: FaultDetails): SimulationError {
    this.caller = activity;
    return new SimulationError(details);
  }

  requireInit(primitive: string): void {
    if (!this.hasStarted) return;
    throw new SimulationError({
      cause: `tt.${primitive} is called while the simulation runs.`,
      cure: "Call it in the init function.",
    });
  }

  requireCaller(primitive: string): Activity {
    if (this.caller) return this.caller;
    throw this.misplaced(primitive, "Call it in the code of a task or a handler.");
  }

  requireTask(primitive: string): Task {
    if (this.caller instanceof Task) return this.caller;
    throw this.misplaced(primitive, "Call it in the code of a task.");
  }

  /** The caller of a primitive that is about to block. */
  requireBlockable(primitive: string): Task {
    const { caller } = this;
    if (!(caller instanceof Task) || this.kind !== "a segment") {
      throw new SimulationError({
        cause: `tt.${primitive} would block in ${this.place}, but only a task's own code can wait.`,
        cure: "Call it in a task.",
      });
    }
    if (!caller.obstacle) return caller;
    throw new SimulationError({
      cause: `tt.${primitive} would block, but in this segment the task already ${caller.obstacle.describe(caller)}.`,
      cure: "End the segment after each call that can block, with yield or return.",
    });
  }

  private misplaced(primitive: string, cure: string): SimulationError {
    return new SimulationError({ cause: `tt.${primitive} is called in ${this.place}.`, cure });
  }
}
