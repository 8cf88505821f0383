import type { Seconds } from "../devs/time";
import type { NetworkKind } from "./messages";

export type LogValue = number | string | boolean;

/** A schedule's rows hold the index of a state in this list. */
export const SCHEDULE_STATES = ["idle", "ready", "running", "waiting", "sending"] as const;
export const ScheduleState = { Idle: 0, Ready: 1, Running: 2, Waiting: 3, Sending: 4 } as const;
export type ScheduleState = (typeof ScheduleState)[keyof typeof ScheduleState];

/** A row of a task's `jobs` series holds one of these and a value. All but an arrival concern the present job. */
export const JobEvent = {
  /** The value is the job's deadline, in simulation time like all here. */
  Arrival: 0,
  Deadline: 1,
  Start: 2,
  /** From its first input to its last output, if it had either. It comes just before the end. */
  Latency: 3,
  /** For both, the value is the time for which the job had the core. */
  End: 4,
  Kill: 5,
  /** It blocks, sleeps or is held back. The value is the number of a label that says how. */
  Obstructed: 6,
  Freed: 7,
  Core: 8,
  /** The key with which a task or a handler was first placed. */
  TaskKey: 9,
  HandlerKey: 10,
  /** The value is the number of a label that says why response-time analysis does not hold for the kernel. */
  Irregular: 11,
} as const;
export type JobEvent = (typeof JobEvent)[keyof typeof JobEvent];

export interface ProcessorInfo {
  /** The scheduling policy, in short. */
  policy: string;
  /** Whether all jobs of a task have the same priority under it. */
  isFixed: boolean;
  cores: number;
  hasOverhead: boolean;
  /** False if some of its tasks or handlers are left out of the record. */
  isWhole: boolean;
  /** The place of its `outages` among the series, if it has a battery and details are recorded. */
  outages: number | undefined;
}

/** A row of a network's `frames` series holds one of these, the number of a message from 0, and up to five values. */
export const FrameEvent = {
  /** Sender, receiver, bits, priority and id. The row's text is the payload. */
  Sent: 0,
  /** A transmission begins. The value is 0 if it is given up without using the medium. */
  Start: 1,
  /** Its sender is done with it. */
  Stop: 2,
  /** Of the message's latest transmission: addressee, index of the fate, culprit, measure, and whether it is final. */
  Outcome: 3,
  /** Of no message: a node holds back until a time, or until its next `Start`. */
  Backoff: 4,
  /** A transmission leaves the medium until its next slot, or takes it again. */
  Pause: 5,
  Resume: 6,
  /** Stands for a broadcast's outcomes "too weak": their count, and an earlier message that had the very same. */
  Unreached: 7,
} as const;
export type FrameEvent = (typeof FrameEvent)[keyof typeof FrameEvent];

export interface NetworkInfo {
  number: number;
  kind: NetworkKind;
  /** By its usual name. */
  protocol: string;
  /** For each node, the blocks on it. An empty node has an empty text. */
  members: string[];
  /** What an outcome's measure is held against: a radio's threshold in dBm, or the reach of ultrasound. */
  limit?: number;
}

export const NET_OBJECT_KINDS = ["variable", "signal", "clock", "formula", "process"] as const;

/** A row of an information net's `turns` series holds one of these, the number of an object, and a value. */
export const NetEvent = {
  /** Of no object: a turn, with that many stretches. */
  Turn: 0,
  /** The process had one of the turn's first stretches. */
  Ran: 1,
  /** The value is the index of its kind, and the row's text its name. */
  Added: 2,
  Removed: 3,
  /** A new value. That of `Text` is the row's text. */
  Number: 4,
  Boolean: 5,
  Text: 6,
  /** The value is the number of an object that it now reads, no longer reads, or has set for the first time. */
  Linked: 7,
  Unlinked: 8,
  Writes: 9,
  /** A process's place in the order of suspension, or −1 if it is not alive. */
  Place: 10,
  /** In seconds, or −1 without a hold. */
  HoldEnd: 11,
  /** The sum of its `NetObstacle`s. */
  Obstacles: 12,
} as const;
export type NetEvent = (typeof NetEvent)[keyof typeof NetEvent];

/** The conditions of a waiting process that do not hold. */
export const NetObstacle = { Continue: 1, Until: 2 } as const;

export interface ColumnInfo {
  label: string;
  /** Whether a value lasts until the next row, or lies on a curve. */
  held: boolean;
}

/** A table of rows: a time in seconds, then one number for each column. */
export interface SeriesInfo {
  /** A `gauge` is a signal that only a block's face shows. `outages` turns 1 when a kernel has no energy, and 0 again. */
  kind: "signal" | "gauge" | "log" | "schedule" | "jobs" | "outages" | "frames" | "turns" | "mark" | "story" | "causes";
  path: readonly string[];
  /** The log or task. A scope has only its path. */
  name?: string;
  columns: ColumnInfo[];
  /** Where the user's code created it. */
  origin?: { file: string; line: number };
  /** For the schedule of a task or a handler: its kernel. */
  processor?: ProcessorInfo;
  /** For the schedule of a network's node: its number. */
  node?: number;
  /** For `frames`. */
  network?: NetworkInfo;
}

export interface RowChunk {
  /** The series' place among all that have been declared. */
  series: number;
  rows: Float64Array<ArrayBuffer>;
  /** Logged values that are not numbers, and their rows in the whole series. Such a row holds 0 or 1, or NaN for a text. */
  texts: (string | boolean)[];
  textRows: number[];
  /** The texts that rows refer to by number, after those that earlier chunks gave. */
  labels: string[];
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
  /** The series that the record has no more room for, and from when. */
  cuts: [series: number, time: Seconds][];
  /** Says what is no longer recorded, because a limit was reached. */
  notices: string[];
}

/** The name of a series in the results. */
export function seriesKey({ path, name }: SeriesInfo): string {
  return (name === undefined ? path : [...path, name]).join("/");
}
