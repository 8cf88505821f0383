import type { Seconds } from "../../sim/devs/time";
import type { CodeLine } from "../../sim/ports/lines";

export type { CodeLine };

/** Stands for the root coordinator where a model's number is expected. */
export const ROOT = -1;

/** A simulator or a coordinator, by its model. They are numbered depth first, in SELECT order. */
export interface ModelNode {
  /** Within its parent. */
  name: string;
  path: readonly string[];
  /** For a model that the compiler made. */
  role: string | undefined;
  parent: number;
  isAtomic: boolean;
  /** The atomic models that its outputs are coupled to, whether or not a wire shows that. */
  readers: number[];
}

export interface TraceMessage {
  /** The transitions that have begun by then, one that it begins included. */
  transition: number;
  time: Seconds;
  kind: "*" | "x" | "y" | "done";
  from: number;
  to: number;
  port?: string;
  value?: string;
  /** For `done`. */
  nextTime?: Seconds;
  sentence: string;
  /** For a (*, t) to a simulator: what it is about to do, and all that are due in this instant if it is not alone. */
  intent?: string;
  tie?: number[];
  /** The transition that made it due, or that sent the value. 0 is the start. */
  cause?: number;
}

/** An atomic model just after one of its transitions. */
export interface Snapshot {
  model: number;
  transition: number;
  state: unknown;
  /** The last line of the user's code that the transition passed. */
  line?: CodeLine;
}

/** A stretch of a run, of whole (*, t) cycles, with all its messages. */
export interface TraceWindow {
  models: ModelNode[];
  /** By model, as it begins. In a very large model, a state is left out unless it changes within the window. */
  start: { transition: number; time: Seconds; lastTimes: Seconds[]; nextTimes: Seconds[]; states: unknown[] };
  messages: TraceMessage[];
  snapshots: Snapshot[];
  /** Whether the run has no cycle after it. */
  isLast: boolean;
}

/** As textbooks write it: `(*, 4)`, `(done, ∞)`. */
export function notationOf({ kind, time, nextTime = time }: TraceMessage): string {
  return `(${kind}, ${nextTime === Infinity ? "∞" : nextTime})`;
}

export function fullNameOf(models: readonly ModelNode[], number: number): string {
  if (number === ROOT) return "root";
  const { path, role, name } = models[number];
  return path.length === 0 ? name : path.join("/") + (role === undefined ? "" : ` (${role})`);
}

/** A window that holds the transition `target`, or one that begins about `from` and holds the instant `time`. */
export type WindowRequest =
  { from: number; target: number; to: number } | { from: Seconds; time: Seconds; after: number };

/** Asks what some outputs hold after everything at a time. */
export interface ValuesRequest {
  outputs: { path: readonly string[]; port: string }[];
  time: number;
}
