import type { Clock } from "../devs/clock";
import { after, NEVER, type Ticks } from "../devs/time";
import type { Activity } from "./activity";
import type { Task } from "./task";
import { type Ranking, UrgencyOrder } from "./urgency-order";

/** A timed event that comes due by the execution time that the running task receives. It ends when that leaves the core. */
export interface WorkWatch {
  readonly description: string;
  /** Its place among timed events that are due together. */
  ticket: number;
  /** The execution time until it fires. */
  left(): Ticks;
  fire(): void;
}

const BY_PRIORITY: Ranking<Activity> = { keyOf: ({ priority }) => priority, isVolatile: false };

/** One processor core: its ready order, and the account of the time that it gives to the first in that order. */
export class Core {
  running: Activity | undefined = undefined;
  /** When `running` will have received all the time that it asked for. */
  segmentEnd: Ticks = NEVER;
  watches: WorkWatch[] = [];
  private speed = 1;
  private accountedTo: Ticks = 0;
  /**
   * What rounding took off the time of the segment's end or the watch that has just come due. What runs next makes up
   * for it. Otherwise three thirds of a period could outlast the period, and a load of exactly 1 would miss deadlines.
   */
  private lag = 0;
  private readonly handlers = new UrgencyOrder(BY_PRIORITY);
  private readonly tasks: UrgencyOrder<Activity>;
  /** Non-preemptible code that has had the core stands in front of the order of its kind. */
  private readonly pinned: Record<Activity["kind"], Activity | undefined> = { task: undefined, handler: undefined };

  constructor(
    /** From 1. */
    readonly number: number,
    ranking: Ranking<Task>,
    private readonly clock: Clock,
  ) {
    this.tasks = new UrgencyOrder<Activity>(ranking);
  }

  get first(): Activity | undefined {
    return this.pinned.handler ?? this.handlers.first ?? this.pinned.task ?? this.tasks.first;
  }

  /** When it next needs attention. */
  get nextTime(): Ticks {
    let time = this.segmentEnd;
    for (const watch of this.watches) time = Math.min(time, this.dueTimeOf(watch));
    return time;
  }

  /** Whether it has a place in the order that can change. */
  ranks(activity: Activity): boolean {
    return this.orderOf(activity).has(activity);
  }

  /** Puts it behind its equals. It stays in the order while it runs, so a preempted task keeps its place. */
  place(activity: Activity): void {
    this.orderOf(activity).place(activity);
  }

  remove(activity: Activity): void {
    this.orderOf(activity).remove(activity);
    if (!activity.isPreemptible && this.pinned[activity.kind] === activity) this.pinned[activity.kind] = undefined;
  }

  /** From now on nothing of its kind passes what is running, if that is non-preemptible. */
  pinRunning(): void {
    const { running } = this;
    if (!running || running.isPreemptible || !this.ranks(running)) return;
    this.remove(running);
    this.pinned[running.kind] = running;
  }

  occupy(activity: Activity): void {
    this.running = activity;
    this.pinRunning();
    this.planSegment();
  }

  vacate(): void {
    this.running = undefined;
    this.segmentEnd = NEVER;
    if (this.watches.length > 0) this.watches = [];
  }

  /** Credits what is running with the time since the last call. */
  account(): void {
    const { running, speed, lag } = this;
    const { now } = this.clock;
    const elapsed = now - this.accountedTo;
    if (elapsed === 0) return;
    const isWorking = running !== undefined && speed > 0;
    const exact = isWorking ? this.workThatEndsNow(running) : NaN;
    const isExact = !Number.isNaN(exact);
    this.accountedTo = now;
    // Within what rounds to 0, so that a segment of no length takes no time.
    this.lag = isExact ? Math.max(-0.5, Math.min(lag + exact / speed - elapsed, 0.4999)) : 0;
    if (!isWorking) return;
    running.timeOnCore += elapsed;
    running.receive(isExact ? exact : Math.min(running.remaining, (elapsed - lag) * speed));
  }

  /** At a speed of 0 it stands still. */
  setSpeed(speed: number): void {
    this.speed = speed;
    this.planSegment();
  }

  /** To be called when what is running needs another amount of time. */
  planSegment(): void {
    const { running, speed } = this;
    this.segmentEnd =
      running && speed > 0 ? after(this.clock.now, Math.round(this.lag + running.remaining / speed)) : NEVER;
  }

  /** Measured from the segment's end where the two coincide, so that rounding cannot part them. */
  dueTimeOf(watch: WorkWatch): Ticks {
    const { running } = this;
    const left = watch.left();
    if (!running || left <= 0) return this.accountedTo;
    const remaining = Math.round(running.uncredited + running.remaining);
    if (left >= remaining) return left === remaining ? this.segmentEnd : NEVER;
    return this.accountedTo + Math.round(this.lag + (left - running.uncredited) / this.speed);
  }

  readyOrder(): Activity[] {
    const { handler, task } = this.pinned;
    return [handler, ...this.handlers.inOrder(), task, ...this.tasks.inOrder()].filter((entry) => entry !== undefined);
  }

  /** Those of `tasks` that are in the ready order, in that order. */
  readyAmong(tasks: ReadonlySet<Task>): Task[] {
    const pinned = this.pinned.task as Task;
    return [...(tasks.has(pinned) ? [pinned] : []), ...(this.tasks.among(tasks) as Task[])];
  }

  /** A segment or a watch that comes due has received exactly its execution time, however that instant was rounded. NaN if none does. */
  private workThatEndsNow(running: Activity): Ticks {
    if (this.clock.now >= this.segmentEnd) return running.remaining;
    return this.watches.length === 0 ? NaN : this.watchedWorkThatEndsNow(running);
  }

  private watchedWorkThatEndsNow(running: Activity): Ticks {
    const due = this.watches.find((watch) => this.dueTimeOf(watch) === this.clock.now);
    return due ? due.left() - running.uncredited : NaN;
  }

  private orderOf(activity: Activity): UrgencyOrder<Activity> {
    return activity.kind === "handler" ? this.handlers : this.tasks;
  }
}
