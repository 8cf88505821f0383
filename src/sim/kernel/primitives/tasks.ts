import { formatTime } from "../../../text/quantities";
import { SimulationError } from "../../devs/error";
import { NO_CAUSE } from "../../devs/outbox";
import { type Seconds, type Ticks, toExactTicks, toSeconds, toTicks } from "../../devs/time";
import { Task } from "../activity";
import { PeriodicEvent, TimedEvent } from "../agenda";
import type { Kernel } from "../api";
import { aNumber, aPeriod, nonNegative, someCode, wrongArgument } from "../checks";
import type { Scheduler } from "../scheduler";

/** Splits the arguments of an overloaded primitive at the code: the numbers before it, the code, and the data. */
function splitAtCode(args: unknown[], signature: string, counts: number[]) {
  const at = args.findIndex((arg) => typeof arg === "function");
  if (counts.includes(at)) return { numbers: args.slice(0, at), code: args[at], data: args[at + 1] };
  throw new SimulationError({
    cause: at < 0 ? "The task is given no code function." : "The task is given the wrong number of arguments.",
    cure: `Call tt.${signature}.`,
  });
}

/** The primitives that create tasks and jobs. */
export function taskPrimitives(scheduler: Scheduler) {
  function create(name: string, deadline: Seconds, code: unknown, data: unknown): Task {
    const task = new Task(name, someCode(code, `The code of task "${name}"`), data);
    task.deadline = toExactTicks(deadline);
    task.wcet = toTicks(deadline);
    scheduler.add(task);
    return task;
  }

  function arriveAt(task: Task, time: Ticks): void {
    const { cause } = scheduler;
    scheduler.agenda.place(new TimedEvent(`${task.name} arrives`, () => scheduler.arrive(task, cause)), time);
  }

  return {
    createTask(given: unknown, ...args: unknown[]) {
      const name = scheduler.tasks.newName(given);
      const { numbers, code, data } = splitAtCode(args, "createTask(name, deadline, code, data)", [1, 2]);
      const start = numbers.length === 2 ? aNumber(numbers[0], `The start of task "${name}"`) : -1;
      const task = create(name, nonNegative(numbers.at(-1), `The deadline of task "${name}"`), code, data);
      if (start >= 0) arriveAt(task, scheduler.ticksAt(start));
    },

    createPeriodicTask(given: unknown, ...args: unknown[]) {
      const name = scheduler.tasks.newName(given);
      const { numbers, code, data } = splitAtCode(
        args,
        "createPeriodicTask(name, start, period, code, data)",
        [1, 2, 3],
      );
      const [givenStart, givenPeriod, priority = 0] = numbers.length === 1 ? [0, ...numbers] : numbers;
      const start = aNumber(givenStart, `The start of task "${name}"`);
      const period = aPeriod(givenPeriod, `The period of task "${name}"`);
      const task = create(name, period, code, data);
      task.priority = nonNegative(priority, `The priority of task "${name}"`);
      if (start < 0) return;
      task.arrivals = new PeriodicEvent(
        scheduler.agenda,
        `${name} arrives`,
        scheduler.ticksAt(start),
        period,
        (remainder) => scheduler.arrive(task, NO_CAUSE, "", remainder),
      );
    },

    createJob(name, time) {
      const task = scheduler.tasks.get(name);
      if (time === undefined) return scheduler.hasStarted ? scheduler.arrive(task, scheduler.cause) : arriveAt(task, 0);
      const due = scheduler.ticksAt(aNumber(time, `The time of a job of "${name}"`));
      if (due < scheduler.now) {
        throw new SimulationError({
          cause: `A job of "${name}" is asked for at ${formatTime(toSeconds(due))}, which is in the past.`,
          cure: "The time is absolute: add tt.currentTime() to a delay.",
        });
      }
      arriveAt(task, due);
    },

    setNextSegment(segment) {
      const caller = scheduler.requireCaller("setNextSegment");
      if (caller.generator) {
        throw new SimulationError({
          cause: "tt.setNextSegment is called in a generator.",
          cure: "Use a loop or an if there instead.",
        });
      }
      if (!Number.isInteger(segment) || segment < 1) throw wrongArgument("The next segment", segment, "1, 2, 3, …");
      caller.nextSegment = segment;
    },

    currentTask: () => scheduler.requireCaller("currentTask").name,
  } satisfies Partial<Kernel>;
}
