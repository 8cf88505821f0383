import type { Clock } from "../devs/clock";
import { type Seconds, type Ticks, toSeconds, toTicks } from "../devs/time";

/** A kernel's own clock: offset + (1 + drift) · simulation time. */
export class LocalClock {
  /** Its reading in the kernel's latest transition, and 0 until it is started. */
  now: Ticks = 0;
  private isStarted = false;
  private offset: Ticks;
  /** The simulation time at which an event gave it its reading. */
  private alignedAt: Ticks = NaN;

  constructor(
    private readonly simulation: Clock,
    offset: Seconds,
    private readonly drift: number,
  ) {
    this.offset = toTicks(offset);
  }

  start(): void {
    this.isStarted = true;
    this.read();
  }

  set(reading: Ticks): void {
    this.offset = reading - this.elapsed();
    this.alignedAt = NaN;
    if (this.isStarted) this.read();
  }

  /** Brings it up to the present. With drift, rounding there and back can miss by a tick, but an event that fires now must see its own time. */
  catchUp(nextEvent: Ticks): void {
    const time = this.simulation.now;
    if (this.drift === 0) this.now = this.offset + time;
    else if (this.trueTimeOf(nextEvent) === time) [this.now, this.alignedAt] = [nextEvent, time];
    else if (time !== this.alignedAt) this.read();
  }

  /** A time that the code names. Late in a run, seconds no longer tell all ticks apart, but its "now" must be ours. */
  ticksAt(time: Seconds): Ticks {
    return time === toSeconds(this.now) ? this.now : toTicks(time);
  }

  /** The simulation time at which it has this reading, past or future. */
  trueTimeOf(reading: Ticks): Ticks {
    return this.drift === 0 ? reading - this.offset : Math.round((reading - this.offset) / (1 + this.drift));
  }

  /** When the first event of a queue by this clock fires. What is overdue fires at once. */
  dueTimeOf({ firstKey }: { firstKey: Ticks }): Ticks {
    const { now } = this.simulation;
    const time = this.trueTimeOf(firstKey);
    return firstKey <= this.now || time < now ? now : time;
  }

  private read(): void {
    this.now = this.offset + this.elapsed();
  }

  private elapsed(): Ticks {
    return this.simulation.now + Math.round(this.drift * this.simulation.now);
  }
}
