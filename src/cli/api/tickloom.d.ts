// The package's types. The build ships this file with those of the library. A released name stays for good.

export * from "../../library";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** What a model file holds. */
export interface ModelDocument {
  format: string;
  name?: string;
  parameters?: Record<string, Json>;
  [field: string]: unknown;
}

/** Plain data. A run does not change it, so it serves any number of runs. */
export interface Model {
  document: ModelDocument;
  /** Where the code and the tables are that the document does not hold. */
  folder?: string;
}

export interface LoadOptions {
  /** By default the model file's folder. A model from an object has none. */
  folder?: string;
}

export interface SimulateOptions {
  /** Other values for some of the model's parameters. A text that starts with `=` is an expression. */
  parameters?: Readonly<Record<string, Json>>;
  seed?: number;
  /** In seconds. */
  stopTime?: number;
  /** Ends the run, even in an endless loop. The results then have the status `aborted`. */
  signal?: AbortSignal;
}

/** Something wrong with a model or a call: the place, as far as there is one, the cause and the cure. */
export interface Problem {
  severity: "error" | "warning";
  /** The place, the cause and the cure in one line. */
  message: string;
  cause: string;
  cure?: string;
  /** As `plant/tank`. */
  block?: string;
  task?: string;
  file?: string;
  line?: number;
  column?: number;
  /** Simulation time in seconds. */
  time?: number;
}

export interface MetricResult {
  /** Null if there was nothing to measure, such as the mean of an empty log. Infinite if it has overflowed. */
  value: number | null;
  /** It has limits, and its value is not within them. */
  isBroken: boolean;
}

export interface Results {
  /** `stopped` is a run that the model itself has ended early, and `aborted` one that the signal has. */
  status: "finished" | "stopped" | "failed" | "aborted";
  /** Why it has `stopped`. */
  stopReason?: string;
  /** The simulation time that it reached, in seconds. */
  endTime: number;
  /** By name. Empty if the run has failed or was aborted. */
  metrics: Record<string, MetricResult>;
  /** By the scope's path. A row has the elements of each input. */
  scopes: Record<string, [time: number, ...values: number[]][]>;
  /** By the block's path and the log's name, as `cpu/error`. */
  logs: Record<string, [time: number, value: number | string | boolean][]>;
  /** What the model's code has printed. */
  console: [time: number, block: string, text: string][];
  /** Warnings, and why it has `failed`. */
  problems: Problem[];
}

/** The model or the call is not valid. */
export class TickloomError extends Error {
  private constructor();
  readonly problems: Problem[];
}

/**
 * Reads a model from a path, a `file:` URL or `example:NAME`, or copies it from an object. It runs none of its code.
 * Rejects with a `TickloomError` if that is no model.
 */
export function loadModel(source: string | URL | object, options?: LoadOptions): Promise<Model>;

/**
 * Runs a model in a thread of its own. A run that fails or is aborted still gives what it had recorded.
 * Rejects with a `TickloomError` if the model or an option is not valid.
 */
export function simulate(model: Model, options?: SimulateOptions): Promise<Results>;
