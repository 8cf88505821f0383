/** Whole picoseconds in a double, so that 0.1 + 0.2 and 0.3 are one instant. */
export type Ticks = number & { readonly unit?: "ticks" };
export type Seconds = number & { readonly unit?: "seconds" };

export const TICKS_PER_SECOND = 1e12;
export const NEVER: Ticks = Infinity;

/** From here on, the binary error of a number of seconds can reach half a tick. */
const COARSE_SECONDS = 2048;

export function toTicks(seconds: Seconds): Ticks {
  return seconds < COARSE_SECONDS ? Math.round(seconds * TICKS_PER_SECOND) : coarseToTicks(seconds);
}

/** Moving the decimal point keeps the number that the user wrote. */
function coarseToTicks(seconds: Seconds): Ticks {
  return seconds < 1e21 ? Math.round(Number(`${seconds}e12`)) : seconds * TICKS_PER_SECOND;
}

/** Keeps the fraction of a tick in a period such as 1/3 s, but not the binary error of one written in decimals. */
export function toExactTicks(seconds: Seconds): number {
  const exact = seconds * TICKS_PER_SECOND;
  const whole = seconds < COARSE_SECONDS ? Math.round(exact) : coarseToTicks(seconds);
  return Math.abs(exact - whole) > 2 * Number.EPSILON * whole ? exact : whole;
}

export function toSeconds(ticks: Ticks): Seconds {
  return ticks / TICKS_PER_SECOND;
}

/** The next instant that a double can tell from `time`: one tick later, up to 9,007 s. */
export function tickAfter(time: Ticks): Ticks {
  return time + Math.max(1, time * 0.6 * Number.EPSILON);
}

export function tickBefore(time: Ticks): Ticks {
  return time - Math.max(1, time * 0.6 * Number.EPSILON);
}

/** `now + delay`, where a positive delay always advances the clock. */
export function after(now: Ticks, delay: Ticks): Ticks {
  const time = now + delay;
  return time === now && delay > 0 ? tickAfter(now) : time;
}

/** The instants start + k·period, each computed from k so that rounding does not add up. */
export class Cadence {
  private readonly period: number;

  constructor(
    private readonly start: Ticks,
    period: Seconds,
  ) {
    this.period = toExactTicks(period);
  }

  at(k: number): Ticks {
    return k === 0 ? this.start : this.start + Math.round(k * this.period);
  }

  /** What rounding took off the k-th instant. */
  remainderAt(k: number): number {
    return k === 0 ? 0 : k * this.period - Math.round(k * this.period);
  }

  /** The greatest k, perhaps negative, whose instant is not after `time`. */
  indexAt(time: Ticks): number {
    const k = Math.floor((time - this.start) / this.period);
    if (this.at(k + 1) <= time) return k + 1;
    return this.at(k) > time ? k - 1 : k;
  }
}
