import { SimulationError } from "../devs/error";
import { after, NEVER, type Seconds, tickAfter, type Ticks, toSeconds, toTicks } from "../devs/time";
import { Trajectory } from "../ports/signal";
import { CrossingSearch } from "./crossing";
import { DormandPrince } from "./dormand-prince";
import type { Corners, Equations, Pace, Tolerances } from "./equations";
import { ZenoCounter, zenoError } from "./zeno";

const SAFETY = 0.9;
const MOST_GROWTH = 5;
const MOST_SHRINKAGE = 0.2;

/**
 * By how much to change a step whose error was this share of the limit. The exponent is 3/16 where theory has 1/5:
 * that takes only square roots, which are fast and the same on every host.
 */
function stepFactor(error: number): number {
  const eighthRoot = Math.sqrt(Math.sqrt(Math.sqrt(error)));
  return Math.min(MOST_GROWTH, Math.max(MOST_SHRINKAGE, SAFETY / (eighthRoot * Math.sqrt(eighthRoot))));
}

/** Solves a system of equations under error control, one step ahead of the clock. */
export class Solution extends Trajectory {
  /** The present step. `horizon` comes before its end if it meets a corner. */
  stepStart: Ticks = 0;
  private stepEnd: Ticks = 0;
  /** Whether the horizon is a corner. */
  meetsCorner = false;
  steps = 0;
  rejectedSteps = 0;

  private readonly method: DormandPrince;
  private readonly cornerSearch: CrossingSearch | undefined;
  private nextLength: Seconds = 0;
  private needsRate = true;
  private worstState = 0;
  private readonly zeno: ZenoCounter;
  /** How far past a corner a guard must be to count as having crossed. */
  private deadBand = 0;
  /** Why no step can be taken. It waits for the clock to move on, since an input may yet change in this instant. */
  private impasse: SimulationError | undefined;

  constructor(
    readonly equations: Equations,
    private readonly tolerances: Tolerances,
    private readonly pace: Pace,
  ) {
    super();
    const { states, derivatives, corners } = equations;
    this.method = new DormandPrince(
      derivatives,
      states.map(({ initial }) => initial),
    );
    this.cornerSearch = corners && this.createCornerSearch(corners, pace.probeSpacing);
    this.zeno = new ZenoCounter(corners?.paths.length);
  }

  stateAt(index: number, time: Ticks): number {
    if (time <= this.stepStart || this.impasse) return this.method.start[index];
    if (time === this.stepEnd) return this.method.end[index];
    return this.method.interpolate(index, (time - this.stepStart) / (this.stepEnd - this.stepStart));
  }

  /** Gives up what is known beyond `now`, because the equations change there. */
  cutAt(now: Ticks): void {
    if (this.impasse && now > this.stepStart) throw this.impasse;
    this.announceChange();
    this.needsRate = true;
    if (now < this.stepEnd) {
      // A step that was not used up earns no growth: much longer ones would blur the part that is read.
      const [used, whole] = [toSeconds(now - this.stepStart), toSeconds(this.stepEnd - this.stepStart)];
      this.nextLength = Math.min(this.nextLength, whole, Math.max(8 * used, whole / 2));
    }
    const { start } = this.method;
    for (let index = 0; index < start.length; index++) start[index] = this.stateAt(index, now);
    this.stepStart = this.stepEnd = this.horizon = now;
    this.meetsCorner = false;
    this.impasse = undefined;
  }

  /** Takes the next step, from the horizon. */
  extend(): void {
    if (this.impasse) throw this.impasse;
    const now = this.horizon;
    if (this.meetsCorner) {
      this.countCorner(now);
      this.cutAt(now);
    } else if (now > this.stepStart) {
      this.announceChange();
      this.method.advance();
    }
    if (this.needsRate) this.restart(toSeconds(now));
    this.stepStart = now;
    this.stepEnd = this.step(now);
    const corner = this.cornerSearch && !this.impasse ? this.cornerSearch.first(now, this.stepEnd) : NEVER;
    this.meetsCorner = corner !== NEVER;
    this.horizon = Math.min(corner, this.stepEnd);
  }

  private restart(t: Seconds): void {
    const { method } = this;
    this.equations.corners?.chooseSides(t, method.start);
    method.evaluateRate(t);
    this.needsRate = false;
    if (this.nextLength === 0) this.nextLength = this.firstLength();
  }

  /** A hundredth of the time in which the state would change by its own size, or a microsecond if either is about 0. */
  private firstLength(): Seconds {
    const { start, rate } = this.method;
    let [size, speed] = [0, 0];
    start.forEach((value, index) => {
      const scale = this.tolerances.absolute + this.tolerances.relative * Math.abs(value);
      size = Math.max(size, Math.abs(value) / scale);
      speed = Math.max(speed, Math.abs(rate[index]) / scale);
    });
    return size > 1e-5 && speed > 1e-5 ? Math.min((0.01 * size) / speed, 1e-3) : 1e-6;
  }

  /** Tries ever shorter steps until one is within the limit, and returns its end. */
  private step(now: Ticks): Ticks {
    let end = after(now, Math.max(1, toTicks(Math.min(this.nextLength, this.pace.longestStep))));
    for (let mayGrow = true; ; mayGrow = false) {
      const length = toSeconds(end - now);
      this.method.attempt(toSeconds(now), length);
      const error = this.errorShare();
      const factor = stepFactor(error);
      if (error <= 1) {
        this.steps++;
        this.nextLength = length * (mayGrow ? factor : Math.min(factor, 1));
        return end;
      }
      this.rejectedSteps++;
      if (end <= tickAfter(now)) {
        this.impasse = this.failure(error, now);
        return end;
      }
      const shorter = after(now, Math.max(1, Math.floor((end - now) * factor)));
      end = shorter < end ? shorter : tickAfter(now);
    }
  }

  /** The largest error of any state, as a share of what it is allowed. Infinite if a state is not finite. */
  private errorShare(): number {
    const { start, end, errors } = this.method;
    const { relative, absolute } = this.tolerances;
    let largest = 0;
    for (let index = 0; index < errors.length; index++) {
      const size = Math.max(Math.abs(start[index]), Math.abs(end[index]));
      const share = size < Infinity ? errors[index] / (absolute + relative * size) : Infinity;
      if (share <= largest) continue;
      this.worstState = index;
      if (!(share < Infinity)) return Infinity;
      largest = share;
    }
    return largest;
  }

  private failure(error: number, time: Ticks): SimulationError {
    // A rate that is not finite spreads to other states within the step, so it names the true culprit.
    const badRate = this.method.rate.findIndex((rate) => !Number.isFinite(rate));
    const { path } = this.equations.states[badRate >= 0 ? badRate : this.worstState];
    const cause =
      error === Infinity
        ? "A state is not finite any more."
        : "The error limit needs a step length shorter than one tick, as it does when a state blows up.";
    return new SimulationError({ path, time, cause, cure: "Look for an unstable loop or a division by zero." });
  }

  private createCornerSearch({ paths, sides, guards }: Corners, spacing: Ticks): CrossingSearch {
    const x = new Float64Array(this.equations.states.length);
    const read = (time: Ticks, values: Float64Array) => {
      for (let index = 0; index < x.length; index++) x[index] = this.stateAt(index, time);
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
    corners.chooseSides(toSeconds(now), this.method.start);
    const path = corners.paths[corners.sides.findIndex((side, index) => side !== before[index])];
    throw zenoError(path, "the block has switched", "Soften the switch, for example with a lower gain in front of it.");
  }
}
