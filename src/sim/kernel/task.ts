import { type Ticks, toSeconds } from "../devs/time";
import type { ScheduleState } from "../ports/records";
import { Activity, type Job } from "./activity";
import type { PeriodicEvent } from "./agenda";
import type { HookKind, TaskView } from "./api";
import type { Core } from "./core";
import type { Server } from "./servers/server";

/** What keeps a task that has a job out of the ready order. */
export interface Obstacle {
  /** How the schedule shows such a task. */
  readonly state: ScheduleState;
  /** Completes "The task …": `waits for the monitor "bus", which "logger" holds`. */
  describe(task: Task): string;
  /** The task's job is killed. */
  abandon(task: Task): void;
  /** Who can let the task go on, as far as the run has shown. Undefined stands for the init function. */
  helpers?(task: Task): (Activity | undefined)[];
}

export type Hook = (view: TaskView) => void;

export class Task extends Activity {
  readonly kind = "task";
  /** Relative to a job's arrival. It is rounded only in the sum, or deadlines that are equal could differ by a tick. */
  deadline: Ticks = 0;
  wcet: Ticks = 0;
  isWcetSet = false;
  arrivals: PeriodicEvent | undefined = undefined;
  /** Becomes its core at the next release or wake-up. */
  affinity: Core = this.core;
  server: Server | undefined = undefined;
  hooks: Partial<Record<HookKind, Hook>> | undefined = undefined;
  obstacle: Obstacle | undefined = undefined;
  /** The smallest key that it has been lent. */
  loan = Infinity;
  /** True while its finish hook runs, which still sees the job. */
  isEnding = false;

  // Of the present job, by the kernel's clock.
  arrivalTime: Ticks = 0;
  releaseTime: Ticks = 0;
  ownDeadline: Ticks = 0;
  budget: Ticks = 0;

  private cachedView: TaskView | undefined = undefined;

  /** The deadline that the job is scheduled by, which its server may have given it. */
  get absoluteDeadline(): Ticks {
    return this.server?.deadlineOf?.(this) ?? this.ownDeadline;
  }

  get view(): TaskView {
    return (this.cachedView ??= viewOf(this));
  }

  deadlineFor({ arrival, remainder }: Job): Ticks {
    return arrival + Math.round(remainder + this.deadline);
  }

  override take(job: Job, localTime: Ticks): void {
    super.take(job, localTime);
    this.arrivalTime = job.arrival;
    this.releaseTime = localTime;
    this.ownDeadline = this.deadlineFor(job);
    this.budget = this.wcet;
  }

  protected override credit(executionTime: Ticks): void {
    super.credit(executionTime);
    this.budget -= executionTime;
    this.server?.charge?.(executionTime);
  }
}

function viewOf(task: Task): TaskView {
  const fields: { [Name in keyof TaskView]: () => unknown } = {
    name: () => task.name,
    priority: () => task.priority,
    deadline: () => toSeconds(task.deadline),
    period: () => task.arrivals?.period ?? Infinity,
    wcet: () => toSeconds(task.wcet),
    arrival: () => toSeconds(task.arrivalTime),
    release: () => toSeconds(task.releaseTime),
    absDeadline: () => toSeconds(task.absoluteDeadline),
    budget: () => toSeconds(task.budget),
    data: () => task.data,
  };
  const getters = Object.entries(fields).map(([name, get]) => [name, { get, enumerable: true }] as const);
  return Object.freeze(Object.defineProperties({}, Object.fromEntries(getters))) as TaskView;
}
