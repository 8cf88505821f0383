import { type Clock, Phase } from "../devs/clock";
import { after, NEVER, type Ticks } from "../devs/time";

/** How far ahead of the clock some smooth signals can be read. */
export interface Outlook {
  /** The longest gap between two looks at them that will not miss a feature. */
  readonly spacing: Ticks;
  /** The time up to which they are known. */
  horizon(now: Ticks): Ticks;
  /** True if they stay as they are until their reader gets an input. */
  isStill(): boolean;
}

/** How many probes ahead a watch looks at most. A signal of time alone has no step's end to stop at. */
const LOOK_AHEAD = 16;

/**
 * The timetable of an atomic model that waits for smooth signals to cross a boundary. It judges their present values,
 * then looks ahead through the solvers' present steps, and wakes at the crossing or at their end. So it never
 * shortens a step.
 */
export class Watch {
  wakeTime: Ticks = 0;
  phase: Phase = Phase.Write;
  /** Whether the next wake is for judging, and not for looking ahead. */
  isJudging = true;

  constructor(private readonly clock: Clock) {}

  /** The signals may have jumped. It judges in this step, unless given another. */
  disturb(phase = this.clock.presentPhase): void {
    this.plan(this.clock.now, phase, true);
  }

  /** Looking ahead waits until the solvers have moved on, which they do in the sense step. */
  judged(): void {
    this.plan(this.clock.now, Phase.Kernels, false);
  }

  /** Nothing wakes it but a disturbance. */
  rest(): void {
    this.plan(NEVER, Phase.Write, true);
  }

  /** `firstCrossing` searches (from, to], and gives `NEVER` if nothing crosses there. */
  lookAhead(outlooks: readonly Outlook[], firstCrossing: (from: Ticks, to: Ticks) => Ticks): void {
    const { now } = this.clock;
    let horizon = NEVER;
    for (const outlook of outlooks) {
      if (!outlook.isStill())
        horizon = Math.min(horizon, outlook.horizon(now), after(now, LOOK_AHEAD * outlook.spacing));
    }
    if (horizon === NEVER) return this.rest();
    // A solver was cut after its step of this round, and moves on in the next.
    if (horizon <= now) return this.disturb(Phase.Sense);
    const crossing = firstCrossing(now, horizon);
    if (crossing === NEVER) this.plan(horizon, Phase.Kernels, false);
    else this.plan(crossing, Phase.Write, true);
  }

  private plan(time: Ticks, phase: Phase, isJudging: boolean): void {
    this.wakeTime = time;
    this.phase = phase;
    this.isJudging = isJudging;
  }
}
