import type { Ticks } from "./time";
import { TimeHeap } from "./time-heap";

/** Looks at a run from outside. It makes no transition, so adding one changes no result. */
export interface Observer {
  /**
   * Called when everything at `time` has happened and nothing later has. Returns the next time, after this one, at
   * which it wants to look.
   */
  observe(time: Ticks): Ticks;
  /** Whether it wants to see the last instant of a run that is stopped. */
  readonly looksAtEnd?: boolean;
}

/** A run's observers, in order of the time at which each looks next. All look at time 0. */
export class Observers {
  private readonly members: Observer[] = [];
  private times = new Float64Array(0);
  private agenda = new TimeHeap(this.times);
  /** The latest time that has been looked at. */
  lastTime: Ticks = 0;

  /** Returns a function by which the observer asks to see the present instant too, once it has settled. */
  add(observer: Observer): (now: Ticks) => void {
    const id = this.members.push(observer) - 1;
    return (now) => this.plan(id, now);
  }

  /** Called once, when all have been added. */
  start(): void {
    this.times = new Float64Array(this.members.length);
    this.agenda = new TimeHeap(this.times);
    this.members.forEach((_, id) => this.plan(id, 0));
  }

  endAt(now: Ticks): void {
    this.members.forEach(({ looksAtEnd }, id) => looksAtEnd && this.plan(id, now));
  }

  get nextTime(): Ticks {
    return this.agenda.firstTime;
  }

  serveNext(): void {
    const id = this.agenda.firstId;
    this.lastTime = this.agenda.firstTime;
    this.plan(id, this.members[id].observe(this.lastTime));
  }

  private plan(id: number, time: Ticks): void {
    this.times[id] = time;
    this.agenda.update(id);
  }
}
