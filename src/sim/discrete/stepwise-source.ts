import { AtomicModel, type Identity } from "../devs/model";
import { NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal } from "../ports/signal";

/** A stepwise function of time: its value at an instant, and the later instant up to which that lasts. */
export type Waveform = (time: Ticks) => { value: readonly number[]; until: Ticks };

/** Plays a waveform, switching in the write step. */
export class StepwiseSource extends AtomicModel {
  private switchTime: Ticks = 0;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly signal: HeldSignal,
    private waveform: Waveform,
    /** The waveform for the params that come as an input. */
    private readonly retune?: (params: unknown) => Waveform,
  ) {
    super(identity, [], ["out"]);
  }

  /** So that a block which comes earlier in SELECT reads the right value at time 0. */
  override initialize(): void {
    this.signal.setAll(this.waveform(0).value);
  }

  nextEventTime(): Ticks {
    return this.switchTime;
  }

  output(outbox: Outbox): void {
    const changed = this.signal.setAll(this.waveform(this.switchTime).value);
    const startsOffZero = this.switchTime === 0 && this.signal.values.some((value) => value !== 0);
    if (changed || startsOffZero) this.signal.emit(outbox, 0, this.context.causes, NO_CAUSE);
  }

  internal(now: Ticks): void {
    this.switchTime = this.waveform(now).until;
  }

  external(now: Ticks, _port: number, params: unknown): void {
    this.waveform = this.retune?.(params) ?? this.waveform;
    this.switchTime = now;
  }

  inspect(): unknown {
    return { out: this.signal.current() };
  }

  describeNext(): string | undefined {
    return this.switchTime === NEVER ? undefined : `switches to ${this.waveform(this.switchTime).value.join(", ")}`;
  }
}
