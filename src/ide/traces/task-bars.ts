import { ScheduleState, type Series } from "../../run/record";
import { timeIn } from "../../run/statistics";
import type { Frame } from "./tracks";

const MARGIN = 4;
const READY_OPACITY = 0.25;
/** With fewer pixels than this for each change of state, bars give way to load. */
const BAR_PIXELS = 4;
const LOAD_PIXELS = 2;
/** Load is averaged over at least this many changes of state. Over fewer it would beat against the task's period. */
const LOAD_CHANGES = 24;

function drawBars(
  context: CanvasRenderingContext2D,
  task: Series,
  [first, last]: number[],
  across: (time: number) => number,
  reached: number,
  height: number,
): void {
  for (let row = Math.max(first, 0); row <= last; row++) {
    const state = task.columns[0].at(row);
    if (state === ScheduleState.Idle) continue;
    const left = across(task.times.at(row));
    const right = across(row + 1 < task.length ? task.times.at(row + 1) : reached);
    context.globalAlpha = state === ScheduleState.Running ? 1 : READY_OPACITY;
    context.fillRect(left, MARGIN, Math.max(right - left, 1), height - 2 * MARGIN);
  }
}

/** In each slice of time, the share spent running stands solid, and the share spent ready pale on top of it. */
function drawLoad(
  context: CanvasRenderingContext2D,
  tasks: readonly Series[],
  { span: [from, to], width }: Frame,
  changes: number,
  reached: number,
  height: number,
): void {
  const slice = ((to - from) * LOAD_PIXELS) / width;
  const window = Math.max(slice, (Math.min(to, reached) - from) * Math.min(LOAD_CHANGES / changes, 0.05));
  const room = height - 2 * MARGIN;
  for (let x = 0; x < width; x += LOAD_PIXELS) {
    const left = from + (x / width) * (to - from);
    if (left >= reached) return;
    const [start, end] = [Math.max(0, left + (slice - window) / 2), Math.min(reached, left + (slice + window) / 2)];
    const share = (state: ScheduleState) =>
      tasks.reduce((sum, task) => sum + timeIn(task, state, end) - timeIn(task, state, start), 0) / (end - start);
    const running = share(ScheduleState.Running);
    const layers = [
      [running, 1],
      ...(tasks.length === 1 ? [[running + share(ScheduleState.Ready), READY_OPACITY]] : []),
    ];
    for (const [filled, opacity] of layers) {
      context.globalAlpha = opacity;
      const bar = filled > 1e-9 ? Math.max(1, room * filled) : 0;
      context.fillRect(x, height - MARGIN - bar, LOAD_PIXELS, bar);
    }
  }
}

/** One task as bars, or as load when zoomed out. Several tasks are drawn as their load together. */
export function drawTasks(
  canvas: HTMLCanvasElement,
  tasks: readonly Series[],
  colour: string,
  frame: Frame,
  reached: number,
  height: number,
): void {
  const {
    span: [from, to],
    width,
  } = frame;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context || tasks.length === 0) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = colour;
  const rows = [from, to].map((time) => tasks[0].times.lastAtOrBelow(time));
  const across = (time: number) => Math.min(Math.max(((time - from) / (to - from)) * width, -1), width + 1);
  const drawnWidth = across(reached);
  if (tasks.length === 1 && (rows[1] - rows[0]) * BAR_PIXELS < Math.max(drawnWidth, 200))
    drawBars(context, tasks[0], rows, across, reached, height);
  else drawLoad(context, tasks, frame, rows[1] - rows[0], reached, height);
}
