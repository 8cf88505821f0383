import { Cadence, type Seconds, tickAfter, type Ticks } from "../devs/time";
import { PriorityQueue, QueueEntry } from "../ports/priority-queue";

/** Something that the kernel does at a set time. */
export class TimedEvent extends QueueEntry {
  constructor(
    /** What happens, as a phrase: `pid1 arrives`. */
    readonly description: string,
    readonly fire: () => void,
    /** Whether firing puts it in the agenda again, so that it need not be taken out first. */
    readonly recurs = false,
  ) {
    super();
  }
}

/** A kernel's timed events: in order of its clock's time, and among equals in the order in which they were scheduled. */
export class Agenda extends PriorityQueue<TimedEvent> {}

/**
 * An event at start + k·period. Each is scheduled when the one before fires, so at a common instant the source with
 * the longer period goes first, as in TrueTime.
 */
export class PeriodicEvent extends TimedEvent {
  private cadence: Cadence;
  private count = 0;

  constructor(
    agenda: Agenda,
    description: string,
    start: Ticks,
    public period: Seconds,
    action: (remainder: number) => void,
  ) {
    super(
      description,
      () => {
        const remainder = this.cadence.remainderAt(this.count);
        agenda.place(this, Math.max(this.cadence.at(++this.count), tickAfter(this.key)));
        action(remainder);
      },
      true,
    );
    this.cadence = new Cadence(start, period);
    agenda.place(this, start);
  }

  /** The event that is already scheduled stands. */
  setPeriod(period: Seconds): void {
    if (period === this.period) return;
    this.period = period;
    this.cadence = new Cadence(this.key, period);
    this.count = 0;
  }
}
