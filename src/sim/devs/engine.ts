import type { Execution } from "./execution";
import { NEVER, type Ticks } from "./time";

/** Keeps the count a small integer, which is passed without allocation. */
const MOST_CYCLES_A_CALL = 1 << 20;

/** Drives an execution. Between any two cycles it can be paused, or dropped for a new engine of either kind. */
export abstract class Engine {
  constructor(protected readonly execution: Execution) {}

  /** The time of the next (*, t) cycle. */
  abstract nextTime(): Ticks;

  /**
   * Moves the clock to the next event, which must exist, and executes it with all its deliveries. It may go on within
   * that instant, for `most` cycles in all. Returns how many it did.
   */
  protected abstract cycles(most: number): number;

  /** Goes on for at most `effort` cycles and observations. True if nothing is left at or before `until`. A run without a stop time ends with its last event. */
  run(until: Ticks, effort: number): boolean {
    const { observers, clock } = this.execution;
    for (let spent = 0; spent < effort;) {
      const next = this.nextTime();
      if (next === NEVER && clock.stopTime === NEVER) this.execution.stop();
      const limit = Math.min(until, clock.stopTime);
      if (observers.nextTime < next) {
        if (observers.nextTime > limit) return true;
        observers.serveNext();
        spent++;
      } else {
        if (next > limit) return true;
        spent += this.cycles(Math.min(effort - spent, MOST_CYCLES_A_CALL));
      }
    }
    return false;
  }
}
