import type { Seconds } from "../devs/time";

export type Derivatives = (t: Seconds, x: Float64Array, rate: Float64Array) => void;

/** With an explicit buffer even a short one never moves, so optimised code can hold its address. */
const newVector = (size: number) => new Float64Array(new ArrayBuffer(size * Float64Array.BYTES_PER_ELEMENT));

/** A way to take single steps, with an error estimate and a dense output. Choosing their length is the caller's business. */
export abstract class Method {
  /** The state at the two ends of the latest attempt. */
  readonly start: Float64Array;
  readonly end: Float64Array;
  /** The derivatives at `start`. */
  readonly rate: Float64Array;
  /** Each state's error estimate in the latest attempt. */
  readonly errors: Float64Array;

  constructor(
    protected readonly derivatives: Derivatives,
    initial: ArrayLike<number>,
  ) {
    this.start = newVector(initial.length);
    this.start.set(initial);
    this.end = this.vector();
    this.rate = this.vector();
    this.errors = this.vector();
  }

  /** Needed before the first attempt, and whenever the state or the equations have changed. */
  evaluateRate(t: Seconds): void {
    this.derivatives(t, this.start, this.rate);
  }

  abstract attempt(t: Seconds, h: Seconds): void;

  /** State `i` at the share `theta` of the latest attempt. */
  abstract interpolate(i: number, theta: number): number;

  /** Makes the end of the latest attempt, at time `t`, the start of the next. */
  abstract advance(t: Seconds): void;

  /** By how much to change a step whose error was this share of the limit. Only square roots: they are fast and exact. */
  abstract idealFactor(error: number): number;

  /** The latest attempt's length over the shortest time constant of the equations, roughly. */
  abstract stiffness(): number;

  /** The latest attempt's largest error as a share of what the model's tolerances allow, if the method has that at hand. */
  plainShare(): number {
    return NaN;
  }

  protected vector(): Float64Array {
    return newVector(this.start.length);
  }
}
