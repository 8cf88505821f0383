import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import type { HeldSignal, Reader } from "../ports/signal";
import type { Kernel } from "./api";
import { aChannel, aNumber } from "./checks";
import type { Scheduler } from "./scheduler";

/** A kernel's analog inputs and outputs. A write waits for the next round, so no kernel sees another's of this one. */
export class AnalogPorts {
  private readonly pending: number[] = [];
  private readonly channels: { signal: HeldSignal; value: number; cause: CauseId; isPending: boolean }[];

  constructor(
    private readonly scheduler: Scheduler,
    private readonly inputs: readonly Reader[],
    outputs: readonly HeldSignal[],
  ) {
    this.channels = outputs.map((signal) => ({ signal, value: 0, cause: NO_CAUSE, isPending: false }));
  }

  get hasWrites(): boolean {
    return this.pending.length > 0;
  }

  /** Makes the writes take effect. */
  emitWrites(outbox: Outbox): void {
    for (const port of this.pending) {
      const channel = this.channels[port];
      channel.isPending = false;
      if (channel.signal.set(0, channel.value)) {
        channel.signal.emit(outbox, port, this.scheduler.context.causes, channel.cause);
      }
    }
    this.pending.length = 0;
  }

  values(): number[] {
    return this.channels.map(({ value }) => value);
  }

  primitives(): Pick<Kernel, "analogIn" | "analogOut"> {
    const { scheduler, inputs, channels, pending } = this;
    return {
      analogIn(number) {
        const read = inputs[aChannel(number, inputs.length, "input")];
        return scheduler.hasStarted ? read(scheduler.now) : 0;
      },
      analogOut(number, value) {
        const port = aChannel(number, channels.length, "output");
        const channel = channels[port];
        channel.value = aNumber(value, "The value given to tt.analogOut");
        channel.cause = scheduler.cause;
        if (!channel.isPending) pending.push(port);
        channel.isPending = true;
      },
    };
  }
}
