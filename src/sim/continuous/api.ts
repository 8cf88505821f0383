import type { UserValue } from "../ports/api";

/** Why a phase ended: its time was up, its state event came, or an event arrived on the `interrupt` port. */
export type PhaseEnd = "time" | "state" | "interrupt";

/** A predicate that fires when it turns true, or a number that fires when it reaches or passes 0. */
export type StateEvent = (x: Float64Array, t: number, inputs: Float64Array) => boolean | number;

/** What the generator in a `process` block's file receives. Times are in seconds. */
export interface Process<Arg = UserValue> {
  /** The block's `arg`. */
  readonly arg: Arg;
  /** The simulation time. Not for `derivatives` or an event, which get their own. */
  readonly now: number;
  /** The states, 0 at first. Overwrite them between phases to make them jump. */
  readonly state: Float64Array;
  /** The present values of `in1`, `in2`, … */
  readonly inputs: Float64Array;
  /** The length of the solver's last step. */
  readonly stepLength: number;
  /** Fills in `rate`. It is called at trial times and states, so it must use only its arguments and have no effects. */
  derivatives: (t: number, x: Float64Array, rate: Float64Array, inputs: Float64Array) => void;
  /** Makes one number of a step's errors, one for each state. The largest, unless assigned. */
  errorNorm: (errors: Float64Array) => number;
  /** With `yield*`: integrates up to the absolute time `until`, which may be `Infinity`, or to the event or an interrupt. */
  integrate(until: number, event?: StateEvent): Generator<unknown, PhaseEnd, unknown>;
  /** With `yield*`: lets the state stand still for this long, or until an interrupt. */
  hold(seconds: number): Generator<unknown, PhaseEnd, unknown>;
  /** No step exceeds `max`, and the run fails if the error limit needs one below `min`. One tick and `Infinity` at first. */
  setStepLength(min: number, max: number): void;
  /** The error that a step may have. Relative, and the model's `relTol`, at first. */
  setErrorLimit(kind: "absolute" | "relative", limit: number): void;
  /** Adds a row to this block's log of that name. */
  log(name: string, value: number | string | boolean): void;
  /** Ends the run successfully, once the present instant is over. */
  stop(reason?: string): void;
}
