import { SimulationError } from "../../devs/error";
import { type Ticks, toExactTicks, toSeconds, toTicks } from "../../devs/time";
import type { Job } from "../activity";
import type { PeriodicEvent } from "../agenda";
import type { Kernel } from "../api";
import { aNumber, aPeriod, aWholeNumber, nonNegative } from "../checks";
import { SWITCH_HANDLER } from "../kernel-work";
import type { Overruns } from "../overruns";
import type { Scheduler } from "../scheduler";
import type { Task } from "../task";

export function noJob(task: Task): SimulationError {
  return new SimulationError({
    cause: `Task "${task.name}" has no job at this time.`,
    cure: "This belongs to a job: use it between the job's release and its end.",
  });
}

/** The primitives that read and set what a task and its present job are scheduled by. */
export function attributePrimitives(scheduler: Scheduler, overruns: Overruns) {
  const { roster, jobs, clock } = scheduler;
  const task = (name: unknown) => roster.taskOrCaller(name);

  function busyTask(name: unknown): Task & { job: Job } {
    const found = task(name);
    if (found.job) return found as Task & { job: Job };
    throw noJob(found);
  }

  function moveDeadline(changed: Task, deadline: Ticks): void {
    changed.ownDeadline = deadline;
    if (changed.job) changed.job.serverDeadline = undefined;
    changed.journal?.deadlineMayHaveMoved();
    jobs.placeAgain(changed);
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
      jobs.placeAgain(changed);
    },
    getPriority: (name) => task(name).priority,

    setDeadline(deadline, name) {
      const changed = task(name);
      changed.deadline = toExactTicks(nonNegative(deadline, `The deadline of task "${changed.name}"`));
      moveDeadline(changed, changed.releaseTime + Math.round(changed.deadline));
    },
    getDeadline: (name) => toSeconds(task(name).deadline),

    setAbsDeadline(time, name) {
      const changed = busyTask(name);
      moveDeadline(changed, clock.ticksAt(aNumber(time, `The absolute deadline of task "${changed.name}"`)));
      overruns.followDeadline(changed);
    },
    getAbsDeadline: (name) => toSeconds(busyTask(name).absoluteDeadline),

    setPeriod: (period, name) => arrivals(name).setPeriod(aPeriod(period, `The period of task "${task(name).name}"`)),
    getPeriod: (name) => arrivals(name).period,

    setWCET(wcet, name) {
      const changed = task(name);
      changed.wcet = toTicks(nonNegative(wcet, `The WCET of task "${changed.name}"`));
      changed.isWcetSet = true;
    },
    getWCET: (name) => toSeconds(task(name).wcet),

    setBudget(budget, name) {
      const changed = busyTask(name);
      changed.budget = toTicks(nonNegative(budget, `The budget of task "${changed.name}"`));
      overruns.followBudget(changed);
    },
    getBudget: (name) => toSeconds(busyTask(name).budget),

    getArrival: (name) => toSeconds(busyTask(name).job.arrival),
    getRelease: (name) => toSeconds(busyTask(name).releaseTime),
    getCPUTime(name) {
      const isSwitches = name === SWITCH_HANDLER && !roster.find(name);
      const counted = isSwitches ? (scheduler.switches?.handlers ?? []) : [roster.get(name)];
      return toSeconds(counted.reduce((sum, { cpuTime }) => sum + cpuTime, 0));
    },

    setCPUAffinity(name, number) {
      const moved = roster.tasks.get(name);
      const core = scheduler.cores[aWholeNumber(number, `The core of task "${name}"`, 1, scheduler.cores.length) - 1];
      if (moved.server?.allowsMoving === false) {
        throw new SimulationError({
          cause: `Task "${name}" is given a core, but is attached to the ${moved.server.title}.`,
          cure: "Call tt.setCPUAffinity before attaching it.",
        });
      }
      moved.affinity = core;
      moved.server?.verifySoon(moved);
    },
    getCPUAffinity: (name) => roster.tasks.get(name).affinity.number,

    getData: (name) => roster.tasks.get(name).data,
    setData(name, data) {
      roster.tasks.get(name).data = data;
    },
  } satisfies Partial<Kernel>;
}
