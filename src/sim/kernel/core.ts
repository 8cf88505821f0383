import { after, NEVER, type Ticks } from "../devs/time";
import { ScheduleState } from "../ports/records";
import type { Activity } from "./activity";
import { PriorityQueue } from "./priority-queue";

/** One processor core: its ready order, and the account of the time that it gives to the first in that order. */
export class Core {
  running: Activity | undefined = undefined;
  /** When `running` will have received all the time that it asked for. */
  segmentEnd: Ticks = NEVER;
  private accountedTo: Ticks = 0;
  private readonly handlers = new PriorityQueue<Activity>();
  private readonly tasks = new PriorityQueue<Activity>();

  /** Puts it behind its equals. It stays in the order while it runs, so a preempted task keeps its place. */
  place(activity: Activity, key: number): void {
    this.orderOf(activity).place(activity, key);
  }

  remove(activity: Activity): void {
    this.orderOf(activity).remove(activity);
    if (activity !== this.running) return;
    this.running = undefined;
    this.segmentEnd = NEVER;
  }

  /** Credits the running activity with the time since the last call. */
  account(now: Ticks): void {
    const { running } = this;
    if (running) {
      running.cpuTime += now - this.accountedTo;
      running.jobTime += now - this.accountedTo;
      running.remaining = this.segmentEnd - now;
    }
    this.accountedTo = now;
  }

  /** `activity`, which is running, needs this much more time before its next segment. */
  execute(activity: Activity, time: Ticks, now: Ticks): void {
    activity.remaining = time;
    this.segmentEnd = after(now, time);
  }

  /** Gives the core to the first in the ready order. */
  dispatch(now: Ticks): void {
    const first = this.handlers.first ?? this.tasks.first;
    if (first === this.running || !first?.job) return;
    this.running?.show(ScheduleState.Ready, now);
    this.running = first;
    first.show(ScheduleState.Running, now);
    if (!first.hasStarted) first.start(first.job, now);
    this.execute(first, first.remaining, now);
  }

  readyOrder(): Activity[] {
    return [...this.handlers.inOrder(), ...this.tasks.inOrder()];
  }

  private orderOf(activity: Activity): PriorityQueue<Activity> {
    return activity.kind === "handler" ? this.handlers : this.tasks;
  }
}
