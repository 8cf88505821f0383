import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { Cadence, type Seconds, tickAfter, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { HeldSignal, VectorReader } from "../ports/signal";

/** A difference equation with its state. */
export interface DiscreteSystem {
  readonly inputWidth: number;
  readonly state: Float64Array;
  /** From the present state and input. It leaves the state alone. */
  output(input: Float64Array, output: Float64Array): void;
  update(input: Float64Array): void;
}

export interface SampledSetup {
  system: DiscreteSystem;
  /** The equation for the params that come on a second input. */
  retune: (params: unknown) => DiscreteSystem;
  /** Whether the output depends on the input of the same sample. */
  feedsThrough: boolean;
  sampleTime: Seconds;
  read: VectorReader;
  signal: HeldSignal;
}

/**
 * Steps a difference equation at each multiple of its sample time. An input that changes later in the same instant is
 * sampled again, and the state moves on only at the next sample, so the result does not depend on the order of blocks.
 */
export class SampledModel extends AtomicModel {
  private readonly samples: Cadence;
  private readonly input: Float64Array;
  private readonly result: Float64Array;
  private system: DiscreteSystem;
  /** Takes over, with the same state, when the next sample begins. */
  private tuned: DiscreteSystem | undefined = undefined;
  private taken = 0;
  private lastSample: Ticks = -1;
  private needsInput = false;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: SampledSetup,
  ) {
    super(identity, ["in"], ["out"]);
    this.system = setup.system;
    this.samples = new Cadence(0, setup.sampleTime);
    this.input = new Float64Array(setup.system.inputWidth);
    this.result = new Float64Array(setup.signal.values.length);
  }

  nextEventTime(now: Ticks): Ticks {
    this.phase = this.needsInput ? Phase.Sense : Phase.Write;
    return this.needsInput ? now : Math.max(this.samples.at(this.taken), tickAfter(this.lastSample));
  }

  output(outbox: Outbox): void {
    const { feedsThrough, read, signal } = this.setup;
    if (this.needsInput) read(this.context.clock.now, this.input);
    else this.beginSample();
    // An output that does not wait for the input switches with the sources.
    if (feedsThrough !== this.needsInput) return;
    this.system.output(this.input, this.result);
    if (signal.setAll(this.result)) signal.emit(outbox, 0, this.context.causes, this.cause);
  }

  private beginSample(): void {
    if (this.taken > 0) this.system.update(this.input);
    if (!this.tuned) return;
    this.tuned.state.set(this.system.state);
    [this.system, this.tuned] = [this.tuned, undefined];
  }

  internal(now: Ticks): void {
    this.needsInput = !this.needsInput;
    if (!this.needsInput) return;
    this.lastSample = now;
    this.taken++;
  }

  external(now: Ticks, port: number, value: unknown, cause: CauseId): void {
    if (port > 0) {
      this.tuned = this.setup.retune(value);
      return;
    }
    this.cause = cause;
    this.needsInput ||= now === this.lastSample;
  }

  inspect(): unknown {
    return { state: [...this.system.state], lastInput: [...this.input], out: this.setup.signal.current() };
  }

  describeNext(): string {
    return this.needsInput ? "samples its input" : "begins a sample";
  }
}
