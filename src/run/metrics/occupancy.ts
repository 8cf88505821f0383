import type { Ticks } from "../../sim/devs/time";

/** For how long something was active, from `start` on. */
export class Occupancy {
  private busy: Ticks = 0;
  private since: Ticks;
  private isActive = false;

  constructor(private readonly start: Ticks) {
    this.since = start;
  }

  set(time: Ticks, isActive: boolean): void {
    if (time > this.since) {
      if (this.isActive) this.busy += time - this.since;
      this.since = time;
    }
    this.isActive = isActive;
  }

  shareUntil(end: Ticks): number {
    this.set(end, this.isActive);
    return end > this.start ? this.busy / (end - this.start) : 0;
  }
}
