import type { Ticks } from "../devs/time";
import type { ScheduleState } from "../ports/records";
import { TimedEvent } from "./agenda";
import type { Scheduler } from "./scheduler";
import type { Task } from "./task";

/** Keeps a task out of the ready order until the kernel's clock reads `until`, which becomes its job's release time. */
export function setAside(
  { agenda, jobs }: Scheduler,
  task: Task,
  until: Ticks,
  state: ScheduleState,
  description: string,
): void {
  const wakeUp = new TimedEvent(`${task.name} wakes`, () => jobs.wake(task));
  agenda.place(wakeUp, until);
  task.releaseTime = until;
  jobs.obstruct(task, { state, describe: () => description, abandon: () => agenda.remove(wakeUp) });
}
