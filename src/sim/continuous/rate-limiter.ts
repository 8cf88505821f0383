import { Phase } from "../devs/clock";
import type { Identity } from "../devs/model";
import { NEVER, tickBefore, type Seconds, type Ticks, toSeconds } from "../devs/time";
import type { RunContext } from "../ports/context";
import { CrossingSearch } from "../ports/crossing";
import type { HeldSignal, Reader } from "../ports/signal";
import type { Outlook } from "../ports/watch";
import { cornerFinder, type Followed, scalarReader } from "./followed";
import { Follower } from "./follower";

export interface RateLimits {
  /** Both above 0, per second. */
  rising: number;
  falling: number;
  initial: number;
  /** Whether the input at time 0 takes the place of `initial`. */
  startsAtInput: boolean;
}

/** A smooth input is this far, relatively, past the ramp before the ramp ends: they start out level and parallel. */
const SLACK = 1e-9;
const SLOPE_SLACK = 1 + 1e-6;

/**
 * Decides when a rate limiter's output is its input, and when it is a ramp. It holds the ramp's slope (0 if there is
 * none), and the value and the time at which that began.
 */
export class RateLimiter extends Follower {
  private readonly read: Reader;
  private readonly isStarting: () => boolean;
  private readonly firstCorner: (from: Ticks, to: Ticks) => Ticks;
  private readonly clockOutlook: Outlook;
  /** Whether its output comes straight back. Newton's method then needs it to be smooth in the input. */
  private readonly isInLoop: boolean;
  /** The output as the instant `levelTime` began. */
  private level: number;
  private levelTime: Ticks = 0;
  /** When the input becomes too steep to follow, and the slope that the output then takes. */
  private steep = { time: NEVER, slope: 0 };

  constructor(
    identity: Identity,
    context: RunContext,
    held: HeldSignal,
    private readonly input: Followed,
    private readonly limits: RateLimits,
  ) {
    super(identity, context, held);
    this.read = scalarReader(input);
    this.isStarting = () => limits.startsAtInput && context.clock.now === 0 && context.clock.step <= Phase.Sense;
    this.firstCorner = cornerFinder(input);
    this.clockOutlook = { spacing: input.outlook.spacing, horizon: () => NEVER, isStill: () => this.slope === 0 };
    this.isInLoop = input.sources.includes(held);
    this.level = limits.initial;
    for (const source of input.sources) source.beforeChange(() => this.noteLevel(context.clock.now));
  }

  private get slope(): number {
    return this.held.values[0];
  }

  private rampAt(time: Ticks): number {
    const [slope, value, start] = this.held.values;
    return value + slope * (toSeconds(time) - start);
  }

  private get slack(): number {
    return this.input.isSmooth ? SLACK * (1 + Math.abs(this.level)) : 0;
  }

  private noteLevel(now: Ticks): void {
    if (this.levelTime === now) return;
    this.levelTime = now;
    this.level = this.slope === 0 ? this.read(tickBefore(now)) : this.rampAt(now);
  }

  private isJump(gap: number): boolean {
    const tick = toSeconds(this.levelTime - tickBefore(this.levelTime));
    const limit = gap > 0 ? this.limits.rising : this.limits.falling;
    return Math.abs(gap) > 4 * this.slack + 2 * tick * Math.max(limit, Math.abs(this.slope));
  }

  /** The output while there is no ramp. A jump must not show through to those who read before it has been judged. */
  following(t: Seconds, input: number): number {
    if (this.isInLoop || this.isStarting() || t !== toSeconds(this.levelTime)) return input;
    return this.isJump(input - this.level) ? this.level : input;
  }

  protected judge(now: Ticks): boolean {
    this.noteLevel(now);
    if (this.isStarting()) this.level = this.read(now);
    const { slope, slack } = this;
    const gap = this.read(now) - this.level;
    if (Math.sign(slope) * gap > -slack && slope !== 0) return false;
    const needed = gap > 0 ? this.limits.rising : -this.limits.falling;
    const next = this.isJump(gap) ? needed : this.steep.time === now ? this.steep.slope : 0;
    this.steep.time = NEVER;
    return next !== slope && this.held.setAll([next, this.level, toSeconds(now)]);
  }

  protected outlooks(): Outlook[] {
    return [this.input.outlook, this.clockOutlook];
  }

  protected firstCrossing(from: Ticks, to: Ticks): Ticks {
    if (this.slope !== 0) {
      const lead = (time: Ticks) => Math.sign(this.slope) * (this.read(time) - this.rampAt(time));
      return this.search(lead, (value) => value <= -this.slack).first(from, to);
    }
    const corner = this.firstCorner(from, to);
    const end = corner === NEVER ? to : tickBefore(corner);
    return end > from ? Math.min(corner, this.firstTooSteep(from, end)) : corner;
  }

  private firstTooSteep(from: Ticks, to: Ticks): Ticks {
    const { rising, falling } = this.limits;
    const reach = Math.ceil((to - from) * 1e-4);
    const slopeAt = (time: Ticks) => {
      const [early, late] = [Math.max(from, time - reach), Math.min(to, time + reach)];
      return (this.read(late) - this.read(early)) / toSeconds(late - early);
    };
    const time = this.search(slopeAt, (slope) => slope > rising * SLOPE_SLACK || slope < -falling * SLOPE_SLACK).first(
      from,
      to,
    );
    if (time !== NEVER) this.steep = { time, slope: slopeAt(time) > 0 ? rising : -falling };
    return time;
  }

  private search(read: Reader, hasCrossed: (value: number) => boolean): CrossingSearch {
    const { spacing } = this.input.outlook;
    return new CrossingSearch(
      (time, values) => (values[0] = read(time)),
      1,
      (_, value) => hasCrossed(value),
      spacing,
    );
  }

  inspect(): unknown {
    return this.slope === 0 ? { follows: true } : { slope: this.slope };
  }
}
