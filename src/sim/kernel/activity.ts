import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { type CauseId, NO_CAUSE } from "../devs/outbox";
import { type Seconds, type Ticks, toExactTicks } from "../devs/time";
import { Fifo } from "../ports/fifo";
import type { CodeLine } from "../ports/lines";
import type { StateTrack } from "../ports/recorder";
import { ScheduleState } from "../ports/records";
import { isGenerator } from "../ports/suspensions";
import type { Core } from "./core";
import type { Journal } from "./journal";
import { RankedEntry } from "./urgency-order";

/** A job of a task, or an invocation of a handler. */
export interface Job {
  readonly id: CauseId;
  /** By the kernel's clock, and in simulation time. */
  readonly arrival: Ticks;
  readonly trueArrival: Ticks;
  /** The fraction of a tick that rounding took off a periodic arrival. */
  readonly remainder: number;
  /** What invoked a handler. */
  readonly source: string;
  /** The deadline that a server gave this job alone. */
  serverDeadline: Ticks | undefined;
}

/** Follows the jobs of one task or handler. Logs, watches and servers are all of this kind. */
export interface JobListener {
  arrived?(job: Job): void;
  released?(job: Job): void;
  gotCore?(job: Job, isStart: boolean): void;
  ended?(job: Job, wasKilled: boolean): void;
}

export interface UserCode {
  (...args: unknown[]): unknown;
  /** Where it is written, if it has a file of its own. */
  place?: { file: string; line: number };
}

export const END_OF_JOB = -1;

const GeneratorFunction = function* () {}.constructor;

/** A task or a handler: code that needs the processor, one job at a time. */
export abstract class Activity extends RankedEntry {
  abstract readonly kind: "task" | "handler";
  /** Its place among the kernel's tasks and handlers. */
  number = 0;
  priority = 0;
  isPreemptible = true;
  job: Job | undefined = undefined;
  readonly backlog = new Fifo<Job>();
  readonly listeners: JobListener[] = [];
  hasStarted = false;
  /** Execution time still to be received before the next segment runs. It keeps fractions of a tick. */
  remaining: Ticks = 0;
  /** The fraction of a tick that the present job has received beyond what the accounts, in whole ticks, show. */
  uncredited = 0;
  /** All the execution time that it has received. */
  cpuTime: Ticks = NaN;
  /** For how long the present job has had the core. At another speed than 1, that is not its execution time. */
  timeOnCore: Ticks = 0;
  nextSegment = 1;
  /** Where its latest segment ended, if lines are tracked. */
  line: CodeLine | undefined = undefined;
  /** What the effects of its code are put down to: its job, or the last message that the job took. */
  cause: CauseId = NO_CAUSE;
  state: ScheduleState = ScheduleState.Idle;
  stateSince: Ticks = 0;
  isRecorded = true;
  track: StateTrack | undefined = undefined;
  journal: Journal | undefined = undefined;
  /** Its stack holds the line of the user's code that created this. */
  readonly origin = new Error();

  readonly isGenerator: boolean;
  /** The present job, if the code is a generator. */
  generator: Iterator<unknown> | undefined = undefined;

  constructor(
    readonly name: string,
    /** Where its present job competes. */
    public core: Core,
    readonly code: UserCode,
    public data: unknown,
  ) {
    super();
    // Having been NaN, it is stored as a double. Turning into one in mid-run would undo the optimisation of the whole kernel.
    this.cpuTime = 0;
    this.isGenerator = code instanceof GeneratorFunction;
  }

  /** Makes `job` the present one. */
  take(job: Job, _localTime: Ticks): void {
    this.job = job;
    this.cause = job.id;
    this.hasStarted = false;
    this.remaining = this.uncredited = this.timeOnCore = 0;
    this.nextSegment = 1;
    this.line = undefined;
    this.generator = undefined;
  }

  /** Asks for the execution time that a segment has returned. */
  demand(seconds: Seconds): void {
    const ticks = toExactTicks(seconds);
    this.remaining = ticks < 0.5 ? 0 : ticks;
  }

  receive(executionTime: Ticks): void {
    const owed = this.uncredited + executionTime;
    const whole = Math.round(owed);
    this.remaining -= executionTime;
    this.uncredited = owed - whole;
    this.credit(whole);
  }

  protected credit(executionTime: Ticks): void {
    this.cpuTime += executionTime;
  }

  show(state: ScheduleState, now: Ticks): void {
    this.state = state;
    this.stateSince = now;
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
      if (isGenerator(result) && (this.isGenerator || code.length === 0)) this.generator = result;
    }
    if (this.generator) {
      const step = this.generator.next();
      result = step.done ? END_OF_JOB : step.value;
    }
    if (typeof result === "number" && !Number.isNaN(result)) return result;
    throw this.noExecutionTime(segment, result);
  }

  private noExecutionTime(segment: number, result: unknown): SimulationError {
    const what = isGenerator(result) ? "a generator" : describeValue(result);
    return new SimulationError({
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
