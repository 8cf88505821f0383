import { quoteAll } from "../../../text/wording";
import { Fifo } from "../../ports/fifo";
import { ScheduleState } from "../../ports/records";
import type { Activity } from "../activity";
import type { Kernel } from "../api";
import { aLimit, aWholeNumber } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Obstacle, Task } from "../task";

class Semaphore implements Obstacle {
  readonly state = ScheduleState.Waiting;
  private readonly waiters = new Fifo<Task>();
  /** A semaphore has no owner. But while only takers give it back it is a lock, and they can be named as its holders. */
  private readonly holders = new Map<Activity | undefined, number>();
  private isLock = true;
  private readonly givers = new Set<Activity | undefined>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly name: string,
    private count: number,
    private readonly most: number,
  ) {}

  take(): void {
    const { calls, jobs } = this.scheduler;
    if (this.count > 0) this.tally(calls.caller, 1);
    else {
      const task = calls.requireBlockable("take");
      this.waiters.push(task);
      jobs.obstruct(task, this);
    }
    this.count--;
  }

  give(): void {
    if (this.count >= this.most) return;
    const { caller } = this.scheduler.calls;
    this.givers.add(caller);
    this.isLock &&= this.holders.has(caller);
    this.tally(caller, -1);
    const waiter = ++this.count <= 0 ? this.waiters.shift() : undefined;
    if (!waiter) return;
    this.tally(waiter, 1);
    this.scheduler.jobs.wake(waiter);
  }

  describe(task: Task): string {
    const holders = this.isLock ? this.helpers(task).flatMap((holder) => holder?.name ?? []) : [];
    return `waits for the semaphore "${this.name}"${holders.length > 0 ? `, taken by ${quoteAll(holders)}` : ""}`;
  }

  abandon(task: Task): void {
    this.waiters.remove((waiter) => waiter === task);
    this.count++;
  }

  helpers(task: Task): (Activity | undefined)[] {
    return [...(this.isLock ? this.holders.keys() : this.givers)].filter((helper) => helper !== task);
  }

  inspect(): unknown {
    return { count: this.count, waiting: this.waiters.toArray().map(({ name }) => name) };
  }

  private tally(holder: Activity | undefined, change: number): void {
    if (!this.isLock) return;
    const held = (this.holders.get(holder) ?? 0) + change;
    if (held > 0) this.holders.set(holder, held);
    else this.holders.delete(holder);
  }
}

export function semaphorePrimitives(scheduler: Scheduler) {
  const semaphores = scheduler.roster.register(new Registry<Semaphore>("semaphore", "createSemaphore"));
  return {
    createSemaphore(given, initial, max = Infinity) {
      const name = semaphores.newName(given);
      const count = aWholeNumber(initial, `The initial count of semaphore "${name}"`, 0);
      const most = aLimit(max, `The maximum of semaphore "${name}"`, count);
      semaphores.add(name, new Semaphore(scheduler, name, count, most));
    },
    take(name) {
      semaphores.get(name).take();
      return 0;
    },
    give: (name) => semaphores.get(name).give(),
  } satisfies Partial<Kernel>;
}
