import { SimulationError } from "../../devs/error";
import { toExactTicks, toSeconds, toTicks } from "../../devs/time";
import { type Job, Task } from "../activity";
import type { PeriodicEvent } from "../agenda";
import type { Kernel } from "../api";
import { aNumber, aPeriod, nonNegative } from "../checks";
import type { Scheduler } from "../scheduler";

/** The primitives that read and set what a task and its present job are scheduled by. */
export function attributePrimitives(scheduler: Scheduler) {
  /** The named task, or else the caller. */
  function task(name: unknown): Task {
    if (name !== undefined) return scheduler.tasks.get(name);
    if (scheduler.caller instanceof Task) return scheduler.caller;
    throw new SimulationError({
      cause: `No task is named, and the caller is ${scheduler.caller ? "a handler" : "the init function"}.`,
      cure: "Give the task's name as the last argument.",
    });
  }

  function busyTask(name: unknown): Task & { job: Job } {
    const found = task(name);
    if (found.job) return found as Task & { job: Job };
    throw new SimulationError({
      cause: `Task "${found.name}" has no job at this time.`,
      cure: "This belongs to a job: use it between the job's release and its end.",
    });
  }

  function arrivals(name: unknown): PeriodicEvent {
    const found = task(name);
    if (found.arrivals) return found.arrivals;
    throw new SimulationError({
      cause: `Task "${found.name}" is not periodic.`,
      cure: "Create it with tt.createPeriodicTask, and a start of 0 or more.",
    });
  }

  return {
    setPriority(priority, name) {
      const changed = task(name);
      changed.priority = nonNegative(priority, `The priority of task "${changed.name}"`);
      scheduler.placeAgain(changed);
    },
    getPriority: (name) => task(name).priority,

    setDeadline(deadline, name) {
      const changed = task(name);
      changed.deadline = toExactTicks(nonNegative(deadline, `The deadline of task "${changed.name}"`));
      changed.absoluteDeadline = changed.releaseTime + Math.round(changed.deadline);
      scheduler.placeAgain(changed);
    },
    getDeadline: (name) => toSeconds(task(name).deadline),

    setAbsDeadline(time, name) {
      const changed = busyTask(name);
      changed.absoluteDeadline = toTicks(aNumber(time, `The absolute deadline of task "${changed.name}"`));
      scheduler.placeAgain(changed);
    },
    getAbsDeadline: (name) => toSeconds(busyTask(name).absoluteDeadline),

    setPeriod: (period, name) => arrivals(name).setPeriod(aPeriod(period, `The period of task "${task(name).name}"`)),
    getPeriod: (name) => arrivals(name).period,

    setWCET(wcet, name) {
      const changed = task(name);
      changed.wcet = toTicks(nonNegative(wcet, `The WCET of task "${changed.name}"`));
    },
    getWCET: (name) => toSeconds(task(name).wcet),

    setBudget(budget, name) {
      const changed = busyTask(name);
      changed.allowance = changed.jobTime + toTicks(nonNegative(budget, `The budget of task "${changed.name}"`));
    },
    getBudget(name) {
      const { allowance, jobTime } = busyTask(name);
      return toSeconds(allowance - jobTime);
    },

    getArrival: (name) => toSeconds(busyTask(name).job.arrival),
    getRelease: (name) => toSeconds(busyTask(name).releaseTime),
    getCPUTime: (name) => toSeconds(scheduler.activity(name).cpuTime),

    getData: (name) => scheduler.tasks.get(name).data,
    setData(name, data) {
      scheduler.tasks.get(name).data = data;
    },
  } satisfies Partial<Kernel>;
}
