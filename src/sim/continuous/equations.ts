import type { Seconds, Ticks } from "../devs/time";
import type { Derivatives } from "./method";

/** What a process asks of the solver for its states, which stand side by side. It changes only with a restart. */
export interface Governor {
  /** While it is false the states stand still, and the rest does not apply. */
  readonly isIntegrating: boolean;
  readonly shortestStep: Ticks;
  readonly longestStep: Ticks;
  /** No step passes this time. */
  readonly until: Ticks;
  readonly errorLimit: { isRelative: boolean; limit: number };
  /** Makes one number of its states' errors. */
  errorNorm(errors: Float64Array): number;
}

/** For a function of time that is known only so far ahead: the latest end of a step that starts now. */
export type StepLimit = (now: Ticks) => Ticks;

export interface StateVariable {
  /** The block that owns it. */
  path: readonly string[];
  initial: number;
  governor?: Governor;
}

/**
 * The places where the equations change form, such as a saturation's corners. Each has a guard, and is on one side
 * while that is 0 or more. The derivatives keep to the sides last chosen, so they are smooth throughout a step.
 */
export interface Corners {
  /** For each corner, the block that owns it. */
  paths: (readonly string[])[];
  /** 1 where the guard was 0 or more. */
  sides: Uint8Array;
  chooseSides: (t: Seconds, x: Float64Array) => void;
  /** The indexes of the states that the guards read. */
  guardedStates: number[];
  guards: (t: Seconds, x: Float64Array, values: Float64Array) => void;
}

/** Generated JavaScript, and the objects that it refers to by name. */
export interface Code {
  text: string;
  objects: Record<string, unknown>;
}

/** States that depend on one another, and so are solved together. */
export interface Equations {
  states: StateVariable[];
  derivatives: Derivatives;
  /** The same as statements, which read the variables `t`, `x0`, `x1`, … and assign `rate0`, `rate1`, … */
  derivativesAsCode(): Code;
  /** Runs the text as the body of a function, and gives what that returns. */
  compile(code: Code): unknown;
  corners: Corners | undefined;
}

/** How closely a system must be followed in time. */
export interface Pace {
  /** The longest gap between two looks for a corner. */
  probeSpacing: Ticks;
  /** An error estimate means nothing for a step that spans whole periods of a source. */
  longestStep: Seconds;
  limits: readonly StepLimit[];
  /** Only for judging how much work lies ahead. */
  stopTime: Seconds;
}

export interface Tolerances {
  relative: number;
  absolute: number;
}
