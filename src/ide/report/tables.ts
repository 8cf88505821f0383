import { type ModelDocument, own, type Values } from "../../model/document";
import type { MetricResult } from "../../model/metrics";
import { lossesText, nodeFigures } from "../../run/frames/figures";
import type { RunRecord, Series } from "../../run/record";
import { taskFigures } from "../../run/tasks/figures";
import { latenciesOf } from "../../run/why/latencies";
import { formatMeasured } from "../../text/quantities";
import { plainText } from "../inspector/field-text";
import { METRIC_TITLES, metricCells } from "../metrics/wording";
import type { ReportTable } from "./report-html";

const nameOf = ({ info }: Series) => [...info.path, info.name].join("/");
const count = (value: number | undefined) => value?.toLocaleString("en") ?? "–";
const spread = (sample?: { least: number; mean: number; most: number }) =>
  [sample?.least, sample?.mean, sample?.most].map((seconds) => formatMeasured(seconds));
const unlessEmpty = (header: string[], rows: string[][]): ReportTable[] => (rows.length > 0 ? [{ header, rows }] : []);

export function parameterTables(parameters: Values = {}): ReportTable[] {
  return unlessEmpty(
    ["Parameter", "Value"],
    Object.entries(parameters).map(([name, value]) => [name, plainText(value)]),
  );
}

export function metricTables(model: ModelDocument | undefined, results: readonly MetricResult[] = []): ReportTable[] {
  return unlessEmpty(
    METRIC_TITLES,
    results.map((result) => metricCells(result, own(model?.metrics, result.name))),
  );
}

export function statisticsTables(record: RunRecord, now: number): ReportTable[] {
  return [
    ...unlessEmpty(
      ["Task", "Load", "Jobs", "Misses", "Least response", "Mean", "Most"],
      taskFigures(record, now).map(({ schedule, load, jobs, misses }) => [
        nameOf(schedule),
        `${(100 * load).toFixed(1)}%`,
        count(jobs?.count),
        count(jobs && misses),
        ...spread(jobs?.response),
      ]),
    ),
    ...unlessEmpty(
      ["Node", "Sent", "Delivered", "Lost", "Least delay", "Mean", "Most"],
      nodeFigures(record).map(({ key, traffic }) => [
        key,
        count(traffic.messages),
        count(traffic.delay.count),
        lossesText(traffic) || "0",
        ...spread(traffic.delay),
      ]),
    ),
    ...unlessEmpty(
      ["End to end", "Count", "Least latency", "Mean", "Most"],
      latenciesOf(record).map(({ log, ages }) => [nameOf(log), count(ages.count), ...spread(ages)]),
    ),
  ];
}
