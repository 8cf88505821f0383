import type { AtomicModel } from "./model";
import { NEVER, type Ticks } from "./time";

/**
 * An instant is a series of rounds of these four steps (superdense time). They order what SELECT cannot, since
 * SELECT never reaches across subsystems.
 */
export const Phase = {
  /** Sources switch, users' timed events start, and blocks emit what the last round produced. */
  Write: 0,
  /** Inputs are judged, once, after all writes. */
  Sense: 1,
  /** Code runs. Its outputs wait for the next write. */
  Kernels: 2,
  /** Frames end, start and are delivered. */
  Networks: 3,
} as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

export const PHASE_COUNT = 4;

export function phaseOf(step: number): Phase {
  return (step & (PHASE_COUNT - 1)) as Phase;
}

/** Where a run stands. Models read it; only the engine moves it. */
export class Clock {
  now: Ticks = 0;
  /** The last instant of the run. `NEVER` while it is open; a stop brings it forward. */
  stopTime: Ticks = NEVER;
  /** Counts the steps of this instant from its first write. Time 0 begins one earlier, with the networks. */
  step = -1;
  /** In an external transition: the time since that model's last transition. */
  elapsed: Ticks = 0;
  /** Internal and external transitions so far, the one under way included. */
  transitions = 0;
  /** The model whose code is executing, or did last: it owns random draws, printed lines and faults. */
  active: AtomicModel | undefined = undefined;

  /** The phase in which a model that takes no time goes on. Before the first write, that is the write. */
  get presentPhase(): Phase {
    return this.step < 0 ? Phase.Write : phaseOf(this.step);
  }
}
