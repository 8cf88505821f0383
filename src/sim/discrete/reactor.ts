import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal } from "../ports/signal";

export interface Reaction {
  /** The step in which it next judges its inputs. */
  phase: () => Phase;
  /** Gives the next output from the present one. */
  react: (now: Ticks, output: number) => number;
  /** Goes with each new output, which then waits for the next write: all who act together judge the same values. */
  effect?: (now: Ticks) => void;
}

/** Acts at time 0 and on each change of its stepwise inputs. */
export class Reactor extends AtomicModel {
  private isStale = true;
  /** An output that waits for the next write. */
  private due: number | undefined;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly held: HeldSignal,
    private readonly reaction: Reaction,
  ) {
    super(identity, ["in"], ["out"]);
  }

  nextEventTime(now: Ticks): Ticks {
    this.phase = this.due === undefined ? this.reaction.phase() : Phase.Write;
    return this.isStale || this.due !== undefined ? now : NEVER;
  }

  output(outbox: Outbox): void {
    const { held, context, reaction } = this;
    const { now } = context.clock;
    let next = this.due;
    this.due = undefined;
    if (next === undefined) {
      this.isStale = false;
      next = reaction.react(now, held.values[0]);
      if (reaction.effect && next !== held.values[0]) {
        this.due = next;
        return;
      }
    } else reaction.effect?.(now);
    if (held.set(0, next)) held.emit(outbox, 0, context.causes, this.cause);
  }

  internal(): void {}

  external(_now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.isStale = true;
    this.cause = cause;
  }

  inspect(): unknown {
    return { out: this.held.current() };
  }

  describeNext(): string | undefined {
    if (this.due !== undefined) return "acts on its input";
    return this.isStale ? "judges its input" : undefined;
  }
}
