import type { UserValue } from "../ports/api";

/** Anything in a net: a variable, a signal, a formula or a process. */
export interface NetObject {
  /** No two objects of a net have the same name. A signal's is its global name. */
  readonly name: string;
}

/** An object with a value. A formula or a condition that reads `value` depends on the object. */
export interface NetValue<Value = UserValue> extends NetObject {
  readonly value: Value;
}

/** A value that processes write. */
export interface NetVariable<Value = UserValue> extends NetValue<Value> {
  /** Stores the value at once. It counts as a change if it is `!==` the old one, so write a list by making a new one. */
  set(value: Value): void;
}

/** It holds while the object's value, or the function's result, is truthy. A function must have no effects. */
export type NetCondition = NetValue<unknown> | (() => unknown);

/** What `yield*` waits on. */
export type NetWait = Generator<unknown, void, unknown>;

export interface NetProcessDefinition {
  /** The process starts each time this turns true while it is not alive. Without it, the process starts once, at once. */
  start?: NetCondition;
  /** The process runs only while this holds. A hold counts on meanwhile. */
  continue?: NetCondition;
  /** A generator that waits with `yield* net.hold(…)` and `yield* net.until(…)`. Nothing interrupts it in between. */
  body(): Generator<unknown, unknown, unknown> | void;
}

/** What the default export of a `net` block's file receives: an Automatic Information Net, to be built. */
export interface Net<Arg = UserValue> {
  /** The block's `arg`. */
  readonly arg: Arg;
  /** The time in seconds. A formula or a condition that reads it follows the clock. */
  readonly now: number;

  /** Adds a variable. */
  variable<Value>(name: string, initial: Value): NetVariable<Value>;
  /**
   * Adds any block's output (`"plant/tank.out"`), or the latest value of any log (`"cpu/error"`). An event output and a
   * log are 0 before their first value, and a vector is a list. Call it only while the net is built.
   */
  signal<Value = number>(globalName: string): NetValue<Value>;
  /**
   * Adds a formula, which is evaluated again whenever something that it read has changed. It is `undefined` until its
   * first evaluation. It must have no effects: one that follows a smooth signal or the clock is also tried at times to come.
   */
  derive<Value>(name: string, formula: () => Value): NetValue<Value>;
  /** Adds a process. */
  process(name: string, definition: NetProcessDefinition): NetObject;
  /** Cuts an object's edges and frees its name. It keeps its last value. A process never runs again after this stretch. */
  remove(object: NetObject): void;

  /** `yield* net.hold(seconds)` suspends the process for that long. Even 0 lets the other ready processes go first. */
  hold(seconds: number): NetWait;
  /** `yield* net.until(condition)` suspends the process until that holds. If it holds now, the others still go first. */
  until(condition: NetCondition): NetWait;

  /** Adds a row to this block's log of that name. */
  log(name: string, value: number | string | boolean): void;
  /** Ends the run successfully, once the present instant is over. */
  stop(reason?: string): void;
}
