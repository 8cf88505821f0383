import { opened } from "../../text/sealed";
import { counted, describeValue } from "../../text/wording";
import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import type { CauseId, Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { Fifo } from "../ports/fifo";
import { type Caused, linkNames, type NetworkLink, type Notice } from "../ports/messages";
import type { HeldSignal } from "../ports/signal";

type Delivery = Notice & { kind: "delivery" };

export const RECEIVER_OUTPUTS = [
  "data",
  "sender",
  "timestamp",
  "length",
  "priority",
  "signalPower",
  "messageId",
  "trigger",
] as const;

function numbersIn(data: unknown): number[] | undefined {
  const items: unknown[] =
    Array.isArray(data) || ArrayBuffer.isView(data) ? Array.from(data as ArrayLike<unknown>) : [data];
  return items.every((item) => typeof item === "number" || typeof item === "boolean") ? items.map(Number) : undefined;
}

/** The `receive` block. It shows one message in each round, so that messages which come together each make an edge. */
export class ReceiverModel extends AtomicModel {
  private readonly waiting = new Fifo<Caused<Delivery>>();
  private showing: Caused<Delivery> | undefined = undefined;
  /** The instant and the step in which it last showed one. */
  private shown = { time: -1, step: 0 };

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    link: NetworkLink,
    private readonly signals: readonly HeldSignal[],
  ) {
    super(identity, linkNames([link]), [...RECEIVER_OUTPUTS, ...linkNames([link])]);
  }

  nextEventTime(now: Ticks): Ticks {
    const isRoundUsed = this.shown.time === now && this.shown.step === this.context.clock.step;
    this.showing ??= this.waiting.shift();
    this.phase = isRoundUsed ? Phase.Networks : Phase.Write;
    return this.showing ? now : NEVER;
  }

  output(outbox: Outbox): void {
    if (this.phase !== Phase.Write || !this.showing) return;
    const { value, cause } = this.showing;
    const { sender, timestamp, bits, priority, id } = value.message;
    const [{ values: held }, trigger] = [this.signals[0], this.signals.length - 1];
    const write = (values: readonly number[], port: number) =>
      this.signals[port].setAll(values) && this.signals[port].emit(outbox, port, this.context.causes, cause);
    const data = numbersIn(opened(value.data));
    if (data?.length === held.length)
      [data, [sender], [timestamp], [bits], [priority], [value.signalPower], [id]].forEach(write);
    else {
      const text = `A message from node ${sender} is dropped: its data is ${describeValue(value.data)}, not ${counted(held.length, "number")}. Set the block's width.`;
      this.context.recorder.print(text, "warning");
    }
    write([this.signals[trigger].values[0] === 1 ? -1 : 1], trigger);
  }

  internal(now: Ticks): void {
    if (this.phase !== Phase.Write) return;
    this.showing = undefined;
    this.shown = { time: now, step: this.context.clock.step };
  }

  external(_now: Ticks, _port: number, notice: unknown, cause: CauseId): void {
    this.waiting.push({ value: notice as Delivery, cause });
  }

  inspect(): unknown {
    return Object.fromEntries(RECEIVER_OUTPUTS.map((name, port) => [name, this.signals[port].current()]));
  }

  describeNext(): string | undefined {
    if (!this.showing) return undefined;
    return this.phase === Phase.Write ? "shows a message" : "waits for the next round";
  }
}
