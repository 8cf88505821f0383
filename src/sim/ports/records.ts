import type { Seconds } from "../devs/time";

export type LogValue = number | string | boolean;

/** A schedule's rows hold the index of a state in this list. */
export const SCHEDULE_STATES = ["idle", "ready", "running", "waiting"] as const;
export const ScheduleState = { Idle: 0, Ready: 1, Running: 2, Waiting: 3 } as const;
export type ScheduleState = (typeof ScheduleState)[keyof typeof ScheduleState];

export interface ColumnInfo {
  label: string;
  /** Whether a value lasts until the next row, or lies on a curve. */
  held: boolean;
}

/** A table of rows: a time in seconds, then one number for each column. */
export interface SeriesInfo {
  kind: "signal" | "log" | "schedule" | "causes";
  path: readonly string[];
  /** The log or task. A scope has only its path. */
  name?: string;
  columns: ColumnInfo[];
  /** Where the user's code created it. */
  origin?: { file: string; line: number };
  /** For a task or a handler: its kernel's scheduling policy. */
  policy?: string;
}

export interface RowChunk {
  /** The series' place among all that have been declared. */
  series: number;
  rows: Float64Array<ArrayBuffer>;
  /** Logged values that are not numbers, by their row in the whole series. The row holds 0 or 1, or NaN for a text. */
  texts: [row: number, value: string | boolean][];
}

export interface ConsoleLine {
  time: Seconds;
  path: readonly string[];
  text: string;
  level: "log" | "warning";
}

/** What has been recorded since the last batch. */
export interface RecordBatch {
  declared: SeriesInfo[];
  chunks: RowChunk[];
  console: ConsoleLine[];
  /** Says what is no longer recorded, because a limit was reached. */
  notices: string[];
}

/** The name of a series in the results. */
export function seriesKey({ path, name }: SeriesInfo): string {
  return (name === undefined ? path : [...path, name]).join("/");
}
