import { SimulationError } from "../devs/error";
import { MOST_REPEATS } from "../devs/execution";
import { NEVER, type Seconds, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { NO_LINE } from "../ports/lines";
import type { SeriesWriter } from "../ports/recorder";
import type { Activity } from "./activity";
import { Agenda } from "./agenda";
import { Calls } from "./calls";
import { Core, type WorkWatch } from "./core";
import { Jobs } from "./jobs";
import { ContextSwitches } from "./kernel-work";
import type { LocalClock } from "./local-clock";
import type { SchedulingPolicy } from "./policies";
import { Roster } from "./roster";
import { Task } from "./task";

/**
 * The parts of one kernel, and the order in which things happen within an instant. Loops on the path of every transition
 * count by index: a short run ends before the optimiser has removed the cost of iterators.
 */
export class Scheduler {
  readonly calls = new Calls();
  readonly agenda = new Agenda();
  readonly jobs = new Jobs(this);
  readonly roster = new Roster(this);
  /** Empty until there is a policy. */
  cores: readonly Core[] = [];
  policy: SchedulingPolicy | undefined = undefined;
  /** Undefined if they are free. */
  switches: ContextSwitches | undefined = undefined;
  needsDispatch = false;
  isPowered = true;
  /** When `run` has something to do next. It is kept, because working it out is much of a transition's cost. */
  nextTime: Ticks = NEVER;
  /** The schedule stands still without energy, so it does not show these. */
  outages: SeriesWriter | undefined = undefined;
  private speed = 1;
  private usesWatches = false;
  private deferred: (() => void)[] = [];

  constructor(
    readonly path: readonly string[],
    readonly context: RunContext,
    readonly clock: LocalClock,
  ) {}

  /** In simulation time. */
  get now(): Ticks {
    return this.context.clock.now;
  }

  setUp(policy: SchedulingPolicy, coreCount: number, overhead: Seconds): void {
    this.policy = policy;
    this.cores = Array.from({ length: coreCount }, (_, index) => new Core(index + 1, policy, this.context.clock));
    if (overhead > 0) this.switches = new ContextSwitches(this.cores, overhead);
    this.setSpeed(this.speed);
  }

  requirePolicy(): SchedulingPolicy {
    if (this.policy) return this.policy;
    throw new SimulationError({
      cause: "The kernel has no scheduling policy yet.",
      cure: 'Begin the init function with tt.initKernel("prioFP").',
    });
  }

  /** Ends the init function's time. */
  start(): void {
    this.calls.obeyAbort();
    this.requirePolicy();
    this.endStep();
    this.calls.hasStarted = true;
    this.clock.start();
    this.roster.openTracks();
    this.plan();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    for (const core of this.cores) core.setSpeed(this.isPowered ? speed : 0);
  }

  setPowered(isPowered: boolean): void {
    if (isPowered === this.isPowered) return;
    this.isPowered = isPowered;
    this.outages?.append(this.now, Number(!isPowered));
    this.setSpeed(this.speed);
    if (!isPowered) for (const { journal } of this.roster.activities) journal?.irregular("was left without energy");
  }

  /** Does `action` when the init function, or the present step of the instant, is over. */
  defer(action: () => void): void {
    this.deferred.push(action);
  }

  /** Sets a watch on the execution time that the task, which is running, receives. */
  watch({ core }: Task, watch: WorkWatch): void {
    this.usesWatches = true;
    watch.ticket = this.agenda.nextTicket();
    if (!core.watches.includes(watch)) core.watches.push(watch);
  }

  /** A line on the console, with the place in the code. The run goes on. */
  warn(text: string): void {
    const place = this.context.locate(new Error());
    this.context.recorder.print(place ? `${place.file}:${place.line}: ${text}` : text, "warning");
  }

  /** Brings the accounts up to now. It comes before all else in a transition. */
  catchUp(): void {
    const { cores } = this;
    for (let index = 0; index < cores.length; index++) cores[index].account();
    this.clock.catchUp(this.agenda.firstKey);
  }

  /** Does all that is due now. A segment's end comes before a release at the same time, for one segment only. */
  run(): void {
    const { cores, now } = this;
    this.endStep();
    this.nextTime = this.isPowered ? now : NEVER;
    for (let repeats = 1; this.nextTime <= now; repeats++) {
      if (repeats > MOST_REPEATS) throw this.zeroTimeLoop();
      for (let index = 0; index < cores.length; index++) {
        const { running, segmentEnd } = cores[index];
        if (running && segmentEnd <= now) this.runSegment(running);
      }
      this.endStep();
      if (this.usesWatches || this.hasDueEvent()) this.fireDueEvents();
      this.endStep();
      if (this.needsDispatch) this.dispatchAll();
      this.plan();
    }
  }

  private plan(): void {
    const { cores, now } = this;
    let time = this.needsDispatch ? now : this.clock.dueTimeOf(this.agenda);
    for (let index = 0; index < cores.length; index++)
      time = Math.min(time, this.usesWatches ? cores[index].nextTime : cores[index].segmentEnd);
    this.nextTime = Math.max(time, now);
  }

  private endStep(): void {
    if (this.deferred.length > 0) this.doDeferred();
  }

  private doDeferred(): void {
    for (const action of this.deferred) action();
    this.deferred = [];
  }

  private runSegment(activity: Activity): void {
    const { lines } = this.context;
    if (lines) lines.current = NO_LINE;
    const seconds = this.calls.runSegment(activity);
    if (lines) activity.line = lines.lineOf(lines.current) ?? activity.line;
    const obstacle = activity instanceof Task && activity.obstacle;
    if (seconds >= 0) {
      activity.demand(seconds);
      if (obstacle) this.jobs.leaveCore(activity, 2);
      else activity.core.planSegment();
    } else if (obstacle) {
      throw this.calls.blame(activity, {
        cause: `The job ends in a segment in which the task ${obstacle.describe(activity)}.`,
        cure: "End the segment with that call, as in yield tt.take(…), and the job in the next one.",
      });
    } else if (activity.job) this.jobs.end(activity, activity.job, false);
  }

  private hasDueEvent(): boolean {
    return this.clock.dueTimeOf(this.agenda) <= this.now;
  }

  private fireDueEvents(): void {
    const { agenda, clock } = this;
    for (let fired = 1; ; fired++) {
      const event = this.hasDueEvent() ? agenda.first : undefined;
      const watched = this.usesWatches ? this.firstDueWatch() : undefined;
      if (watched && (!event || (event.key >= clock.now && watched.watch.ticket < event.ticket))) {
        watched.core.watches = watched.core.watches.filter((other) => other !== watched.watch);
        watched.watch.fire();
      } else if (!event) return;
      else if (fired > MOST_REPEATS) throw this.avalanche(event.description);
      else {
        if (!event.recurs) agenda.remove(event);
        event.fire();
      }
    }
  }

  private firstDueWatch(): { core: Core; watch: WorkWatch } | undefined {
    let first;
    for (const core of this.cores) {
      for (const watch of core.watches) {
        if (core.dueTimeOf(watch) <= this.now && watch.ticket < (first?.watch.ticket ?? Infinity))
          first = { core, watch };
      }
    }
    return first;
  }

  private dispatchAll(): void {
    const { cores } = this;
    this.needsDispatch = false;
    for (let index = 0; index < cores.length; index++) this.dispatch(cores[index]);
    this.endStep();
  }

  /** Gives the core to the first in its order. A displacement can itself put kernel work in front. */
  private dispatch(core: Core): void {
    for (let { first } = core; first?.job; { first } = core) {
      if (first === core.running) return core.pinRunning();
      if (first instanceof Task && first.server?.turnAway?.(first)) continue;
      if (!core.running) return this.jobs.giveCore(first, first.job);
      this.jobs.leaveCore(core.running, 1);
    }
  }

  private zeroTimeLoop(): SimulationError {
    return this.calls.blame(this.cores.find((core) => core.nextTime <= this.now)?.running, {
      cause: "Time no longer advances: a million segments have run in a zero-time loop.",
      cure: "Give a segment an execution time above 0, or end the job.",
    });
  }

  private avalanche(description: string): SimulationError {
    return new SimulationError({
      cause: `Over a million timed events are due at once, such as "${description}".`,
      cure: "Every missed period counts: give periodic tasks and timers a start near the present reading of the clock.",
    });
  }
}
