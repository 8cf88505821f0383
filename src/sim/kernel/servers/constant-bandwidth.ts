import { type Seconds, type Ticks, toSeconds, toTicks } from "../../devs/time";
import { ScheduleState } from "../../ports/records";
import { TimedEvent } from "../agenda";
import type { Kernel } from "../api";
import { aPeriod, positive, wrongArgument } from "../checks";
import type { WorkWatch } from "../core";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import { setAside } from "../set-aside";
import type { Task } from "../task";
import { Server } from "./server";

/** Abeni and Buttazzo's constant bandwidth server: its tasks get a budget Q for each period T, under one deadline. */
class ConstantBandwidthServer extends Server {
  override readonly allowsMoving = false;
  budget: Ticks = 0;
  period: Ticks = 0;
  periods = 0;
  overruns = 0;
  private deadline: Ticks = 0;
  private remainder: Ticks;
  /** Of all its tasks, queued ones included. */
  private jobCount = 0;
  /** While a hard server holds its tasks back. */
  private heldUntil: Ticks | undefined = undefined;

  private readonly runningOut: WorkWatch = {
    description: `the ${this.title} runs out`,
    ticket: 0,
    left: () => this.remainder,
    fire: () => this.scheduler.jobs.doAsKernelWork(this.core, () => (this.isHard ? this.hold() : this.postpone())),
  };

  constructor(
    scheduler: Scheduler,
    name: string,
    budget: unknown,
    period: unknown,
    private readonly isHard: boolean,
  ) {
    super(scheduler, `CBS "${name}"`);
    this.setParameters(budget, period);
    this.remainder = this.budget;
  }

  setParameters(budget: unknown, period: unknown): void {
    const ticksOf = (value: unknown, what: string) => toTicks(aPeriod(positive(value, what), what));
    [this.budget, this.period] = [
      ticksOf(budget, `The budget of the ${this.title}`),
      ticksOf(period, `The period of the ${this.title}`),
    ];
  }

  override attach(task: Task): void {
    super.attach(task);
    this.jobCount += task.backlog.length + Number(task.job !== undefined && !task.isEnding);
    if (task === task.core.running) this.scheduler.watch(task, this.runningOut);
    task.listeners.push({
      arrived: () => {
        if (this.jobCount++ === 0 && this.wouldExceedBandwidth()) this.renew();
      },
      gotCore: (_job, isStart) => {
        if (!isStart && this.scheduler.clock.now >= this.deadline) {
          this.renew();
          this.announceDeadline();
        }
        this.scheduler.watch(task, this.runningOut);
      },
      ended: () => void this.jobCount--,
    });
  }

  override deadlineOf(): Ticks {
    return this.deadline;
  }

  override charge(executionTime: Ticks): void {
    this.remainder -= executionTime;
  }

  override turnAway(task: Task): boolean {
    if (this.heldUntil === undefined) return false;
    setAside(this.scheduler, task, this.heldUntil, ScheduleState.Ready, `is held back by the ${this.title}`);
    return true;
  }

  inspect(): unknown {
    const { deadline, remainder, heldUntil, periods, overruns } = this;
    return {
      deadline: toSeconds(deadline),
      remainder: toSeconds(remainder),
      isHolding: heldUntil !== undefined,
      periods,
      overruns,
    };
  }

  /** q·T ≥ (d − now)·Q, in whole numbers, since the products are too large for a double to compare exactly. */
  private wouldExceedBandwidth(): boolean {
    const timeLeft = this.deadline - this.scheduler.clock.now;
    return timeLeft <= 0 || BigInt(this.remainder) * BigInt(this.period) >= BigInt(timeLeft) * BigInt(this.budget);
  }

  private renew(): void {
    this.deadline = this.scheduler.clock.now + this.period;
    this.remainder = this.budget;
    this.periods++;
  }

  private recharge(): void {
    this.remainder = this.budget;
    this.overruns++;
  }

  private postpone(): void {
    const ready = this.core.readyAmong(this.tasks);
    this.deadline += this.period;
    this.recharge();
    for (const task of ready) this.scheduler.jobs.placeAgain(task);
    this.announceDeadline();
  }

  private hold(): void {
    const { agenda, jobs } = this.scheduler;
    const endHold = () => {
      this.heldUntil = undefined;
      this.recharge();
    };
    this.heldUntil = this.deadline;
    agenda.place(
      new TimedEvent(`the ${this.title} is recharged`, () => jobs.doAsKernelWork(this.core, endHold)),
      this.heldUntil,
    );
    for (const task of this.core.readyAmong(this.tasks)) this.turnAway(task);
    this.deadline += this.period;
    this.periods++;
    this.announceDeadline();
  }

  private announceDeadline(): void {
    for (const task of this.tasks) task.keyMayHaveChanged();
  }
}

export function constantBandwidthPrimitives(scheduler: Scheduler) {
  const servers = scheduler.roster.register(new Registry<ConstantBandwidthServer>("CBS", "createCBS"));
  return {
    createCBS(given, budget: Seconds, period: Seconds, type: unknown = 0) {
      const name = servers.newName(given);
      if (type !== 0 && type !== 1) throw wrongArgument(`The type of the CBS "${name}"`, type, "0 (soft) or 1 (hard)");
      servers.add(name, new ConstantBandwidthServer(scheduler, name, budget, period, type === 1));
    },
    attachCBS: (task, server) => servers.get(server).attach(scheduler.roster.tasks.get(task)),
    setCBSParameters: (server, budget, period) => servers.get(server).setParameters(budget, period),
    getCBSBudget: (server) => toSeconds(servers.get(server).budget),
    getCBSPeriod: (server) => toSeconds(servers.get(server).period),
    getCBSPeriods: (server) => servers.get(server).periods,
    getCBSOverruns: (server) => servers.get(server).overruns,
  } satisfies Partial<Kernel>;
}
