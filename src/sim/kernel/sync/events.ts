import { ScheduleState } from "../../ports/records";
import type { Activity } from "../activity";
import type { Kernel } from "../api";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Obstacle, Task } from "../task";
import { UrgencyOrder } from "../urgency-order";
import type { Monitor } from "./monitors";

/** A condition variable, free or bound to a monitor. It has no memory. */
class TaskEvent implements Obstacle {
  readonly state = ScheduleState.Waiting;
  private readonly waiters: UrgencyOrder<Task>;
  private readonly notifiers = new Set<Activity | undefined>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly name: string,
    private readonly monitor: Monitor | undefined,
  ) {
    this.waiters = new UrgencyOrder(scheduler.requirePolicy());
  }

  wait(): void {
    const task = this.scheduler.calls.requireBlockable("wait");
    this.monitor?.requireHolder(task, `waits for the event "${this.name}"`);
    this.scheduler.jobs.obstruct(task, this);
    this.monitor?.exit(task);
    this.waiters.place(task);
  }

  notify(most: number): void {
    this.notifiers.add(this.scheduler.calls.caller);
    for (let task = this.waiters.first; task && most-- > 0; task = this.waiters.first) {
      this.waiters.remove(task);
      if (this.monitor) this.monitor.readmit(task);
      else this.scheduler.jobs.wake(task);
    }
  }

  describe(): string {
    return `waits for the event "${this.name}"`;
  }

  abandon(task: Task): void {
    this.waiters.remove(task);
  }

  helpers(task: Task): (Activity | undefined)[] {
    return [...this.notifiers].filter((notifier) => notifier !== task);
  }

  inspect(): unknown {
    return { monitor: this.monitor?.name, waiting: this.waiters.inOrder().map(({ name }) => name) };
  }
}

export function eventPrimitives(scheduler: Scheduler, monitors: Registry<Monitor>) {
  const events = scheduler.roster.register(new Registry<TaskEvent>("event", "createEvent"));
  return {
    createEvent(given, monitor) {
      const name = events.newName(given);
      events.add(name, new TaskEvent(scheduler, name, monitor === undefined ? undefined : monitors.get(monitor)));
    },
    wait(name) {
      events.get(name).wait();
      return 0;
    },
    notify: (name) => events.get(name).notify(1),
    notifyAll: (name) => events.get(name).notify(Infinity),
  } satisfies Partial<Kernel>;
}
