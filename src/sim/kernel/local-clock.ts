import type { Clock } from "../devs/clock";
import { type Seconds, type Ticks, toSeconds, toTicks } from "../devs/time";

/** A kernel's own clock: offset + (1 + drift) · simulation time. It reads 0 until it is started. */
export class LocalClock {
  private isStarted = false;
  private offset: Ticks;
  /** At this simulation time it reads `alignedReading`. */
  private alignedAt: Ticks = NaN;
  private alignedReading: Ticks = 0;

  constructor(
    private readonly simulation: Clock,
    offset: Seconds,
    private readonly drift: number,
  ) {
    this.offset = toTicks(offset);
  }

  get now(): Ticks {
    const time = this.simulation.now;
    if (!this.isStarted) return 0;
    if (this.drift === 0) return this.offset + time;
    return time === this.alignedAt ? this.alignedReading : this.offset + this.elapsedAt(time);
  }

  start(): void {
    this.isStarted = true;
  }

  set(reading: Ticks): void {
    this.offset = reading - this.elapsedAt(this.simulation.now);
    this.alignedAt = NaN;
  }

  /** A time that the code names. Late in a run, seconds no longer tell all ticks apart, but its "now" must be ours. */
  ticksAt(time: Seconds): Ticks {
    return time === toSeconds(this.now) ? this.now : toTicks(time);
  }

  /** The simulation time at which it has this reading, past or future. */
  trueTimeOf(reading: Ticks): Ticks {
    return this.drift === 0 ? reading - this.offset : Math.round((reading - this.offset) / (1 + this.drift));
  }

  /** When an event that is set for this reading fires. What is overdue fires at once. */
  dueTimeOf(reading: Ticks): Ticks {
    const { now } = this.simulation;
    return reading <= this.now ? now : Math.max(now, this.trueTimeOf(reading));
  }

  /** With drift, rounding there and back can miss by a tick. An event that fires now must see its own time. */
  alignWith(reading: Ticks): void {
    const { now } = this.simulation;
    if (this.drift === 0 || this.trueTimeOf(reading) !== now) return;
    this.alignedAt = now;
    this.alignedReading = reading;
  }

  private elapsedAt(time: Ticks): Ticks {
    return time + Math.round(this.drift * time);
  }
}
