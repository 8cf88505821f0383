import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { after, NEVER, type Ticks, toSeconds } from "../devs/time";
import type { RunContext } from "../ports/context";
import { Fifo } from "../ports/fifo";
import type { HeldSignal, Reader } from "../ports/signal";

interface Change {
  due: Ticks;
  value: number;
  cause: CauseId;
}

/** Repeats each change of a stepwise signal after a delay. */
export class StepwiseDelay extends AtomicModel {
  private next: Change | undefined;
  private readonly later = new Fifo<Change>();
  private lastInput: number;
  /** Why the input must be read, while it must. */
  private unread: CauseId | undefined = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: { read: Reader; signal: HeldSignal; delay: Ticks; initial: number },
  ) {
    super(identity, ["in"], ["out"]);
    this.lastInput = setup.initial;
    this.next = { due: 0, value: setup.initial, cause: NO_CAUSE };
  }

  nextEventTime(now: Ticks): Ticks {
    const due = this.next?.due ?? NEVER;
    const readsFirst = this.unread !== undefined && due > now;
    this.phase = readsFirst ? Phase.Sense : Phase.Write;
    return readsFirst ? now : due;
  }

  output(outbox: Outbox): void {
    const { signal } = this.setup;
    const change = this.phase === Phase.Write ? this.next : undefined;
    if (change && signal.set(0, change.value)) signal.emit(outbox, 0, this.context.causes, change.cause);
  }

  internal(now: Ticks): void {
    if (this.phase === Phase.Write) {
      this.next = this.later.shift();
      return;
    }
    const change = { due: after(now, this.setup.delay), value: this.setup.read(now), cause: this.unread ?? NO_CAUSE };
    this.unread = undefined;
    if (change.value === this.lastInput) return;
    this.lastInput = change.value;
    if (this.next) this.later.push(change);
    else this.next = change;
  }

  external(_now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.unread = cause;
  }

  inspect(): unknown {
    const underWay = [...(this.next ? [this.next] : []), ...this.later.toArray()];
    return {
      out: this.setup.signal.current(),
      underWay: underWay.map(({ due, value }) => ({ due: toSeconds(due), value })),
    };
  }

  describeNext(): string | undefined {
    return this.phase === Phase.Sense ? "reads its input" : this.next && `switches to ${this.next.value}`;
  }
}
