import { formatTime } from "../../text/quantities";
import type { Seconds } from "../devs/time";
import { type SeriesInfo, seriesKey } from "./records";

// What a record may hold, what its parts cost, and the words for what it drops.

export interface RecordLimits {
  bytes: number;
  consoleLines: number;
}

const MEGABYTE = 1 << 20;
export const DEFAULT_RECORD_LIMITS: RecordLimits = { bytes: 256 * MEGABYTE, consoleLines: 100_000 };
export const NO_RECORD: RecordLimits = { bytes: 0, consoleLines: 0 };

/** Of one block's logs, and of its marks. Code that puts a counter in the name would make them without end. */
export const MOST_NAMES = 10_000;

/** Shares of the budget. When only the reserve is left, the bulky series stop, so that a sparse log still gets its last row. */
export const RESERVE_SHARE = 1 / 16;
export const BULKY_SHARE = 1 / 1024;
export const CONSOLE_SHARE = 1 / 4;

/** Eight, and one for the pyramids and running sums that plots keep. */
const NUMBER_BYTES = 9;
/** What the side that keeps the record builds from each row of these kinds: tables of jobs and frames, trails and lists. */
const INDEX_BYTES: Partial<Record<SeriesInfo["kind"], number>> = { jobs: 24, frames: 32, gauge: 64, story: 64 };
const EMPTY_COLUMN_BYTES = 400;
const TEXT_OVERHEAD_BYTES = 48;
export const CONSOLE_LINE_BYTES = 128;

export function bytesOfSeries({ columns }: SeriesInfo): number {
  return EMPTY_COLUMN_BYTES * (columns.length + 2);
}

export function bytesOfRow({ kind, columns }: SeriesInfo): number {
  return NUMBER_BYTES * (columns.length + 1) + (INDEX_BYTES[kind] ?? 0);
}

export function bytesOfText(text: string): number {
  return TEXT_OVERHEAD_BYTES + 2 * text.length;
}

/** These are read together, so they all stop at one time. */
export function isOfTasksOrFrames({ kind }: SeriesInfo): boolean {
  return kind === "schedule" || kind === "jobs" || kind === "frames" || kind === "causes";
}

export interface Use {
  readonly info: SeriesInfo;
  readonly bytes: number;
}

const MOST_NAMED = 4;
const PARTS: Partial<Record<SeriesInfo["kind"], string>> = {
  signal: "the scope",
  log: "the log",
  gauge: "the readings of",
  turns: "the turns of",
  mark: "the mark",
};

function partOf(info: SeriesInfo): string {
  if (isOfTasksOrFrames(info)) return "all schedules, jobs and frames";
  return `${PARTS[info.kind] ?? `the ${info.kind} of`} "${seriesKey(info)}"`;
}

const megabytes = (bytes: number) => `${Math.round(bytes / MEGABYTE)} MB`;
const CURE =
  "Metrics still cover the whole run. Give scopes a longer sample time, log less, or leave tasks out with tt.noSchedule.";

export function bulkyNotice({ bytes }: RecordLimits, time: Seconds, stopped: readonly Use[]): string {
  const parts = new Map<string, number>();
  for (const use of stopped) parts.set(partOf(use.info), (parts.get(partOf(use.info)) ?? 0) + use.bytes);
  const named = [...parts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_NAMED)
    .map(([part, used]) => `${part} (${Math.ceil((100 * used) / bytes)}%)`);
  if (parts.size > MOST_NAMED) named.push(`${(parts.size - MOST_NAMED).toLocaleString("en")} more`);
  return (
    `The record neared its limit of ${megabytes(bytes)} at t = ${formatTime(time)}, ` +
    `and dropped the later rows of what filled it: ${named.join(", ")}. ${CURE}`
  );
}

export function fullNotice({ bytes }: RecordLimits, time: Seconds): string {
  return `The record reached its limit of ${megabytes(bytes)} at t = ${formatTime(time)}, and dropped all later rows and console lines. ${CURE}`;
}

export function consoleNotice({ bytes, consoleLines }: RecordLimits, time: Seconds): string {
  const most = `${consoleLines.toLocaleString("en")} lines, or ${megabytes(CONSOLE_SHARE * bytes)}`;
  return `The console keeps ${most}. Those from t = ${formatTime(time)} on were dropped.`;
}

export function namesNotice(what: "logs" | "marks", path: readonly string[], time: Seconds): string {
  return (
    `A block keeps ${MOST_NAMES.toLocaleString("en")} ${what}. Those that "${path.join("/")}" began from t = ${formatTime(time)} on ` +
    "were dropped. Use each name more than once."
  );
}
