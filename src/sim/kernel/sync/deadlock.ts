import type { Ticks } from "../../devs/time";
import type { Activity } from "../activity";
import { Task } from "../task";

/** The tasks that wait, and can be let go on only by others of their number, each with those others. */
function findStuck(activities: readonly Activity[]): Map<Task, Task[]> {
  const stuck = new Map<Task, Task[]>();
  const dependants = new Map<Task, Task[]>();
  for (const task of activities.filter((activity) => activity instanceof Task)) {
    // The init function will not run again, so what it once did helps nobody.
    const helpers = task.obstacle?.helpers?.(task).filter((helper) => helper !== undefined) ?? [];
    if (helpers.length === 0 || !helpers.every((helper) => helper instanceof Task)) continue;
    stuck.set(task, helpers);
    for (const helper of helpers) if (!dependants.get(helper)?.push(task)) dependants.set(helper, [task]);
  }
  const free = new Set([...dependants.keys()].filter((helper) => !stuck.has(helper)));
  for (const helper of free) {
    stuck.delete(helper);
    for (const task of dependants.get(helper) ?? []) free.add(task);
  }
  return stuck;
}

export interface Deadlock {
  /** Each waits for the next, and the last for the first. */
  cycle: Task[];
  since: Ticks;
}

export function findDeadlocks(activities: readonly Activity[]): Deadlock[] {
  const stuck = findStuck(activities);
  const seen = new Set<Task>();
  const deadlocks: Deadlock[] = [];
  for (const start of stuck.keys()) {
    const walk: Task[] = [];
    let task = start;
    for (; !seen.has(task); task = stuck.get(task)?.[0] ?? task) seen.add((walk[walk.length] = task));
    if (!walk.includes(task)) continue;
    const cycle = walk.slice(walk.indexOf(task));
    deadlocks.push({ cycle, since: cycle.reduce((latest, { stateSince }) => Math.max(latest, stateSince), 0) });
  }
  return deadlocks;
}

export function describeDeadlock({ cycle }: Deadlock): { cause: string; cure: string } {
  const names = [...cycle, cycle[0]].map(({ name }) => `"${name}"`).join(" → ");
  const waits = cycle.map((task) => `"${task.name}" ${task.obstacle?.describe(task)}`).join("; ");
  return {
    cause: `Deadlock: ${names}. From this time to the end of the run, ${waits}.`,
    cure:
      cycle.length === 1
        ? "A monitor cannot be entered twice: exit it before the job ends or enters it again."
        : "Have all tasks take their locks in the same order, and hold none while they wait for a message.",
  };
}
