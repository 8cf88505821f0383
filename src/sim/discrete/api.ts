import type { UserValue } from "../ports/api";

/** What the default export of an `atomic` block's file receives. */
export interface AtomicContext<Arg = UserValue> {
  /** The block's `arg`. */
  readonly arg: Arg;
  /** Adds a row to this block's log of that name. */
  readonly log: (name: string, value: number | string | boolean) => void;
  /** A uniform draw from [0, 1), from this block's own stream. */
  readonly random: () => number;
  /** Ends the run successfully, once the present instant is over. */
  readonly stop: (reason?: string) => void;
}

/** A Classic DEVS atomic model. A transition returns the next state; it may change and return the same object. */
export interface Atomic<State = UserValue> {
  /** The state at time 0. */
  initial: State;
  /** The seconds for which `state` lasts if left alone, or `Infinity`. */
  timeAdvance(state: State): number;
  /** Called when that time is over, just before `internal`. It may emit any number of times. */
  output(state: State, emit: (port: string, value: UserValue) => void): void;
  /** The state that follows when the time advance has run out. */
  internal(state: State): State;
  /** The state that follows an input, `elapsed` seconds after the last transition of either kind. */
  external(state: State, elapsed: number, port: string, value: UserValue): State;
}
