import type { AtomicModel } from "./model";
import { NEVER, type Ticks } from "./time";

/** What the engines know of an atomic model. It is apart from the model, whose many classes would make each access slow. */
export class Timing {
  /** Its place in a depth-first walk in SELECT order: of two due models, the lower rank goes first. */
  rank = -1;
  /** tL and tN, and the step of that instant. */
  lastTime: Ticks = 0;
  nextTime: Ticks = NEVER;
  nextStep = 0;
  lastTransition = 0;
  /** Internal transitions in the instant `lastTime`. */
  repeats = 0;
  owed: { port: number; value: unknown }[] | undefined = undefined;
  /** Its own next event, while the one before it only emits what it owes. */
  postponed: { time: Ticks; step: number } | undefined = undefined;

  constructor(readonly model: AtomicModel) {}
}
