import type { Ticks } from "../../devs/time";
import type { Framing } from "../framing";
import type { QueueOrder } from "../send-queues";

/** What all wired protocols are given. */
export interface WireSettings extends Framing {
  queueOrder: QueueOrder;
}

/** On Ethernet and CAN, a frame is safe once it is this old. */
export const CONTENTION_WINDOW: Ticks = 1e6;
