import { Cadence, type Seconds } from "../../devs/time";
import { ScheduleState } from "../../ports/records";
import { PeriodicEvent } from "../agenda";
import type { Kernel } from "../api";
import { aPeriod, aWholeNumber, wrongArgument } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Obstacle, Task } from "../task";
import { type CoreCheck, Server } from "./server";

/** At each slot's start it holds back its tasks, and lets the one in the table go on. In between it enforces nothing. */
class Dispatcher extends Server {
  override readonly key = 0;
  private readonly slots: Cadence;
  private readonly hold: Obstacle = {
    state: ScheduleState.Ready,
    describe: () => `is held back by the ${this.title}`,
    abandon() {},
  };

  constructor(
    scheduler: Scheduler,
    name: string,
    private readonly slotLength: Seconds,
    private readonly table: readonly (Task | undefined)[],
    private readonly all: Registry<Dispatcher>,
  ) {
    super(scheduler, `dispatcher "${name}"`);
    this.slots = new Cadence(0, slotLength);
    for (const task of table) if (task) this.attach(task);
    const beginSlot = () => this.beginSlot();
    new PeriodicEvent(scheduler.agenda, `the ${this.title} begins a slot`, 0, slotLength, () =>
      scheduler.jobs.doAsKernelWork(this.core, beginSlot),
    );
  }

  override attach(task: Task): void {
    if (task.server !== this) super.attach(task);
  }

  inspect(): unknown {
    return { table: this.table.map((task) => task?.name) };
  }

  protected override checkFor(moved: Task): CoreCheck {
    const findStray = super.checkFor(moved);
    const others = [...this.all.items.values()].filter((other) => other !== this);
    return () => findStray() ?? others.map((other) => this.clashWith(other)).find(Boolean);
  }

  private clashWith(other: Dispatcher) {
    if (other.core !== this.core) return undefined;
    const pair = `The ${this.title} shares a core with the ${other.title}`;
    if (other.slotLength !== this.slotLength || other.table.length !== this.table.length) {
      return {
        cause: `${pair}, whose slots differ.`,
        cure: "Give them the same slot length, and tables of the same length.",
      };
    }
    const slot = this.table.findIndex((task, index) => task && other.table[index]);
    return slot < 0
      ? undefined
      : { cause: `${pair}, and both use slot ${slot + 1}.`, cure: "Put a 0 there in one of the tables." };
  }

  private beginSlot(): void {
    const { jobs, clock, context } = this.scheduler;
    for (const task of this.tasks) if (task.job && !task.obstacle) jobs.obstruct(task, this.hold);
    const chosen = this.table.at(this.slots.indexAt(clock.now) % this.table.length);
    if (chosen?.obstacle === this.hold) jobs.wake(chosen);
    else if (chosen)
      context.recorder.print(`The ${this.title} has a slot for "${chosen.name}", which has no job to run.`);
  }
}

export function timeTriggeredPrimitives(scheduler: Scheduler) {
  const { roster, calls } = scheduler;
  const dispatchers = roster.register(new Registry<Dispatcher>("dispatcher", "createTimeTriggeredDispatcher"));
  return {
    createTimeTriggeredDispatcher(given, slotLength, numbers) {
      calls.requireInit("createTimeTriggeredDispatcher");
      const name = dispatchers.newName(given);
      const what = `the dispatcher "${name}"`;
      if (!Array.isArray(numbers) || numbers.length === 0) {
        throw wrongArgument(`The table of ${what}`, numbers, "a list with a task's number, or 0, for each slot");
      }
      const tasks = [undefined, ...roster.tasks.items.values()];
      const table = Array.from(
        numbers,
        (number, index) =>
          tasks[aWholeNumber(number, `The task number in slot ${index + 1} of ${what}`, 0, tasks.length - 1)],
      );
      const length = aPeriod(slotLength, `The slot length of ${what}`);
      dispatchers.add(name, new Dispatcher(scheduler, name, length, table, dispatchers));
    },
    attachTimeTriggeredDispatcher: (task, dispatcher) => dispatchers.get(dispatcher).attach(roster.tasks.get(task)),
  } satisfies Partial<Kernel>;
}
