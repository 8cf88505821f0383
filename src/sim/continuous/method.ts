import type { Seconds } from "../devs/time";

export type Derivatives = (t: Seconds, x: Float64Array, rate: Float64Array) => void;

/** A way to take single steps, with an error estimate and a dense output. Choosing their length is the caller's business. */
export abstract class Method {
  /** The state at the two ends of the latest attempt. */
  start: Float64Array;
  end: Float64Array;
  /** The derivatives at `start`. */
  rate: Float64Array;
  /** Each state's error estimate in the latest attempt. */
  readonly errors: Float64Array;
  protected length: Seconds = 0;

  constructor(
    protected readonly derivatives: Derivatives,
    initial: ArrayLike<number>,
  ) {
    this.start = Float64Array.from(initial);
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

  protected vector(): Float64Array {
    return new Float64Array(this.start.length);
  }
}
