import { SimulationError } from "../devs/error";
import { NEVER, type Seconds, tickAfter, type Ticks, toSeconds, toTicks } from "../devs/time";
import { DormandPrince } from "./dormand-prince";
import type { Equations, Pace, Tolerances } from "./equations";
import { ErrorControl } from "./error-control";
import { Euler } from "./euler";
import { UnsolvableLoop } from "./loop-solver";
import type { Method } from "./method";
import { Radau } from "./radau";
import { StiffnessJudge } from "./stiffness";

const SAFETY = 0.9;
const MOST_GROWTH = 5;
const MOST_SHRINKAGE = 0.2;
/** Of the explicit pair, as a step's length over the shortest time constant. */
const STABILITY_LIMIT = 3.3;
/** As a share of the limit. Below it, the estimate of stiffness may be all rounding. */
const NOTICEABLE_ERROR = 1e-3;
/** The error of an attempt that broke off. Were the global named there, V8 would allocate every attempt's error. */
const HOPELESS = Infinity;
/** Above this, the sums within a step may overflow, however short it is. */
const NEAR_OVERFLOW = 1e290;
/** Less growth than this is not worth factoring the implicit method's matrices again. */
const LEAST_IMPLICIT_GROWTH = 1.2;
/** The implicit method's matrices are dense, so their memory grows with the square of this. */
const MOST_IMPLICIT_STATES = 1000;

/** Chooses the length and the method of each step, so that its error is within the limit. */
export class Stepper {
  method: Method;
  steps = 0;
  rejectedSteps = 0;
  /** Why the latest step could not be taken. */
  failure: SimulationError | undefined;
  readonly control: ErrorControl;
  /** Of the last step that was taken. A process's code can read it while the next is being tried. */
  lastLength: Seconds = 0;
  /** The step in hand, and the least end that it may have. They are fields since a number that is passed is allocated. */
  private start: Ticks = 0;
  end: Ticks = 0;
  private earliest: Ticks = 0;

  private readonly explicit: Method;
  private implicit: Method | undefined;
  private readonly judge = new StiffnessJudge();
  private nextLength: Seconds = 0;
  private wantsChange = false;
  /** What ended the latest attempt, if it met a loop without a solution. */
  private unsolvable: UnsolvableLoop | undefined;

  constructor(
    private readonly equations: Equations,
    tolerances: Tolerances,
    private readonly pace: Pace,
  ) {
    this.control = new ErrorControl(equations.states, tolerances);
    this.method = this.explicit = new DormandPrince(equations, this.control.tolerances, pace.stopTime);
  }

  get isImplicit(): boolean {
    return this.method === this.implicit;
  }

  private get length(): Seconds {
    return toSeconds(this.end - this.start);
  }

  /** The present step has been used to its end. */
  advance(): void {
    this.wantsChange ||= this.judge.wantsChange(this.isImplicit, this.method.stiffness());
    this.method.advance(toSeconds(this.end));
  }

  /** The present step is given up. It earns no growth: much longer ones would blur the part that is read. */
  abandon(used: Seconds, whole: Seconds): void {
    this.nextLength = Math.min(this.nextLength, whole, Math.max(8 * used, whole / 2));
    if (this.isImplicit && used > 0)
      this.wantsChange ||= this.judge.wantsChange(true, (this.method.stiffness() * used) / whole);
  }

  /** Takes a step and sets `end`, or `failure` too. */
  step(now: Ticks): void {
    this.start = now;
    if (this.wantsChange) this.changeMethod();
    if (this.nextLength === 0) this.nextLength = this.firstLength();

    const { pace, nextLength: planned } = this;
    const { shortest, longest, until } = this.control.bounds(now);
    const latest = pace.limits.length === 0 ? until : Math.min(until, this.limit());
    const soonest = Math.max(now + shortest, tickAfter(now));
    const wanted = Math.max(soonest, now + Math.min(toTicks(Math.min(planned, pace.longestStep)), longest));
    this.earliest = Math.min(soonest, latest);
    this.end = Math.min(wanted, latest);
    if (!this.findStep()) this.rescue();
    this.lastLength = this.length;
    // A step that was clipped says little about the next.
    if (latest < wanted && this.end === latest) this.nextLength = Math.max(this.nextLength, planned);
  }

  private limit(): Ticks {
    let latest = NEVER;
    for (const limit of this.pace.limits) latest = Math.min(latest, limit(this.start));
    return latest;
  }

  private changeMethod(): void {
    this.use(this.otherMethod() ?? this.explicit);
    this.wantsChange = false;
  }

  private otherMethod(): Method | undefined {
    const { derivatives, states } = this.equations;
    if (this.method !== this.explicit) return this.explicit;
    if (states.length > MOST_IMPLICIT_STATES) return undefined;
    return (this.implicit ??= new Radau(derivatives, this.method.start, this.control.allowed));
  }

  private use(method: Method): void {
    if (method === this.method) return;
    method.start.set(this.method.start);
    method.evaluateRate(toSeconds(this.start));
    this.method = method;
  }

  /** A hundredth of the time in which the state would change by its own size, or a microsecond if either is about 0. */
  private firstLength(): Seconds {
    const { start, rate } = this.method;
    let [size, speed] = [0, 0];
    start.forEach((value, index) => {
      const scale = this.control.allowed(index, Math.abs(value));
      size = Math.max(size, Math.abs(value) / scale);
      speed = Math.max(speed, Math.abs(rate[index]) / scale);
    });
    return size > 1e-5 && speed > 1e-5 ? Math.min((0.01 * size) / speed, 1e-3) || 1e-6 : 1e-6;
  }

  /** Tries ever shorter steps until one is within the limit. False if not even the shortest is. */
  private findStep(): boolean {
    for (let mayGrow = true; ; mayGrow = false) {
      let error = this.attempt();
      // Only the first change is this hasty. Later ones are the judge's, who keeps the methods from alternating.
      if (!this.implicit && this.isUnstable(error)) error = this.attemptImplicitly() ?? error;
      let factor = Math.min(MOST_GROWTH, Math.max(MOST_SHRINKAGE, SAFETY * this.method.idealFactor(error)));
      if (error <= 1) {
        if (!mayGrow || (this.isImplicit && factor < LEAST_IMPLICIT_GROWTH)) factor = Math.min(factor, 1);
        this.steps++;
        this.nextLength = this.length * factor;
        return true;
      }
      this.rejectedSteps++;
      const { start, end, earliest } = this;
      if (end <= earliest) return false;
      const shorter = start + Math.floor((end - start) * factor);
      this.end = shorter < end ? Math.max(shorter, earliest) : earliest;
    }
  }

  /** Such a step magnifies the fast mode. A loose limit lets that pass, and may lose a small state's sign for good. */
  private isUnstable(error: number): boolean {
    return this.method.stiffness() > STABILITY_LIMIT && error > NOTICEABLE_ERROR && error <= 1;
  }

  private attemptImplicitly(): number | undefined {
    const implicit = this.end > this.earliest ? this.otherMethod() : undefined;
    if (!implicit) return undefined;
    this.use(implicit);
    return this.attempt();
  }

  /** Gives the error, as a share of the limit. */
  private attempt(): number {
    this.unsolvable = undefined;
    try {
      this.method.attempt(toSeconds(this.start), this.length);
    } catch (error) {
      if (!(error instanceof UnsolvableLoop)) throw error;
      this.unsolvable = error;
      return HOPELESS;
    }
    return this.control.share(this.method);
  }

  /** The shortest step is too long for this method, but may do for another. */
  private rescue(): void {
    const failure = this.unsolvable ?? this.explain(this.start);
    const { derivatives } = this.equations;
    const others = this.overflowing() < 0 ? [this.otherMethod(), new Euler(derivatives, this.method.start)] : [];
    for (const method of others) {
      if (!method) continue;
      this.use(method);
      // Euler's method is for this one step only.
      this.wantsChange = method instanceof Euler;
      if (this.findStep()) return;
    }
    this.failure = failure;
  }

  /** The state that is about to overflow, or -1. Only Euler's method would get on from there, one tick at a time. */
  private overflowing(): number {
    const { start, rate } = this.method;
    const isHuge = (value: number) => Number.isFinite(value) && Math.abs(value) > NEAR_OVERFLOW;
    return start.findIndex((value, index) => isHuge(value) || isHuge(rate[index]));
  }

  private explain(time: Ticks): SimulationError {
    const { start, end, rate } = this.method;
    // What is not finite spreads to other states within the step, so the earliest sign names the true culprit.
    const culprit = [start, rate, end]
      .map((values) => values.findIndex((value) => !Number.isFinite(value)))
      .concat(this.overflowing())
      .find((index) => index >= 0);
    const { path } = this.equations.states[culprit ?? this.control.worstState(this.method)];
    const cure = "Look for an unstable loop or a division by zero.";
    if (culprit !== undefined)
      return new SimulationError({ path, time, cause: "A state is not finite any more.", cure });
    const { shortest } = this.control.bounds(time);
    return new SimulationError({
      path,
      time,
      cause:
        shortest > 1
          ? `The error limit needs a step length below the shortest allowed, ${toSeconds(shortest)} s.`
          : "The error limit needs a step length shorter than one tick, as it does when a state blows up.",
      cure: shortest > 1 ? "Allow shorter steps with setStepLength, or a larger error with setErrorLimit." : cure,
    });
  }
}
