import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import type { CauseId } from "../devs/outbox";
import type { Seconds, Ticks } from "../devs/time";
import type { SeriesWriter, StateTrack } from "../ports/recorder";
import { ScheduleState } from "../ports/records";
import type { PeriodicEvent } from "./agenda";
import { Fifo } from "./fifo";
import { QueueEntry } from "./priority-queue";

/** A job of a task, or an invocation of a handler. */
export interface Job {
  readonly id: CauseId;
  readonly arrival: Ticks;
  /** The fraction of a tick that rounding took off a periodic arrival. */
  readonly remainder: number;
  /** What invoked a handler. */
  readonly source: string;
}

export type UserCode = (...args: unknown[]) => unknown;

const END_OF_JOB = -1;

const GeneratorFunction = function* () {}.constructor;

function isGeneratorObject(value: unknown): value is Iterator<unknown> {
  return typeof value === "object" && value !== null && "next" in value && Symbol.iterator in value;
}

/** A task or a handler: code that needs the processor, one job at a time. */
export abstract class Activity extends QueueEntry {
  abstract readonly kind: "task" | "handler";
  /** Its place among the kernel's tasks and handlers. */
  number = 0;
  priority = 0;
  job: Job | undefined = undefined;
  readonly backlog = new Fifo<Job>();
  hasStarted = false;
  /** Processor time still to be received before the next segment runs. */
  remaining: Ticks = 0;
  /** Processor time received: in all, and by the present job. */
  cpuTime: Ticks = 0;
  jobTime: Ticks = 0;
  nextSegment = 1;
  state: ScheduleState = ScheduleState.Idle;
  isRecorded = true;
  track: StateTrack | undefined = undefined;
  /** Its stack holds the line of the user's code that created this. */
  readonly origin = new Error();

  private readonly isGenerator: boolean;
  /** The present job, if the code is a generator. */
  generator: Iterator<unknown> | undefined = undefined;

  constructor(
    readonly name: string,
    private readonly code: UserCode,
    public data: unknown,
  ) {
    super();
    this.isGenerator = code instanceof GeneratorFunction;
  }

  /** Makes `job` the present one. */
  release(job: Job, _now: Ticks): void {
    this.job = job;
    this.hasStarted = false;
    this.remaining = this.jobTime = 0;
    this.nextSegment = 1;
    this.generator = undefined;
  }

  /** The present job gets the processor for the first time. */
  start(_job: Job, _now: Ticks): void {
    this.hasStarted = true;
  }

  finish(_job: Job, _now: Ticks): void {
    this.job = undefined;
  }

  show(state: ScheduleState, now: Ticks): void {
    this.state = state;
    this.track?.set(now, state);
  }

  /** Runs the next segment's code. Returns its execution time, which is negative if the job ends. */
  runSegment(): Seconds {
    const segment = this.nextSegment++;
    const { code, data } = this;
    let result: unknown;
    if (!this.generator) {
      result = this.isGenerator ? code(data) : code(segment, data);
      // A function such as `() => body(0.1)` takes no arguments, so it does not matter that it was called for a segment.
      if (isGeneratorObject(result) && (this.isGenerator || code.length === 0)) this.generator = result;
    }
    if (this.generator) {
      const step = this.generator.next();
      result = step.done ? END_OF_JOB : step.value;
    }
    if (typeof result === "number" && !Number.isNaN(result)) return result;
    const what = isGeneratorObject(result) ? "a generator" : describeValue(result);
    throw new SimulationError({
      cause: `Segment ${segment} ${this.generator ? "yields" : "returns"} ${what}, not an execution time.`,
      cure: this.generator
        ? "Yield a number of seconds."
        : "Return a number of seconds, or -1 to end the job. Code that yields must be a function* itself.",
    });
  }
}

export class Handler extends Activity {
  readonly kind = "handler";
}

export const TaskLog = { ResponseTime: 1, ReleaseLatency: 2, StartLatency: 3, ExecutionTime: 4 } as const;

export class Task extends Activity {
  readonly kind = "task";
  /** Relative to a job's arrival. It is rounded only in the sum, or deadlines that are equal could differ by a tick. */
  deadline: Ticks = 0;
  wcet: Ticks = 0;
  arrivals: PeriodicEvent | undefined = undefined;
  /** Of the present job. */
  releaseTime: Ticks = 0;
  absoluteDeadline: Ticks = 0;
  /** The `jobTime` at which the budget is used up. */
  allowance: Ticks = 0;
  /** Indexed by `TaskLog`. */
  readonly logs: (SeriesWriter | undefined)[] = [undefined, undefined, undefined, undefined, undefined];

  override release(job: Job, now: Ticks): void {
    super.release(job, now);
    this.releaseTime = now;
    this.absoluteDeadline = job.arrival + Math.round(job.remainder + this.deadline);
    this.allowance = this.wcet;
    this.logs[TaskLog.ReleaseLatency]?.appendDuration(now, now - job.arrival);
  }

  override start(job: Job, now: Ticks): void {
    super.start(job, now);
    this.logs[TaskLog.StartLatency]?.appendDuration(now, now - job.arrival);
  }

  override finish(job: Job, now: Ticks): void {
    super.finish(job, now);
    this.logs[TaskLog.ResponseTime]?.appendDuration(now, now - job.arrival);
    this.logs[TaskLog.ExecutionTime]?.appendDuration(now, this.jobTime);
  }
}
