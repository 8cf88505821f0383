import { SimulationError } from "../../devs/error";
import { NO_CAUSE } from "../../devs/outbox";
import { type Seconds, type Ticks, toExactTicks, toTicks } from "../../devs/time";
import { PeriodicEvent, TimedEvent } from "../agenda";
import type { Kernel } from "../api";
import { aNumber, aPeriod, nonNegative, someCode } from "../checks";
import type { Scheduler } from "../scheduler";
import { Task } from "../task";

/** Splits the arguments of an overloaded primitive at the code: the numbers before it, the code, and the data. */
function splitAtCode(args: unknown[], signature: string, counts: number[]) {
  const at = args.findIndex((arg) => typeof arg === "function");
  if (counts.includes(at)) return { numbers: args.slice(0, at), code: args[at], data: args[at + 1] };
  throw new SimulationError({
    cause: at < 0 ? "The task is given no code function." : "The task is given the wrong number of arguments.",
    cure: `Call tt.${signature}.`,
  });
}

/** Has a job arrive when the kernel's clock reads `time`. */
export function arriveAt({ agenda, calls: { cause }, jobs }: Scheduler, task: Task, time: Ticks): void {
  agenda.place(new TimedEvent(`${task.name} arrives`, () => jobs.arrive(task, cause)), time);
}

/** The primitives that create tasks. */
export function taskPrimitives(scheduler: Scheduler) {
  function create(name: string, deadline: Seconds, code: unknown, data: unknown): Task {
    const task = new Task(name, scheduler.cores[0], someCode(code, `The code of task "${name}"`), data);
    task.deadline = toExactTicks(deadline);
    task.wcet = toTicks(deadline);
    scheduler.roster.add(task);
    return task;
  }

  return {
    createTask(given: unknown, ...args: unknown[]) {
      const name = scheduler.roster.tasks.newName(given);
      const { numbers, code, data } = splitAtCode(args, "createTask(name, deadline, code, data)", [1, 2]);
      const start = numbers.length === 2 ? aNumber(numbers[0], `The start of task "${name}"`) : -1;
      const task = create(name, nonNegative(numbers.at(-1), `The deadline of task "${name}"`), code, data);
      if (start >= 0) arriveAt(scheduler, task, scheduler.clock.ticksAt(start));
    },

    createPeriodicTask(given: unknown, ...args: unknown[]) {
      const name = scheduler.roster.tasks.newName(given);
      const { numbers, code, data } = splitAtCode(
        args,
        "createPeriodicTask(name, start, period, code, data)",
        [1, 2, 3],
      );
      const [givenStart, givenPeriod, priority = 0] = numbers.length === 1 ? [0, ...numbers] : numbers;
      const start = aNumber(givenStart, `The start of task "${name}"`);
      const period = aPeriod(givenPeriod, `The period of task "${name}"`);
      const checkedPriority = nonNegative(priority, `The priority of task "${name}"`);
      const task = create(name, period, code, data);
      task.priority = checkedPriority;
      if (start < 0) return;
      task.arrivals = new PeriodicEvent(
        scheduler.agenda,
        `${name} arrives`,
        scheduler.clock.ticksAt(start),
        period,
        (remainder) => scheduler.jobs.arrive(task, NO_CAUSE, "", remainder),
      );
    },
  } satisfies Partial<Kernel>;
}
