import { type Ticks, toTicks } from "../devs/time";
import type { Frame } from "./frame";

/** What decides how long a frame takes. */
export interface Framing {
  /** In bit/s. */
  rate: number;
  minFrameSize: number;
  /** Bits that are added to each message. */
  overhead: number;
}

/** Bits, slots and cycles are each rounded to ticks. A frame that overshoots a boundary by no more than this fits. */
export const ROUNDING: Ticks = 16;

export function sizeOf({ minFrameSize, overhead }: Framing, { message }: Frame): number {
  return Math.max(message.bits + overhead, minFrameSize);
}

/** Bits take some time, however fast the medium. */
export function timeFor({ rate }: Pick<Framing, "rate">, bits: number): Ticks {
  return bits > 0 ? Math.max(1, toTicks(bits / rate)) : 0;
}

export function durationOf(framing: Framing, frame: Frame): Ticks {
  return timeFor(framing, sizeOf(framing, frame));
}
