import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal } from "../ports/signal";

/** Acts at time 0 and on each change of its stepwise inputs, once they have all been written. */
export class Reactor extends AtomicModel {
  private isStale = true;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly held: HeldSignal,
    /** Gives the next output from the present one. */
    private readonly react: (now: Ticks, output: number) => number,
  ) {
    super(identity, ["in"], ["out"]);
    this.phase = Phase.Sense;
  }

  nextEventTime(now: Ticks): Ticks {
    return this.isStale ? now : NEVER;
  }

  output(outbox: Outbox): void {
    const { held, context } = this;
    if (held.set(0, this.react(context.clock.now, held.values[0]))) held.emit(outbox, 0, context.causes, this.cause);
  }

  internal(): void {
    this.isStale = false;
  }

  external(_now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.isStale = true;
    this.cause = cause;
  }

  inspect(): unknown {
    return { out: this.held.current() };
  }

  describeNext(): string | undefined {
    return this.isStale ? "judges its input" : undefined;
  }
}
