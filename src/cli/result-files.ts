import { join } from "node:path";
import type { ModelDocument } from "../model/document";
import { csvText } from "../run/csv";
import { FRAME_CSV_HEADER, frameCsvRows } from "../run/frames/figures";
import { frameTablesOf } from "../run/frames/frame-table";
import { METRIC_CSV_HEADER, metricCsvRows } from "../run/metrics/report";
import type { Progress } from "../run/protocol";
import type { LogValue, RunRecord } from "../run/record";
import { byKey, rowsOf } from "../run/results";
import { traceEventsJson } from "../run/trace-events";
import { writeTogether } from "./output";

const LONGEST_FILE_NAME = 100;

/** A name that every file system takes, and that is not yet taken even if case is ignored. */
function fileNameFor(key: string, taken: Set<string>): string {
  const stem = `signal-${[...key.replace(/[^\p{L}\d_-]+/gu, "_")].slice(0, LONGEST_FILE_NAME / 2).join("")}`;
  let name = `${stem}.csv`;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}.csv`;
  taken.add(name.toLowerCase());
  return name;
}

function* keyedRows(record: RunRecord, kind: "log" | "schedule"): Generator<LogValue[]> {
  for (const [key, series] of byKey(record, kind)) for (const row of rowsOf(series)) yield [key, ...row];
}

/** One file for each scope, and one each for all logs, all schedules, all frames, the metrics, the trace and the console. */
export async function writeResultFiles(
  record: RunRecord,
  { time: endTime, metrics }: Progress,
  model: ModelDocument,
  folder: string,
): Promise<void> {
  const files: [string, Iterable<string>][] = [];
  const saveText = (name: string, pieces: Iterable<string>) => files.push([join(folder, name), pieces]);
  const save = (name: string, header: string[], rows: Iterable<LogValue[]>) => saveText(name, csvText(header, rows));
  const taken = new Set<string>();
  for (const [key, series] of byKey(record, "signal")) {
    save(fileNameFor(key, taken), ["time", ...series.info.columns.map(({ label }) => label)], rowsOf(series));
  }
  save("logs.csv", ["log", "time", "value"], keyedRows(record, "log"));
  save("schedule.csv", ["task", "time", "state"], keyedRows(record, "schedule"));
  // Also after a failure, so that an earlier run's values do not stay in the folder.
  if (Object.keys(model.metrics ?? {}).length > 0)
    save("metrics.csv", METRIC_CSV_HEADER, metricCsvRows(metrics ?? [], model.metrics));
  const networks = frameTablesOf(record);
  if (networks.length > 0) save("frames.csv", FRAME_CSV_HEADER, frameCsvRows(networks));
  if (record.ofKind("schedule").length > 0) saveText("trace.json", traceEventsJson(record, endTime));
  save(
    "console.csv",
    ["block", "time", "text"],
    record.console.map(({ path, time, text }) => [path.join("/"), time, text]),
  );
  await writeTogether(files);
}
