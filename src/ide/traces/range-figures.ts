import { Column } from "../../run/column";
import type { FrameTable } from "../../run/frames/frame-table";
import type { RunRecord, Series } from "../../run/record";
import { timeRunning, valueAt } from "../../run/statistics";
import { jobsOf } from "../../run/tasks/job-table";
import { thin } from "../../run/thinning";
import type { Span } from "./view";

/** Sums are kept for blocks of this many rows, so that a drag over a million costs a few thousand additions. */
const BLOCK = 1024;

/** The area under a signal, and for how long it was a number. */
type Area = [area: number, seconds: number];

const blockAreas = new WeakMap<Column, Area[]>();

function addStretch(sum: Area, seconds: number, first: number, last: number): void {
  if (!Number.isFinite(first + last)) return;
  sum[0] += (seconds * (first + last)) / 2;
  sum[1] += seconds;
}

/** From the time of one row to that of another. */
function areaOfRows({ times, columns, info }: Series, column: number, first: number, last: number): Area {
  const [values, ahead] = [columns[column], info.columns[column].held ? 0 : 1];
  const blocks = blockAreas.get(values) ?? [];
  blockAreas.set(values, blocks);
  const addRow = (sum: Area, row: number) =>
    addStretch(sum, times.at(row + 1) - times.at(row), values.at(row), values.at(row + ahead));
  function areaOfBlock(start: number): Area {
    const sum: Area = [0, 0];
    for (let row = start; row < start + BLOCK; row++) addRow(sum, row);
    return sum;
  }
  const sum: Area = [0, 0];
  for (let row = first; row < last;) {
    if (row % BLOCK !== 0 || row + BLOCK > last) addRow(sum, row++);
    else {
      const [area, seconds] = (blocks[row / BLOCK] ??= areaOfBlock(row));
      [sum[0], sum[1], row] = [sum[0] + area, sum[1] + seconds, row + BLOCK];
    }
  }
  return sum;
}

/** The mean is over time, not over rows, which crowd where a signal moves. Undefined if there is no number. */
export function signalFigures(series: Series, column: number, [start, to]: Span) {
  const { times, columns, info } = series;
  if (series.length === 0 || to < times.at(0)) return undefined;
  const from = Math.max(start, times.at(0));
  const [first, last] = [times.lastAtOrBelow(from), times.lastAtOrBelow(to)];
  const { held } = info.columns[column];
  const [atFrom, atTo] = held
    ? [first, last].map((row) => columns[column].at(row))
    : [from, to].map((time) => Number(valueAt(series, column, time)));

  const sum = areaOfRows(series, column, first + 1, last);
  if (first === last) addStretch(sum, to - from, atFrom, atTo);
  else {
    addStretch(sum, times.at(first + 1) - from, atFrom, held ? atFrom : columns[column].at(first + 1));
    addStretch(sum, to - times.at(last), columns[column].at(last), atTo);
  }
  const { x, y } = thin(series, column, from, to, 1);
  const values = [atFrom, atTo, ...y.filter((_, row) => x[row] > from && x[row] <= to)].filter(
    (value) => !Number.isNaN(value),
  );
  if (values.length === 0) return undefined;
  return { least: Math.min(...values), mean: sum[1] > 0 ? sum[0] / sum[1] : values[0], most: Math.max(...values) };
}

/** Beginnings count from the range's start up to its end, so that n periods hold n of them. */
function countBeginnings(times: Column, span: Span): number {
  const [before, last] = span.map((time) => {
    let row = times.lastAtOrBelow(time);
    while (row >= 0 && times.at(row) === time) row--;
    return row;
  });
  return last - before;
}

/** Endings count after its start, and at its end. */
function countEndings(times: Column, [from, to]: Span): number {
  return times.lastAtOrBelow(to) - times.lastAtOrBelow(from);
}

const total = <Item>(items: readonly Item[], of: (item: Item) => number) =>
  items.reduce((sum, item) => sum + of(item), 0);

function loadWithin(schedules: readonly Series[], [from, to]: Span): number {
  return total(schedules, (schedule) => timeRunning(schedule, from, to)) / (to - from);
}

/** Of some tasks together, with the load as a share of one core. */
export function taskFigures(record: RunRecord, tasks: readonly Series[], span: Span) {
  const tables = tasks.flatMap((task) => jobsOf(record, task) ?? []);
  return {
    load: loadWithin(tasks, span),
    jobs: total(tables, ({ arrivals }) => countBeginnings(arrivals, span)),
    misses: total(
      tables,
      (jobs) =>
        countEndings(jobs.missedDeadlines, span) + jobs.overdue(span[1]).filter((time) => time > span[0]).length,
    ),
  };
}

const sendings = new WeakMap<FrameTable, { read: number; byNode: Column[] }>();

function sendingTimes(frames: FrameTable): Column[] {
  const known = sendings.get(frames) ?? { read: 0, byNode: frames.nodes.map(() => new Column()) };
  sendings.set(frames, known);
  for (frames.catchUp(); known.read < frames.messageCount; known.read++) {
    const { sender, time } = frames.message(known.read);
    known.byNode[sender].push(time);
  }
  return known.byNode;
}

/** Of some nodes together. What is lost is what their rows mark with a cross. */
export function nodeFigures(frames: FrameTable, nodes: readonly Series[], span: Span) {
  const [numbers, sent] = [nodes.map(({ info }) => info.node ?? 0), sendingTimes(frames)];
  return {
    load: loadWithin(nodes, span),
    sent: total(numbers, (node) => countBeginnings(sent[node], span)),
    lost: total(numbers, (node) => countEndings(frames.nodes[node].failures, span)),
  };
}
