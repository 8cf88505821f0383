import type { Imported, ImportRequest } from "../import/report";
import type { ModelDocument } from "../model/document";
import type { MetricResult } from "../model/metrics";
import type { Transcript } from "../model/transcript";
import type { Problem } from "../model/problem";
import type { Seconds } from "../sim/devs/time";
import type { RecordBatch } from "../sim/ports/records";
import type { Breakpoint, Goal, Hit } from "./debug/breakpoints";
import type { TraceWindow, ValuesRequest, WindowRequest } from "./debug/trace";

export const ENGINE_KINDS = ["flat", "hierarchical"] as const;
export type EngineKind = (typeof ENGINE_KINDS)[number];

/** A parameter's change during a run. It takes effect after everything else at `time`, so a replay repeats it exactly. */
export interface TimedEdit {
  time: Seconds;
  name: string;
  value: number;
}

export interface RunOptions {
  /** Replaces the model's stop time, and changes nothing before it. */
  stopTime?: Seconds;
  seed?: number;
  engine?: EngineKind;
  /** Also records what only the timeline and the statistics use, such as each job's deadline. */
  recordDetails?: boolean;
  /** Also records what caused each job, frame and output write. */
  recordCauses?: boolean;
  /** In order of time. */
  edits?: readonly TimedEdit[];
  /** Reports the DEVS messages between these two times. */
  trace?: readonly [from: Seconds, to: Seconds];
  /** Needed for breakpoints in code. */
  tracksLines?: boolean;
}

/** Simulated seconds for each real one. `Infinity` is as fast as possible. */
export type Speed = number;

/** From the page or the command line to the worker, which serves one run. */
export type Command =
  | {
      kind: "start";
      model: ModelDocument;
      options: RunOptions;
      speed: Speed;
      breakpoints?: readonly Breakpoint[];
      goal?: Goal;
    }
  | { kind: "breakpoints"; breakpoints: readonly Breakpoint[] }
  | { kind: "run to"; goal: Goal }
  | { kind: "speed"; speed: Speed }
  | { kind: "tune"; name: string; value: number }
  | { kind: "pause" | "resume" | "stop" }
  /** One more report has been taken in. */
  | { kind: "received" };

/** `invalid` is a model that could not start; `failed` is one that went wrong while running. */
export type RunStatus = "running" | "paused" | "finished" | "stopped" | "failed" | "invalid";

/** Where a run stands. */
export interface Progress {
  status: RunStatus;
  time: Seconds;
  /** As planned. `Infinity` if it is left open. */
  stopTime: Seconds;
  /** Why it finished early, if it did. */
  stopReason?: { path: readonly string[]; text: string };
  /** All so far. With these and the model, the run can be repeated. */
  edits?: readonly TimedEdit[];
  transitions: number;
  /** Real time spent simulating and recording. */
  wallSeconds: number;
  /** Set if the worker died or had to be ended. A replay up to here would meet the same fate. */
  isAbandoned?: true;
  /** When paused: the next event, in words. */
  next?: { path: readonly string[]; time: Seconds; description: string };
  /** When a breakpoint has paused it. */
  hit?: Hit;
  /** Only in the first report of a run that records details, and whose diagram has needed MATLAB. */
  transcript?: Transcript;
  /** Once it has finished, in the model's order. */
  metrics?: MetricResult[];
  /** All so far. */
  problems: Problem[];
}

/** From the worker: its progress, and what it has recorded since the last report. */
export interface Report extends Progress {
  records: RecordBatch;
  traced?: Pick<TraceWindow, "models" | "messages">;
}

export function hasEnded(status: RunStatus): boolean {
  return status !== "running" && status !== "paused";
}

/** How much time a picture of the run spans: to its stop time, or, if that is open, to a round time past the present. */
export function extentOf({ time, stopTime, status, stopReason }: Progress): Seconds {
  if (stopReason) return time;
  if (stopTime < Infinity) return stopTime;
  if (hasEnded(status)) return time;
  let extent = 1;
  while (extent < time) extent *= 2;
  return extent;
}

export function describeStop({ stopReason }: Progress): string | undefined {
  if (!stopReason) return undefined;
  const { path, text } = stopReason;
  return path.length === 0 ? text : `ended by ${path.join("/")}${text && `: ${text}`}`;
}

/** From the page to a worker that replays one run. It works on one window at a time. */
export type ReplayCommand =
  | { kind: "replay"; model: ModelDocument; options: RunOptions }
  | { kind: "window"; request: WindowRequest }
  | { kind: "values"; request: ValuesRequest };

export type ReplayReport =
  { kind: "share"; share: number } | { kind: "window"; window: TraceWindow } | { kind: "values"; values: number[] };

/** To a worker that imports one diagram. Without a `diagram` it looks for the one that is meant. */
export interface ImportCommand<Files> extends Partial<ImportRequest> {
  kind: "import";
  files: Files;
}

/** `diagrams` are all that there are to choose from, if it had to look. */
export type ImportReport =
  | { kind: "imported"; diagram: string; diagrams?: string[]; imported: Imported }
  | { kind: "choice"; diagrams: string[] }
  | { kind: "failed"; problems: Problem[] };
