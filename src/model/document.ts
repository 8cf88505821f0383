import type { Experiment } from "./experiments";
import type { Metric } from "./metrics";

export const FORMAT = "tickloom/1";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Values by name. A text that starts with `=` is an expression, and so is `{ "matlab": text }`, in MATLAB. */
export type Values = Record<string, Json>;

export type Position = [x: number, y: number];

export const FACINGS = ["right", "down", "left", "up"] as const;
export type Facing = (typeof FACINGS)[number];

/** Each end is a block's id, a dot and one of its ports. */
export interface Wire {
  from: string;
  to: string;
  /** Corners that the user has placed. Without them the wire finds its own way. */
  via?: Position[];
}

/** A text on the canvas. */
export interface Note {
  text: string;
  position: Position;
  /** A button that gives the model's parameters these values, and runs. */
  action?: { label: string; set: Values };
}

/** The contents of the model, of a subsystem or of a definition. */
export interface Diagram {
  description?: string;
  parameters?: Values;
  /** MATLAB scripts that run, in order, when a run starts. */
  setup?: string[];
  blocks?: Block[];
  wires?: Wire[];
  /** The ids that go first when several blocks are due at once. */
  select?: string[];
  notes?: Note[];
}

/** A subsystem is a block and a diagram at once. */
export interface Block extends Diagram {
  id: string;
  type: string;
  params?: Values;
  position?: Position;
  /** Where its outputs point. By default, to the right. */
  facing?: Facing;
}

export interface Settings {
  stopTime?: number;
  seed?: number;
  relTol?: number;
  absTol?: number;
  eventStep?: number;
}

/** The range over which a parameter is tuned. It does not limit the parameter's value. */
export interface Slider {
  min: number;
  max: number;
  step?: number;
}

/** A model as its file holds it. Fields that are not named here are kept as they are. */
export interface ModelDocument extends Diagram {
  format: typeof FORMAT;
  name?: string;
  settings?: Settings;
  /** By the name of one of the model's own parameters. */
  sliders?: Record<string, Slider>;
  metrics?: Record<string, Metric>;
  experiments?: Record<string, Experiment>;
  /** Diagrams that any number of subsystems can use, by name. */
  definitions?: Record<string, Diagram>;
  files?: Record<string, string>;
}

export const DEFAULT_SETTINGS = { seed: 1, relTol: 1e-6, absTol: 1e-9 } as const;

export function emptyModel(): ModelDocument {
  return { format: FORMAT, name: "Untitled", settings: { stopTime: 1, seed: 1 }, blocks: [], wires: [] };
}

/** `table[name]`, safe for a user's name such as "constructor". */
export function own<Value>(table: Record<string, Value> | undefined, name: string): Value | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** An object that is no list. */
export function isObject(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
