import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import type { Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal } from "../ports/signal";
import { type Outlook, Watch } from "../ports/watch";
import { ZenoCounter, zenoError } from "../ports/zeno";

/** An atomic model that turns the crossings of a smooth signal into changes of a stepwise one. */
export abstract class Follower extends AtomicModel {
  private readonly watch: Watch;
  private readonly zeno = new ZenoCounter();
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    protected readonly context: RunContext,
    protected readonly held: HeldSignal,
  ) {
    super(identity, ["in"], ["out"]);
    this.watch = new Watch(context.clock);
  }

  /** Brings `held` up to date. True if that changed it. */
  protected abstract judge(now: Ticks): boolean;

  protected abstract outlooks(): readonly Outlook[];

  /** The first tick in (from, to] at which it must judge again, or `NEVER`. */
  protected abstract firstCrossing(from: Ticks, to: Ticks): Ticks;

  nextEventTime(): Ticks {
    this.phase = this.watch.phase;
    return this.watch.wakeTime;
  }

  output(outbox: Outbox): void {
    const { now } = this.context.clock;
    if (!this.watch.isJudging || !this.judge(now)) return;
    if (this.zeno.isTooMany(now)) {
      throw zenoError(
        this.path,
        "an input has crossed a level",
        "Let the answer to a crossing take time, or give it some hysteresis.",
      );
    }
    this.held.emit(outbox, 0, this.context.causes, this.cause);
  }

  internal(): void {
    this.cause = NO_CAUSE;
    if (this.watch.isJudging) this.watch.judged();
    else this.watch.lookAhead(this.outlooks(), (from, to) => this.firstCrossing(from, to));
  }

  external(_now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.watch.disturb();
    this.cause = cause;
  }

  describeNext(): string {
    return this.watch.isJudging ? "judges its input" : "looks ahead for a crossing";
  }
}
