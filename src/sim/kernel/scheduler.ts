import { SimulationError } from "../devs/error";
import { MOST_REPEATS } from "../devs/execution";
import { type CauseId, NO_CAUSE } from "../devs/outbox";
import { type Seconds, type Ticks, toSeconds, toTicks } from "../devs/time";
import { EffectKind } from "../ports/causes";
import type { RunContext } from "../ports/context";
import { ScheduleState } from "../ports/records";
import { type Activity, type Handler, type Job, Task } from "./activity";
import { Agenda } from "./agenda";
import { Core } from "./core";
import type { SchedulingPolicy } from "./policies";
import { Registry } from "./registry";

/** The life of a kernel's jobs, from arrival to end, and the order of things within one instant. */
export class Scheduler {
  readonly tasks = new Registry<Task>("task", "createTask or tt.createPeriodicTask");
  readonly handlers = new Registry<Handler>("handler", "createHandler");
  /** In order of creation. */
  readonly activities: Activity[] = [];
  readonly agenda = new Agenda();
  readonly core = new Core();
  policy: SchedulingPolicy | undefined = undefined;
  /** Whose code is running. */
  caller: Activity | undefined = undefined;
  /** Whether the init function has returned. */
  hasStarted = false;
  /** Kept, so that the run ends even if the code catches it. */
  abortRequest: SimulationError | undefined = undefined;
  private needsDispatch = false;

  constructor(
    readonly path: readonly string[],
    readonly context: RunContext,
  ) {}

  get now(): Ticks {
    return this.context.clock.now;
  }

  /** A time that the code names. Late in a run, seconds no longer tell all ticks apart, but its "now" must be ours. */
  ticksAt(time: Seconds): Ticks {
    return time === toSeconds(this.now) ? this.now : toTicks(time);
  }

  /** The job to which the effects of the running code are put down. */
  get cause(): CauseId {
    return this.caller?.job?.id ?? NO_CAUSE;
  }

  /** When `run` has something to do next. */
  get nextTime(): Ticks {
    if (this.needsDispatch) return this.now;
    return Math.max(this.now, Math.min(this.core.segmentEnd, this.agenda.nextTime));
  }

  add(activity: Task | Handler): void {
    this.requirePolicy();
    activity.number = this.activities.push(activity) - 1;
    if (activity instanceof Task) this.tasks.add(activity.name, activity);
    else this.handlers.add(activity.name, activity);
    if (this.hasStarted) this.openTrack(activity);
  }

  /** Ends the init function's time. Only now is it known what the schedule shows, and under which names. */
  start(): void {
    if (this.abortRequest) throw this.abortRequest;
    this.requirePolicy();
    this.hasStarted = true;
    for (const activity of this.activities) this.openTrack(activity);
  }

  requirePolicy(): SchedulingPolicy {
    if (this.policy) return this.policy;
    throw new SimulationError({
      cause: "The kernel has no scheduling policy yet.",
      cure: 'Begin the init function with tt.initKernel("prioFP").',
    });
  }

  /** Where a task and a handler share the name, the task is meant. */
  activity(name: unknown): Activity {
    return this.tasks.find(name) ?? this.handlers.find(name) ?? this.tasks.get(name);
  }

  requireCaller(primitive: string): Activity {
    if (this.caller) return this.caller;
    throw new SimulationError({
      cause: `tt.${primitive} is called in the init function.`,
      cure: "Call it in the code of a task or a handler.",
    });
  }

  requireInit(primitive: string): void {
    if (!this.hasStarted) return;
    throw new SimulationError({
      cause: `tt.${primitive} is called while the simulation runs.`,
      cure: "Call it in the init function.",
    });
  }

  /** A job is asked for. It is released at once, or when those before it have ended. */
  arrive(activity: Activity, cause: CauseId, source = "", remainder = 0): void {
    const job = {
      id: this.context.causes.add(EffectKind.Job, activity.number, cause),
      arrival: this.now,
      remainder,
      source,
    };
    if (activity.job) activity.backlog.push(job);
    else this.release(activity, job);
  }

  /** After a change of its attributes: a task with a job drops behind its equals, even if its key is the same. */
  placeAgain(task: Task): void {
    if (task.job) this.place(task);
  }

  /** Does all that is due now. A segment's end comes before a release at the same time, for one segment only. */
  run(): void {
    const { core, agenda, now } = this;
    core.account(now);
    for (let repeats = 1; ; repeats++) {
      const { running } = core;
      if (running && core.segmentEnd <= now) {
        if (repeats > MOST_REPEATS) throw this.zeroTimeLoop(running);
        this.runSegment(running);
      }
      agenda.fireDue(now);
      core.dispatch(now);
      if (core.segmentEnd > now) break;
    }
    this.needsDispatch = false;
  }

  private runSegment(activity: Activity): void {
    this.caller = activity;
    const seconds = activity.runSegment();
    if (this.abortRequest) throw this.abortRequest;
    this.caller = undefined;
    if (seconds >= 0) this.core.execute(activity, toTicks(seconds), this.now);
    else if (activity.job) this.finish(activity, activity.job);
  }

  private release(activity: Activity, job: Job): void {
    activity.release(job, this.now);
    activity.show(ScheduleState.Ready, this.now);
    this.place(activity);
  }

  private place(activity: Activity): void {
    this.core.place(activity, activity instanceof Task ? this.requirePolicy().keyOf(activity) : activity.priority);
    this.needsDispatch = true;
  }

  private finish(activity: Activity, job: Job): void {
    this.core.remove(activity);
    activity.finish(job, this.now);
    const next = activity.backlog.shift();
    if (next) this.release(activity, next);
    else activity.show(ScheduleState.Idle, this.now);
  }

  private openTrack(activity: Activity): void {
    if (!activity.isRecorded) return;
    const isNamesake = activity.kind === "handler" && this.tasks.find(activity.name) !== undefined;
    const name = isNamesake ? `${activity.name} (handler)` : activity.name;
    const details = { origin: this.context.locate(activity.origin), policy: this.requirePolicy().name };
    activity.track = this.context.recorder.schedule(this.path, name, details);
  }

  private zeroTimeLoop(running: Activity): SimulationError {
    this.caller = running;
    return new SimulationError({
      cause: "Time no longer advances: a million segments have run in a zero-time loop.",
      cure: "Give a segment an execution time above 0, or end the job.",
    });
  }
}
