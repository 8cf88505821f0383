import { NEVER, type Ticks } from "./time";

/** What a model has to emit although its output function is not due. */
export interface Debt {
  readonly emits: { port: number; value: unknown }[];
  /** Its own next event, while the one before it only pays. */
  postponed?: { time: Ticks; step: number };
}

/**
 * What the engines know of the atomic models, by rank. Columns keep a large model within the processor's cache, and
 * spare the engines from reading fields of many classes, which is slow.
 */
export class Timetable {
  /** tL and tN, and the step of that instant. */
  readonly lastTimes: Float64Array;
  readonly nextTimes: Float64Array;
  readonly nextSteps: Int32Array;
  readonly lastTransitions: Float64Array;
  /** Internal transitions in the instant tL. */
  readonly repeats: Int32Array;
  readonly debts = new Map<number, Debt>();

  constructor(size: number) {
    this.lastTimes = new Float64Array(size);
    this.nextTimes = new Float64Array(size).fill(NEVER);
    this.nextSteps = new Int32Array(size);
    this.lastTransitions = new Float64Array(size);
    this.repeats = new Int32Array(size);
  }

  owe(rank: number, port: number, value: unknown): void {
    const debt = this.debts.get(rank);
    if (debt) debt.emits.push({ port, value });
    else this.debts.set(rank, { emits: [{ port, value }] });
  }
}
