import type { Ticks } from "../../devs/time";
import { NodeTimer } from "../timers";

/** One node's radio, as its medium access sees it. It is due when its wait ends. */
export class Transceiver extends NodeTimer {
  /** The frames that make the medium busy here, its own included. */
  sensed = 0;
  /** Every node counts as having been busy until time 0. */
  idleSince: Ticks = 0;
  /** Whether the medium turned idle here in this very round. */
  wasJustBusy = false;
  /** `contending` has a ready message, and `timeout` one that has failed. */
  state: "idle" | "contending" | "sending" | "timeout" = "idle";
  /** The round before which its wait does not end. */
  firstRound = 0;
  /** For the medium access to use: a back-off time, and a count of failed assessments. */
  backoff: Ticks = 0;
  refusals = 0;

  constructor(
    node: number,
    public watts: number,
  ) {
    super(node);
  }
}

/** What a medium access can have its radio do. */
export interface Waits {
  /** A whole number from 0 to `most`. */
  draw(most: number): number;
  /** `waitEnds` is called then, or never. It replaces an earlier wait. */
  waitUntil(radio: Transceiver, time: Ticks, options?: { notThisRound: boolean }): void;
  /** For the record: it backs off until then, or until it sends. */
  showBackoff(radio: Transceiver, until: Ticks): void;
}

/** The rules by which a node with a ready message gets to send it. */
export interface MediumAccess {
  /** `retries` is how often the message has been sent already. */
  messageReady(radio: Transceiver, now: Ticks, retries: number): void;
  waitEnds(radio: Transceiver, now: Ticks): "send" | "wait" | "give up";
  /** At the end of the failed frame. */
  willRetry?(radio: Transceiver, retry: number): void;
  /** Only for a node that is contending. */
  turnedBusy?(radio: Transceiver, now: Ticks): void;
  turnedIdle?(radio: Transceiver, now: Ticks): void;
}
