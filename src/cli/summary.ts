import { type ModelDocument, own } from "../model/document";
import type { MetricResult } from "../model/metrics";
import { lossesText, type NodeFigures, nodeFigures } from "../run/frames/figures";
import { describeStop } from "../run/protocol";
import { type Series, seriesKey } from "../run/record";
import { byKey } from "../run/results";
import { type TaskFigures, taskFigures } from "../run/tasks/figures";
import { formatDuration, formatMeasured, formatNumber, formatTime } from "../text/quantities";
import { counted, describeValue } from "../text/wording";
import { printable } from "./exit";
import type { Outcome } from "./run-in-worker";

const MOST_ROWS = 15;

export function table(
  header: string[],
  rows: string[][],
  total = rows.length,
  isText = (column: number): boolean => column === 0,
  mostRows = MOST_ROWS,
): string[] {
  if (rows.length === 0) return [];
  const shown = [header, ...rows.slice(0, mostRows)];
  const widths = header.map((_, column) => Math.max(...shown.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    isText(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  const rest =
    total > mostRows ? [`… and ${(total - mostRows).toLocaleString("en")} more; --json and --out give all`] : [];
  return ["", ...shown.map((row) => row.map(pad).join("  ").trimEnd()), ...rest];
}

function figures(series: Series, column: number): string[] {
  let [least, largest] = [Infinity, -Infinity];
  for (let row = 0; row < series.length; row++) {
    const value = series.columns[column].at(row);
    if (value < least) least = value;
    if (value > largest) largest = value;
  }
  const last = series.length > 0 ? series.cell(series.length - 1, column) : undefined;
  return [
    series.length.toLocaleString("en"),
    ...[least, largest].map((value) => (least <= largest ? formatNumber(value, 5) : "")),
    typeof last === "number" ? formatNumber(last, 5) : last === undefined ? "" : describeValue(last),
  ];
}

function taskRow({ schedule, load, jobs, misses, bound }: TaskFigures): string[] {
  const name = [seriesKey(schedule.info), `${(100 * load).toFixed(1)}%`];
  const { least, mean, most } = jobs?.response ?? {};
  const counts = [jobs?.count, jobs && misses].map((count) => count?.toLocaleString("en") ?? "");
  const times = [least, mean, most, bound().seconds].map((seconds) => formatMeasured(seconds, ""));
  return [...name, ...counts, ...times];
}

function nodeRow({ key, traffic }: NodeFigures): string[] {
  const { messages, delay, lostInAll, pending } = traffic;
  const counts = [messages, delay.count, lostInAll, pending].map((count) => count.toLocaleString("en"));
  const delays = [delay.least, delay.mean, delay.most].map((seconds) => formatMeasured(seconds, ""));
  return [key, ...counts, ...delays, lossesText(traffic)];
}

function metricRow({ name, value, min, max, isBroken }: MetricResult, unit = ""): string[] {
  const limits = [min, max].map((limit) => (limit === undefined ? "" : formatNumber(limit, 6)));
  const verdict = isBroken ? "BROKEN" : (min ?? max) === undefined ? "" : "kept";
  return [name, value === null ? "none" : formatNumber(value, 6), unit, ...limits, verdict];
}

/** A run in a screenful, and all its metrics. */
export function summarise(name: string, { progress, record }: Outcome, model: ModelDocument): string {
  const { status, time, transitions, wallSeconds } = progress;
  const signals = [...byKey(record, "signal")].flatMap(([key, series]) =>
    series.info.columns.map(({ label }, column) => [`${key}: ${label}`, ...figures(series, column)]),
  );
  const logs = [...byKey(record, "log")].map(([key, series]) => [key, ...figures(series, 0)]);
  const tasks = taskFigures(record, time);
  const nodes = nodeFigures(record).filter(({ traffic }) => traffic.messages > 0);
  const printed = record.console.map((line) => [line.path.join("/"), formatTime(line.time), line.text]);
  const metrics = (progress.metrics ?? []).map((result) => metricRow(result, own(model.metrics, result.name)?.unit));
  const lines = [
    `${name}: ${status} at ${formatTime(time)}${progress.stopReason ? ` (${describeStop(progress)})` : ""}, after ${counted(transitions, "transition")} in ${formatDuration(wallSeconds, 2)}`,
    ...table(["signal", "rows", "least", "largest", "last"], signals),
    ...table(["log", "rows", "least", "largest", "last"], logs),
    ...table(
      ["task", "load", "jobs", "misses", "least response", "mean", "most", "bound"],
      tasks.slice(0, MOST_ROWS).map(taskRow),
      tasks.length,
    ),
    ...table(
      ["node", "sent", "delivered", "lost", "pending", "least delay", "mean", "most", "losses"],
      nodes.slice(0, MOST_ROWS).map(nodeRow),
      nodes.length,
      (column) => column === 0 || column === 8,
    ),
    ...table(["console", "time", ""], printed, printed.length, (column) => column !== 1),
    ...table(
      ["metric", "value", "unit", "min", "max", "limits"],
      metrics,
      metrics.length,
      (column) => [0, 2, 5].includes(column),
      Infinity,
    ),
  ];
  return printable(`${lines.join("\n")}\n`);
}
