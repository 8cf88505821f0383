import type { Task } from "./activity";
import type { Policy } from "./api";

export interface SchedulingPolicy {
  /** Short enough for the kernel's face. */
  name: string;
  /** A task's place in the ready order: the smallest key runs. */
  keyOf(task: Task): number;
}

export const POLICIES: Record<Policy, SchedulingPolicy> = {
  prioFP: { name: "FP", keyOf: (task) => task.priority },
  prioDM: { name: "DM", keyOf: (task) => task.deadline },
  prioEDF: { name: "EDF", keyOf: (task) => task.absoluteDeadline },
};
