import { AtomicModel, type Identity } from "../devs/model";
import { NO_CAUSE, type Outbox } from "../devs/outbox";
import { Cadence, NEVER, type Seconds, tickAfter, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal } from "../ports/signal";

/** Looks at moving bodies at a fixed period, so that contact merges none of their equations. */
export class ContactTest extends AtomicModel {
  private readonly times: Cadence;
  private testCount = 0;
  private lastTest: Ticks = -1;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly held: HeldSignal,
    period: Seconds,
    /** Gives the next output. */
    private readonly test: (now: Ticks) => number[],
  ) {
    super(identity, [], ["out"]);
    this.times = new Cadence(0, period);
  }

  nextEventTime(): Ticks {
    return this.held.values.length === 0 ? NEVER : Math.max(this.times.at(this.testCount), tickAfter(this.lastTest));
  }

  output(outbox: Outbox): void {
    if (this.held.setAll(this.test(this.context.clock.now))) this.held.emit(outbox, 0, this.context.causes, NO_CAUSE);
  }

  internal(now: Ticks): void {
    this.lastTest = now;
    this.testCount++;
  }

  external(): void {}

  inspect(): unknown {
    return { contacts: [...this.held.values] };
  }

  describeNext(): string {
    return "tests for contact";
  }
}
