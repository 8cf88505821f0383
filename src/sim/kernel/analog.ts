import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { EffectKind } from "../ports/causes";
import { emptyOut } from "../ports/fifo";
import type { HeldSignal, Reader } from "../ports/signal";
import type { Kernel } from "./api";
import { aChannel, aNumber } from "./checks";
import type { Scheduler } from "./scheduler";

const [VECTOR_PORT, POWER_PORT] = [0, 1];

/** A kernel's analog inputs and outputs, the last of which is its power. A write waits for the next round, so no kernel sees another's of this one. */
export class AnalogPorts {
  private readonly pending: number[] = [];
  private readonly channels: { signal: HeldSignal; value: number; cause: CauseId; isPending: boolean }[];

  constructor(
    private readonly scheduler: Scheduler,
    private readonly inputs: readonly Reader[],
    /** One for each channel. */
    outputs: readonly HeldSignal[],
    /** Whether all but the power are the elements of one signal. */
    private readonly isVector: boolean,
  ) {
    this.channels = outputs.map((signal) => ({ signal, value: 0, cause: NO_CAUSE, isPending: false }));
  }

  get hasWrites(): boolean {
    return this.pending.length > 0;
  }

  /** Makes the writes take effect. */
  emitWrites(outbox: Outbox): void {
    if (this.isVector) return this.emitVector(outbox);
    for (const port of this.pending) {
      const channel = this.channels[port];
      channel.isPending = false;
      if (channel.signal.set(0, channel.value)) {
        channel.signal.emit(outbox, port, this.scheduler.context.causes, channel.cause);
      }
    }
    emptyOut(this.pending);
  }

  values(): number[] {
    return this.channels.map(({ value }) => value);
  }

  setPower(watts: number): void {
    this.write(this.channels.length - 1, watts);
  }

  primitives(): Pick<Kernel, "analogIn" | "analogOut"> {
    const { scheduler, inputs, channels } = this;
    const { calls } = scheduler;
    return {
      analogIn(number) {
        const read = inputs[aChannel(number, inputs.length, "input")];
        calls.caller?.journal?.readInput();
        return calls.hasStarted ? read(scheduler.now) : 0;
      },
      analogOut: (number, value) => {
        this.write(aChannel(number, channels.length - 1, "output"), aNumber(value, "The value given to tt.analogOut"));
        calls.caller?.journal?.wroteOutput();
      },
    };
  }

  /** Each channel's write is an effect of its own, as with scalar ports, but the vector changes once. */
  private emitVector(outbox: Outbox): void {
    const { channels } = this;
    let latest = NO_CAUSE;
    for (const index of this.pending) {
      const channel = channels[index];
      const isPower = index === channels.length - 1;
      channel.isPending = false;
      if (!channel.signal.set(isPower ? 0 : index, channel.value)) continue;
      const write = this.scheduler.context.causes.add(EffectKind.Write, index, channel.cause);
      if (isPower) outbox.emit(POWER_PORT, channel.value, write);
      else channel.signal.emitElement(outbox, index, (latest = write));
    }
    if (latest !== NO_CAUSE) outbox.emit(VECTOR_PORT, channels[0].signal.current(), latest);
    emptyOut(this.pending);
  }

  private write(port: number, value: number): void {
    const channel = this.channels[port];
    channel.value = value;
    channel.cause = this.scheduler.calls.cause;
    if (!channel.isPending) this.pending.push(port);
    channel.isPending = true;
  }
}
