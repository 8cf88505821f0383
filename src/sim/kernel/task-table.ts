import type { Seconds } from "../devs/time";
import { END_OF_JOB } from "./activity";
import type { Kernel } from "./api";

/** A periodic task that only uses processor time, and so needs no code. */
export interface TableTask {
  name: string;
  period: Seconds;
  cost: Seconds;
  deadline: Seconds | undefined;
  priority: number | undefined;
  start: Seconds | undefined;
}

/** Without a priority a task has its period for one, which is rate-monotonic. */
export function createTableTasks(tt: Kernel, table: readonly TableTask[]): void {
  for (const { name, period, cost, deadline = period, priority = period, start = 0 } of table) {
    tt.createPeriodicTask(name, start, period, priority, (segment: number) => (segment === 1 ? cost : END_OF_JOB));
    tt.setDeadline(deadline, name);
    tt.setWCET(cost, name);
  }
}
