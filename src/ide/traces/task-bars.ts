import { ScheduleState, type Series } from "../../run/record";
import { outagesOf, timeIn } from "../../run/statistics";
import type { Strip } from "./strip";

export const BAR_MARGIN = 5;
export const READY_OPACITY = 0.25;
/** With fewer pixels than this for each change of state, bars give way to load. */
const BAR_PIXELS = 3;
const LABEL_PIXELS = 80;
const LOAD_PIXELS = 2;
/** Load is averaged over at least this many changes of state. Over fewer it would beat against the task's period. */
const LOAD_CHANGES = 24;

/** The states that are solid, pale and hatched, which is from the bottom up when they are stacked. */
function drawnStatesOf({ info }: Series): ScheduleState[] {
  const { Running, Ready, Waiting, Sending } = ScheduleState;
  return info.node === undefined ? [Running, Ready, Waiting] : [Sending, Waiting];
}

type Fill = (state: number, left: number, top: number, width: number, height: number) => void;

function fillerOf({ pen }: Strip, colour: string, [, pale, striped]: number[]): Fill {
  return (state, ...box) =>
    pen.fill(box, colour, { opacity: state === pale ? READY_OPACITY : 1, isHatched: state === striped });
}

function drawBars({ across, reached, height }: Strip, fill: Fill, task: Series, [first, last]: number[]): void {
  for (let row = Math.max(first, 0); row <= last; row++) {
    const state = task.columns[0].at(row);
    if (state === ScheduleState.Idle) continue;
    const left = across(task.times.at(row));
    const right = across(row + 1 < task.length ? task.times.at(row + 1) : reached);
    fill(state, left, BAR_MARGIN, Math.max(right - left, 1), height - 2 * BAR_MARGIN);
  }
}

/** In each slice of time, the shares spent running, ready and waiting stand on one another. */
function drawLoad(
  { span: [from, to], width, reached, height }: Strip,
  fill: Fill,
  tasks: readonly Series[],
  changes: number,
): void {
  const slice = ((to - from) * LOAD_PIXELS) / width;
  const window = Math.max(slice, (Math.min(to, reached) - from) * Math.min(LOAD_CHANGES / changes, 0.05));
  const isOneTask = tasks.length === 1;
  const room = (height - 2 * BAR_MARGIN) / (isOneTask ? 1 : (tasks[0].info.processor?.cores ?? 1));
  for (let x = 0; x < width; x += LOAD_PIXELS) {
    const left = from + (x / width) * (to - from);
    if (left >= reached) return;
    if (tasks.every(({ times }) => times.lastAtOrBelow(left + slice) < 0)) continue;
    const [start, end] = [Math.max(0, left + (slice - window) / 2), Math.min(reached, left + (slice + window) / 2)];
    let top = height - BAR_MARGIN;
    for (const state of drawnStatesOf(tasks[0]).slice(0, isOneTask ? undefined : 1)) {
      const share =
        tasks.reduce((sum, task) => sum + timeIn(task, state, end) - timeIn(task, state, start), 0) / (end - start);
      if (share < 1e-9) continue;
      const bar = Math.min(Math.max(1, room * share), top - BAR_MARGIN);
      fill(state, x, (top -= bar), LOAD_PIXELS, bar);
    }
  }
}

/** One task or node as bars, or as load when zoomed out. Several tasks are drawn as their load together. True for bars. */
export function drawTasks(strip: Strip, tasks: readonly Series[], colour: string): boolean {
  const fill = fillerOf(strip, colour, drawnStatesOf(tasks[0]));
  const rows = strip.span.map((time) => tasks[0].times.lastAtOrBelow(time));
  const changes = rows[1] - rows[0];
  const hasRoom = tasks.length === 1 && changes * BAR_PIXELS < Math.max(strip.across(strip.reached), 200);
  if (hasRoom) drawBars(strip, fill, tasks[0], rows);
  else drawLoad(strip, fill, tasks, changes);
  return hasRoom;
}

/** Fades what the schedule shows while the kernel has no energy. */
export function drawOutages({ pen, span, across, reached, height }: Strip, task: Series): void {
  for (const [from, to] of outagesOf(task, span[0], Math.min(span[1], reached))) {
    const [left, width] = [across(from), across(to) - across(from)];
    pen.fill([left, 0, width, height], "field", { opacity: 0.9 });
    if (width > LABEL_PIXELS) pen.write("no energy", Math.max(left, 0) + 8, height / 2);
  }
}
