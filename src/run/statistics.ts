import { ScheduleState, type Series } from "./record";

/** The share of the time from 0 to `end` in which a task was running. */
export function loadOf({ times, columns: [states], length }: Series, end: number): number {
  let busy = 0;
  for (let row = 0; row < length; row++) {
    if (states.at(row) === ScheduleState.Running) busy += (row + 1 < length ? times.at(row + 1) : end) - times.at(row);
  }
  return end > 0 ? busy / end : 0;
}
