import type { Json } from "./document";

/** Both ends belong to it. It has a `step` (by default 1) or a `count` of values, which may be spaced by ratio. */
export interface Range {
  from: number;
  to: number;
  step?: number;
  count?: number;
  scale?: "linear" | "log";
}

/** A run for each combination of the parameters' values, and each seed. */
export interface Experiment {
  description?: string;
  parameters?: Record<string, Json[] | Range>;
  /** By default, the model's one seed. */
  seeds?: number[] | Range;
  /** Replaces the model's. */
  stopTime?: number;
  /** The real seconds that one run may take. */
  timeLimit?: number;
}
