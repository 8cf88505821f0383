import { Column } from "./column";
import { type LogValue, ScheduleState, type Series } from "./record";

const ROWS_PER_TOTAL = 16;
/** For each schedule and state: the time spent in it up to every sixteenth row. Kept, so that a query costs one search. */
const totals = new WeakMap<Series, Column[]>();

/** Undefined where the record had no room. */
export function stateAt({ times, columns, cutAt }: Series, time: number): ScheduleState | undefined {
  if (time > cutAt) return undefined;
  const row = times.lastAtOrBelow(time);
  return row < 0 ? ScheduleState.Idle : (columns[0].at(row) as ScheduleState);
}

/** Adds the time that is spent in a state from one row to another. */
function addRows(sum: number, { times, columns }: Series, state: ScheduleState, first: number, last: number): number {
  for (let row = first; row < last; row++) if (columns[0].at(row) === state) sum += times.at(row + 1) - times.at(row);
  return sum;
}

/** How long a task is recorded in a state, other than idle, from the start until `time`. */
export function timeIn(schedule: Series, state: ScheduleState, time: number): number {
  const { times, columns, cutAt } = schedule;
  const end = Math.min(time, cutAt);
  const row = times.lastAtOrBelow(end);
  if (row < 0) return 0;
  let byState = totals.get(schedule);
  if (!byState) totals.set(schedule, (byState = []));
  const sums = (byState[state] ??= new Column());
  const place = Math.floor(row / ROWS_PER_TOTAL);
  if (sums.length === 0) sums.push(0);
  for (let known = sums.length - 1; known < place; known++)
    sums.push(addRows(sums.at(known), schedule, state, known * ROWS_PER_TOTAL, (known + 1) * ROWS_PER_TOTAL));
  const sum = addRows(sums.at(place), schedule, state, place * ROWS_PER_TOTAL, row);
  return columns[0].at(row) === state ? sum + (end - times.at(row)) : sum;
}

export type Interval = readonly [from: number, to: number];

/** The stretches between two times in which a task's kernel had no energy. */
export function outagesOf({ outages }: Series, from: number, to: number): Interval[] {
  const found: Interval[] = [];
  if (!outages) return found;
  const { times, columns } = outages;
  for (let row = Math.max(0, times.lastAtOrBelow(from)); row < times.length && times.at(row) < to; row++) {
    if (columns[0].at(row) === 1)
      found.push([Math.max(from, times.at(row)), Math.min(to, row + 1 < times.length ? times.at(row + 1) : to)]);
  }
  return found;
}

/** The state in which a task has its processor, or a node its medium. */
function activeStateOf({ info }: Series): ScheduleState {
  return info.node === undefined ? ScheduleState.Running : ScheduleState.Sending;
}

/** How long a task ran between two times. In an outage its state can be `running`, but it does not run. */
export function timeRunning(schedule: Series, from: number, to: number): number {
  const within = ([start, end]: Interval) =>
    timeIn(schedule, activeStateOf(schedule), end) - timeIn(schedule, activeStateOf(schedule), start);
  return outagesOf(schedule, from, to).reduce((left, outage) => left - within(outage), within([from, to]));
}

/** The share of the time up to `now`, as far as it is recorded, in which a task was running, or a node sending. */
export function loadOf(schedule: Series, now: number): number {
  const end = Math.min(now, schedule.cutAt);
  return end > 0 ? timeRunning(schedule, 0, end) / end : 0;
}

/** Of one kernel's tasks, as a share of all its cores. */
export function totalLoadOf(schedules: readonly Series[], end: number): number {
  const cores = schedules.at(0)?.info.processor?.cores ?? 1;
  return schedules.reduce((sum, schedule) => sum + loadOf(schedule, end), 0) / cores;
}

/** A column's value at any time: the last one recorded if it is held, and else read off the line between two rows. */
export function valueAt(series: Series, column: number, time: number): LogValue | undefined {
  const { times, columns, info } = series;
  const row = times.lastAtOrBelow(time);
  if (row < 0 || time > series.cutAt) return undefined;
  if (info.columns[column].held || row === series.length - 1 || times.at(row) === time) return series.cell(row, column);
  const share = (time - times.at(row)) / (times.at(row + 1) - times.at(row));
  return columns[column].at(row) * (1 - share) + columns[column].at(row + 1) * share;
}
