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
    this.samples = new Cadence(0, setup.sampleTime);
    this.input = new Float64Array(setup.system.inputWidth);
    this.result = new Float64Array(setup.signal.values.length);
  }

  nextEventTime(now: Ticks): Ticks {
    this.phase = this.needsInput ? Phase.Sense : Phase.Write;
    return this.needsInput ? now : Math.max(this.samples.at(this.taken), tickAfter(this.lastSample));
  }

  output(outbox: Outbox): void {
    const { system, feedsThrough, read, signal } = this.setup;
    if (this.needsInput) read(this.context.clock.now, this.input);
    else if (this.taken > 0) system.update(this.input);
    // An output that does not wait for the input switches with the sources.
    if (feedsThrough !== this.needsInput) return;
    system.output(this.input, this.result);
    if (signal.setAll(this.result)) signal.emit(outbox, 0, this.context.causes, this.cause);
  }

  internal(now: Ticks): void {
    this.needsInput = !this.needsInput;
    if (!this.needsInput) return;
    this.lastSample = now;
    this.taken++;
  }

  external(now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.cause = cause;
    this.needsInput ||= now === this.lastSample;
  }

  inspect(): unknown {
    return { state: [...this.setup.system.state], lastInput: [...this.input], out: this.setup.signal.current() };
  }

  describeNext(): string {
    return this.needsInput ? "samples its input" : "begins a sample";
  }
}
