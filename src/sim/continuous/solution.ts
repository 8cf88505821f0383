import { NEVER, type Ticks, toSeconds } from "../devs/time";
import { CrossingSearch } from "../ports/crossing";
import { Trajectory } from "../ports/signal";
import { ZenoCounter, zenoError } from "../ports/zeno";
import type { Corners, Equations, Pace, Tolerances } from "./equations";
import { Stepper } from "./stepper";

/** The trajectory of a system of equations, known one step ahead of the clock. */
export class Solution extends Trajectory {
  /** The present step. `horizon` comes before its end if it meets a corner. */
  stepStart: Ticks = 0;
  private stepEnd: Ticks = 0;
  /** Whether the horizon is a corner. */
  meetsCorner = false;
  /** Its `failure` waits for the clock to move on, since an input may yet change in this instant. */
  readonly stepper: Stepper;

  private readonly cornerSearch: CrossingSearch | undefined;
  private needsRate = true;
  private readonly zeno: ZenoCounter;
  /** How far past a corner a guard must be to count as having crossed. */
  private deadBand = 0;

  constructor(
    readonly equations: Equations,
    private readonly tolerances: Tolerances,
    pace: Pace,
  ) {
    super();
    const { corners } = equations;
    this.stepper = new Stepper(equations, tolerances, pace);
    this.cornerSearch = corners && this.createCornerSearch(corners, pace.probeSpacing);
    this.zeno = new ZenoCounter(corners?.paths.length);
  }

  stateAt(index: number, time: Ticks): number {
    const { method, failure } = this.stepper;
    if (time <= this.stepStart || this.stepEnd === NEVER || failure) return method.start[index];
    if (time === this.stepEnd) return method.end[index];
    return method.interpolate(index, (time - this.stepStart) / (this.stepEnd - this.stepStart));
  }

  /** Gives up what is known beyond `now`, because the equations change there. */
  cutAt(now: Ticks): void {
    const { stepper, stepStart, stepEnd } = this;
    if (stepper.failure && now > stepStart) throw stepper.failure;
    this.announceChange();
    this.needsRate = true;
    if (now < stepEnd && stepEnd < NEVER) stepper.abandon(toSeconds(now - stepStart), toSeconds(stepEnd - stepStart));
    const { start } = stepper.method;
    for (let index = 0; index < start.length; index++) start[index] = this.stateAt(index, now);
    this.stepStart = this.stepEnd = this.horizon = now;
    this.meetsCorner = false;
    stepper.failure = undefined;
  }

  /** Makes the states from `first` on jump. The caller must tell the solver, by an output that the equations depend on. */
  overwrite(now: Ticks, first: number, values: ArrayLike<number>): void {
    this.cutAt(now);
    this.stepper.method.start.set(values, first);
  }

  /** Takes the next step, from the horizon. */
  extend(): void {
    const { stepper, horizon: now } = this;
    if (stepper.failure) throw stepper.failure;
    if (this.meetsCorner) {
      this.countCorner(now);
      this.cutAt(now);
    } else if (now > this.stepStart) {
      this.announceChange();
      stepper.advance();
    }
    this.stepStart = now;
    if (stepper.control.isAtRest) {
      this.stepEnd = this.horizon = NEVER;
      return;
    }
    if (this.needsRate) this.restart();
    stepper.step(now);
    this.stepEnd = this.horizon = stepper.end;
    if (this.cornerSearch && !stepper.failure) this.stopAtCorner(this.cornerSearch);
  }

  private restart(): void {
    const now = toSeconds(this.stepStart);
    this.equations.corners?.chooseSides(now, this.stepper.method.start);
    this.stepper.method.evaluateRate(now);
    this.needsRate = false;
  }

  private stopAtCorner(search: CrossingSearch): void {
    const corner = search.first(this.stepStart, this.stepEnd);
    this.meetsCorner = corner !== NEVER;
    this.horizon = Math.min(corner, this.stepEnd);
  }

  private createCornerSearch({ paths, sides, guardedStates, guards }: Corners, spacing: Ticks): CrossingSearch {
    const x = new Float64Array(this.equations.states.length);
    const read = (time: Ticks, values: Float64Array) => {
      for (const index of guardedStates) x[index] = this.stateAt(index, time);
      guards(toSeconds(time), x, values);
    };
    const hasCrossed = (index: number, value: number) =>
      sides[index] === 1 ? value < -this.deadBand : value >= this.deadBand;
    return new CrossingSearch(read, paths.length, hasCrossed, spacing);
  }

  private countCorner(now: Ticks): void {
    const { corners } = this.equations;
    if (!corners || !this.zeno.isTooMany(now)) return;
    // A signal that rests on a corner crosses it by rounding alone. True chatter goes on in spite of a dead band.
    if (this.deadBand === 0) {
      this.deadBand = this.tolerances.absolute;
      return;
    }
    const before = corners.sides.slice();
    this.cutAt(now);
    corners.chooseSides(toSeconds(now), this.stepper.method.start);
    const path = corners.paths[corners.sides.findIndex((side, index) => side !== before[index])];
    throw zenoError(path, "the block has switched", "Soften the switch, for example with a lower gain in front of it.");
  }
}

/** Where some states, side by side, are in a solution. */
export interface StateSlot {
  solution: Solution;
  first: number;
}
