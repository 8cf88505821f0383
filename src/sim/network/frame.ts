import type { CauseId } from "../devs/outbox";
import type { Fate, Message } from "../ports/messages";
import { QueueEntry } from "../ports/priority-queue";

/** A message on its way through a network. It stands in one queue at a time. */
export class Frame extends QueueEntry {
  readonly sender: number;
  attempts = 0;
  /** Its addressees whose outcome is not yet final. */
  unsettled = 0;
  /** Kept only if the sender wants to be told. */
  receivers: number[] | undefined = undefined;
  lastLoss: Fate | undefined = undefined;

  constructor(
    /** Its place among the network's messages, from 0. */
    readonly number: number,
    readonly message: Message,
    /** The message's, unless the protocol chooses another. */
    public receiver: number,
    readonly cause: CauseId,
  ) {
    super();
    this.sender = message.sender;
  }
}

/** How a transmission failed at one addressee. */
export interface Failure {
  fate: Exclude<Fate, "delivered">;
  /** The node that is to blame, if one is. */
  culprit?: number;
  /** The level in dBm, or for a ping the distance. */
  measure?: number;
  /** Whether the culprit's frame began in the same instant. */
  isInStep?: boolean;
  isToItself?: boolean;
}
