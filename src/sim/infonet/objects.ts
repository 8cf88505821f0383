import type { Ticks } from "../devs/time";
import { QueueEntry } from "../ports/priority-queue";

/** An object with a value: a variable, a signal, the clock or a formula. */
export class Cell {
  /** The edges out of it and into it. */
  readonly readers = new Set<Reader>();
  inputs: readonly Cell[] = [];
  /** Its value at the previous `reeval`. Nothing equals NaN, so the first always differs. */
  previous: unknown = NaN;
  isMarked = false;
  isRemoved = false;
  /** The numbers of the last wave that changed it, and of the last evaluation that read it. */
  changedIn = 0;
  readIn = 0;

  constructor(
    /** Counts the objects in the order of creation. */
    readonly id: number,
    readonly name: string,
    readonly kind: "variable" | "signal" | "clock" | "formula",
    public value: unknown,
    /** A variable has none. */
    readonly compute?: () => unknown,
  ) {}
}

/** A process's start, continue or `until` condition. */
export class Condition {
  inputs: readonly Cell[] = [];
  /** As of the latest look. */
  holds = false;

  constructor(
    readonly owner: Process,
    readonly compute: () => unknown,
  ) {}
}

/** It is a queue entry for the sake of its hold, whose end is the key. */
export class Process extends QueueEntry {
  readonly kind = "process";
  start: Condition | undefined = undefined;
  continue: Condition | undefined = undefined;
  until: Condition | undefined = undefined;
  isAlive = false;
  isRemoved = false;
  /** Its place in the order of suspension. */
  order = 0;
  /** Its body, from the first stretch to the last. */
  run: Iterator<unknown, unknown, unknown> | undefined = undefined;

  constructor(
    readonly id: number,
    readonly name: string,
    readonly body: () => unknown,
  ) {
    super();
  }

  /** Undefined unless a hold is under way. */
  get holdEnd(): Ticks | undefined {
    return this.isQueued ? this.key : undefined;
  }

  get conditions(): Condition[] {
    return [this.start, this.continue, this.until].filter((condition) => condition !== undefined);
  }
}

export type Member = Cell | Process;

/** Where an edge ends. */
export type Reader = Cell | Condition;
