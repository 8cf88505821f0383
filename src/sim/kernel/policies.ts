import type { Task } from "./activity";
import type { Policy } from "./api";

/** Gives a task's place in the ready order: the smallest key runs. */
export type KeyOf = (task: Task) => number;

export const POLICIES: Record<Policy, KeyOf> = {
  prioFP: (task) => task.priority,
  prioDM: (task) => task.deadline,
  prioEDF: (task) => task.absoluteDeadline,
};
