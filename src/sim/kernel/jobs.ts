import { type CauseId, NO_CAUSE } from "../devs/outbox";
import { EffectKind } from "../ports/causes";
import { ScheduleState } from "../ports/records";
import type { Activity, Job } from "./activity";
import type { HookKind } from "./api";
import type { Core } from "./core";
import { ServerWork } from "./kernel-work";
import type { Scheduler } from "./scheduler";
import { type Obstacle, Task } from "./task";

/**
 * The life of a job, from its arrival to its end. At each stage the listeners do the kernel's bookkeeping and then the
 * user's hook is called, which may do nearly anything, even kill the job.
 */
export class Jobs {
  /** Told when a job is killed, to take back what the task holds. */
  readonly onKill: ((task: Task) => void)[] = [];
  private readonly serverWork = new Map<Core, ServerWork>();

  constructor(private readonly scheduler: Scheduler) {}

  /** A job is asked for. It is released at once, or when those before it have ended. */
  arrive(activity: Activity, cause: CauseId, source = "", remainder = 0): void {
    const id = this.scheduler.context.causes.add(EffectKind.Job, activity.number, cause);
    this.enqueue(activity, id, source, remainder);
  }

  /** Has `action` done as the kernel's own work on that core. */
  doAsKernelWork(core: Core, action: () => void): void {
    let work = this.serverWork.get(core);
    if (!work) this.serverWork.set(core, (work = new ServerWork(core)));
    work.actions.push(action);
    this.enqueue(work, NO_CAUSE, "", 0);
  }

  /** A task in the ready order drops behind its equals, even if its key is the same. */
  placeAgain(task: Task): void {
    if (task.core.ranks(task)) this.place(task);
    else task.keyMayHaveChanged();
  }

  /** Takes the task out of the ready order. If its own segment is running, it leaves the core when that returns. */
  obstruct(task: Task, obstacle: Obstacle): void {
    task.core.remove(task);
    task.obstacle = obstacle;
    this.scheduler.needsDispatch = true;
    if (task === this.scheduler.calls.executing) return;
    if (task === task.core.running) this.leaveCore(task, 1);
    else task.journal?.obstructed(obstacle.describe(task));
  }

  wake(task: Task): void {
    task.obstacle = undefined;
    if (task !== task.core.running) {
      task.core = task.affinity;
      task.show(ScheduleState.Ready, this.scheduler.now);
    }
    task.journal?.freed();
    this.place(task);
  }

  giveCore(activity: Activity, job: Job): void {
    const { now } = this.scheduler;
    const isStart = !activity.hasStarted;
    activity.hasStarted = true;
    activity.core.occupy(activity);
    activity.show(ScheduleState.Running, now);
    for (let index = 0; index < activity.listeners.length; index++) activity.listeners[index].gotCore?.(job, isStart);
    this.callHook(activity, isStart ? "start" : "resume");
  }

  /** It is displaced, or has met an obstacle. A task pays for this many context switches. */
  leaveCore(activity: Activity, switches: number): void {
    activity.core.vacate();
    const obstacle = activity instanceof Task ? activity.obstacle : undefined;
    activity.show(obstacle?.state ?? ScheduleState.Ready, this.scheduler.now);
    if (!(activity instanceof Task)) return;
    if (obstacle) activity.journal?.obstructed(obstacle.describe(activity));
    for (let paid = 0; paid < switches; paid++) this.chargeSwitch(activity.core);
    this.callHook(activity, "suspend");
  }

  kill(task: Task, job: Job): void {
    task.obstacle?.abandon(task);
    task.obstacle = undefined;
    task.core.remove(task);
    for (const takeBack of this.onKill) takeBack(task);
    this.end(task, job, true);
  }

  end(activity: Activity, job: Job, wasKilled: boolean): void {
    const { core } = activity;
    core.remove(activity);
    if (core.running === activity) core.vacate();
    this.scheduler.needsDispatch = true;
    for (let index = 0; index < activity.listeners.length; index++) activity.listeners[index].ended?.(job, wasKilled);
    if (activity instanceof Task) {
      this.chargeSwitch(core);
      activity.isEnding = true;
      this.callHook(activity, "finish");
      activity.isEnding = false;
    }
    activity.job = undefined;
    activity.show(ScheduleState.Idle, this.scheduler.now);
    this.releaseQueued(activity);
  }

  private enqueue(activity: Activity, id: CauseId, source: string, remainder: number): void {
    const { clock, now } = this.scheduler;
    const job = { id, arrival: clock.now, trueArrival: now, remainder, source, serverDeadline: undefined };
    for (let index = 0; index < activity.listeners.length; index++) activity.listeners[index].arrived?.(job);
    if (activity instanceof Task && activity.hooks?.arrival) {
      // Queued first, so that a job which the hook asks for comes after this one.
      activity.backlog.push(job);
      if (!activity.job) activity.arrivalTime = job.arrival;
      this.callHook(activity, "arrival");
      if (!activity.job) this.releaseQueued(activity);
    } else if (activity.job) activity.backlog.push(job);
    else this.release(activity, job);
  }

  private releaseQueued(activity: Activity): void {
    const job = activity.backlog.shift();
    if (job) this.release(activity, job);
  }

  private release(activity: Activity, job: Job): void {
    const { clock, now } = this.scheduler;
    activity.take(job, clock.now);
    activity.show(ScheduleState.Ready, now);
    for (let index = 0; index < activity.listeners.length; index++) activity.listeners[index].released?.(job);
    if (activity instanceof Task) {
      this.chargeSwitch(activity.affinity);
      this.callHook(activity, "release");
      if (activity.job !== job) return;
      activity.core = activity.affinity;
    }
    this.place(activity);
  }

  private place(activity: Activity): void {
    activity.core.place(activity);
    activity.journal?.placed();
    this.scheduler.needsDispatch = true;
  }

  private chargeSwitch(core: Core): void {
    const handler = this.scheduler.switches?.handlers[core.number - 1];
    if (handler) this.enqueue(handler, NO_CAUSE, "", 0);
  }

  private callHook(activity: Activity, kind: HookKind): void {
    if (!(activity instanceof Task)) return;
    const hook = activity.hooks?.[kind];
    if (hook) this.scheduler.calls.callBack("a hook", activity, hook);
  }
}
