import { SimulationError } from "../../devs/error";
import { ScheduleState } from "../../ports/records";
import type { Kernel } from "../api";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Obstacle, Task } from "../task";
import { UrgencyOrder } from "../urgency-order";

/** A lock with priority inheritance. */
export class Monitor implements Obstacle {
  readonly state = ScheduleState.Waiting;
  private holder: Task | undefined = undefined;
  /** The smallest key that has been lent to the holder on account of this monitor. */
  private loan = Infinity;
  private readonly waiters: UrgencyOrder<Task>;

  constructor(
    private readonly scheduler: Scheduler,
    readonly name: string,
    private readonly heldBy: (task: Task) => Set<Monitor>,
  ) {
    this.waiters = new UrgencyOrder(scheduler.requirePolicy());
  }

  enter(): void {
    const { calls, jobs } = this.scheduler;
    const task = calls.requireTask("enterMonitor");
    if (!this.holder) return this.handTo(task);
    calls.requireBlockable("enterMonitor");
    jobs.obstruct(task, this);
    this.waiters.place(task);
    this.lend(this.scheduler.requirePolicy().keyOf(task));
  }

  /** A task that has been notified goes on when it is handed the monitor. It lends nothing. */
  readmit(task: Task): void {
    this.scheduler.jobs.obstruct(task, this);
    this.waiters.place(task);
    if (!this.holder) this.handOn();
  }

  requireHolder(task: Task, action: string): void {
    if (this.holder === task) return;
    throw new SimulationError({
      cause: `Task "${task.name}" ${action} without holding the monitor "${this.name}"${this.holder ? `, which "${this.holder.name}" holds` : ""}.`,
      cure: `Enter it first, with yield tt.enterMonitor("${this.name}").`,
    });
  }

  exit(holder: Task): void {
    const held = this.heldBy(holder);
    held.delete(this);
    this.holder = undefined;
    this.loan = holder.loan = Infinity;
    for (const { loan } of held) holder.loan = Math.min(holder.loan, loan);
    this.scheduler.jobs.placeAgain(holder);
    this.handOn();
  }

  describe(): string {
    return `waits for the monitor "${this.name}"${this.holder ? `, held by "${this.holder.name}"` : ""}`;
  }

  abandon(task: Task): void {
    this.waiters.remove(task);
  }

  helpers(): (Task | undefined)[] {
    return [this.holder];
  }

  inspect(): unknown {
    return { holder: this.holder?.name, waiting: this.waiters.inOrder().map(({ name }) => name) };
  }

  private handTo(task: Task): void {
    this.holder = task;
    this.heldBy(task).add(this);
  }

  private handOn(): void {
    const next = this.waiters.first;
    if (!next) return;
    this.waiters.remove(next);
    this.handTo(next);
    this.scheduler.jobs.wake(next);
  }

  /** To the holder, and onward along the monitors that holders wait for. In a deadlock that chain is a ring. */
  private lend(key: number): void {
    const policy = this.scheduler.requirePolicy();
    const chain = new Set<Monitor>([this]);
    for (const monitor of chain) {
      const { holder } = monitor;
      if (!holder) return;
      const isMoreUrgent = key < policy.keyOf(holder);
      monitor.loan = Math.min(monitor.loan, key);
      holder.loan = Math.min(holder.loan, key);
      if (isMoreUrgent) this.scheduler.jobs.placeAgain(holder);
      if (holder.obstacle instanceof Monitor) chain.add(holder.obstacle);
    }
  }
}

export function createMonitors(scheduler: Scheduler) {
  const monitors = scheduler.roster.register(new Registry<Monitor>("monitor", "createMonitor"));
  const held = new Map<Task, Set<Monitor>>();

  function heldBy(task: Task): Set<Monitor> {
    let found = held.get(task);
    if (!found) held.set(task, (found = new Set()));
    return found;
  }

  scheduler.jobs.onKill.push((task) => held.get(task)?.forEach((monitor) => monitor.exit(task)));

  const primitives = {
    createMonitor(given) {
      const name = monitors.newName(given);
      monitors.add(name, new Monitor(scheduler, name, heldBy));
    },
    enterMonitor(name) {
      monitors.get(name).enter();
      return 0;
    },
    exitMonitor(name) {
      const monitor = monitors.get(name);
      const task = scheduler.calls.requireTask("exitMonitor");
      monitor.requireHolder(task, "calls tt.exitMonitor");
      monitor.exit(task);
    },
  } satisfies Partial<Kernel>;
  return { monitors, primitives };
}
