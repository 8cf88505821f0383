import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { HeldSignal, type VectorReader } from "../ports/signal";

/** Stands in for a stateless block whose stepwise output is wired to an event port: one event for each change. */
export class ChangeDetector extends AtomicModel {
  private readonly sent: HeldSignal;
  private readonly present: Float64Array;
  private isStale = true;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly read: VectorReader,
    width: number,
    isConstant: boolean,
  ) {
    super(identity, ["in"], ["out"]);
    this.sent = new HeldSignal(width);
    this.present = new Float64Array(width);
    // Waiting for all writes keeps two inputs that change together from giving a passing value.
    this.phase = isConstant ? Phase.Write : Phase.Sense;
  }

  nextEventTime(now: Ticks): Ticks {
    return this.isStale ? now : NEVER;
  }

  output(outbox: Outbox): void {
    this.read(this.context.clock.now, this.present);
    if (this.sent.setAll(this.present)) this.sent.emit(outbox, 0, this.context.causes, this.cause);
  }

  internal(): void {
    this.isStale = false;
  }

  external(_now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.isStale = true;
    this.cause = cause;
  }

  inspect(): unknown {
    return { out: this.sent.current() };
  }

  describeNext(): string | undefined {
    return this.isStale ? "emits its value, if that has changed" : undefined;
  }
}
