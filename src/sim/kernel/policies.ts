import { describeValue } from "../../text/wording";
import type { UserCode } from "./activity";
import type { Policy } from "./api";
import type { Calls } from "./calls";
import type { Task } from "./task";
import type { Ranking } from "./urgency-order";

/** A task's own key is its place in the ready order, unless it is lent a smaller one: the smallest runs. */
export interface SchedulingPolicy extends Ranking<Task> {
  /** Short enough for the kernel's face. */
  name: string;
  /** Whether all jobs of a task have the same key. */
  isFixed: boolean;
}

function standard(name: string, isFixed: boolean, ownKey: (task: Task) => number): SchedulingPolicy {
  return { name, isFixed, isVolatile: false, keyOf: (task) => Math.min(task.loan, task.server?.key ?? ownKey(task)) };
}

export const POLICIES: Record<Policy, SchedulingPolicy> = {
  prioFP: standard("FP", true, (task) => task.priority),
  prioDM: standard("DM", true, (task) => task.deadline),
  prioEDF: standard("EDF", false, (task) => task.absoluteDeadline),
};

export function usersPolicy(code: UserCode, calls: Calls): SchedulingPolicy {
  return {
    name: "Custom",
    isFixed: false,
    isVolatile: true,
    keyOf(task) {
      const key = calls.callBack("the priority function", task, code);
      if (typeof key === "number" && !Number.isNaN(key)) return Math.min(task.loan, key);
      throw calls.blame(task, {
        cause: `The priority function returns ${describeValue(key)} for task "${task.name}".`,
        cure: "Return a number for every task. The smallest runs first.",
      });
    },
  };
}
