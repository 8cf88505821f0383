import type { Execution } from "./execution";
import { NEVER, type Ticks } from "./time";

/** Keeps the count a small integer, which is passed without allocation. */
const MOST_CYCLES_A_CALL = 1 << 20;

/** Drives an execution. Between any two cycles it can be paused, or dropped for a new engine of either kind. */
export abstract class Engine {
  private until: Ticks = NEVER;

  constructor(protected readonly execution: Execution) {}

  /** The time of the next (*, t) cycle. */
  abstract nextTime(): Ticks;

  /**
   * Moves the clock to the next event, which is due, and executes it with all its deliveries. It may go on while more
   * are due, for `most` cycles in all. Returns how many it did.
   */
  protected abstract readonly cycles: (most: number) => number;

  /** Goes on for at most `effort` cycles and observations. True if nothing is left at or before `until`. A run without a stop time ends with its last event. */
  run(until: Ticks, effort: number): boolean {
    const { observers, clock } = this.execution;
    this.until = until;
    for (let spent = 0; spent < effort;) {
      if (this.isCycleDue()) {
        spent += this.cycles(Math.min(effort - spent, MOST_CYCLES_A_CALL));
        continue;
      }
      if (this.nextTime() === NEVER && clock.stopTime === NEVER) this.execution.stop();
      if (observers.nextTime > Math.min(until, clock.stopTime)) return true;
      observers.serveNext();
      spent++;
    }
    return false;
  }

  /** Whether there is a next cycle, with neither an end nor an observer before it. */
  protected isCycleDue(): boolean {
    const { observers, clock } = this.execution;
    const next = this.nextTime();
    return next <= this.until && next <= clock.stopTime && next <= observers.nextTime && next < NEVER;
  }
}
