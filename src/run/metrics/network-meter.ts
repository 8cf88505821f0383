import type { NetworkStatistic } from "../../model/metrics";
import { type Ticks, toSeconds } from "../../sim/devs/time";
import { BROADCAST, FATES } from "../../sim/ports/messages";
import type { Recorder } from "../../sim/ports/recorder";
import { FrameEvent, ScheduleState } from "../../sim/ports/records";
import { Tally } from "../sample";
import { Occupancy } from "./occupancy";

interface OpenMessage {
  sent: Ticks;
  bits: number;
  /** Its copies that have no final outcome yet. */
  unsettled: number;
  hasStarted: boolean;
  /** In its latest transmission. */
  hasCollided: boolean;
}

/**
 * The statistics of a network, or of what one of its nodes sends, for the messages that are sent from `start` on. It
 * keeps only those that are on their way.
 */
export class NetworkMeter {
  private readonly open = new Map<number, OpenMessage>();
  private readonly counts = { sent: 0, copies: 0, lost: 0, retries: 0, collisions: 0 };
  private deliveredBits = 0;
  private readonly latency = new Tally();
  private readonly sending: Occupancy[];

  constructor(
    recorder: Recorder,
    path: readonly string[],
    private readonly nodes: number,
    private readonly sender: number | undefined,
    private readonly start: Ticks,
  ) {
    const senders = sender === undefined ? Array.from({ length: nodes }, (_, index) => index + 1) : [sender];
    this.sending = senders.map((node) => {
      const sending = new Occupancy(start);
      recorder.watch({ kind: "schedule", path, name: `node${node}` }, (time, row) =>
        sending.set(time, row[0] === ScheduleState.Sending),
      );
      return sending;
    });
    recorder.watch({ kind: "frames", path }, (time, row) => this.take(time, row));
  }

  finish(end: Ticks): Record<NetworkStatistic, number> {
    const { counts, latency } = this;
    const delivered = latency.count;
    return {
      ...counts,
      delivered,
      pending: counts.copies - delivered - counts.lost,
      deliveryRatio: delivered / (delivered + counts.lost),
      leastLatency: latency.least,
      meanLatency: latency.mean,
      worstLatency: latency.most,
      latencyJitter: latency.spread,
      utilisation: this.sending.reduce((sum, node) => sum + node.shareUntil(end), 0),
      throughput: this.deliveredBits / toSeconds(end - this.start),
    };
  }

  /** `FrameEvent` says what a row holds. */
  private take(time: Ticks, row: ArrayLike<number>): void {
    const [event, number] = [row[0] as FrameEvent, row[1]];
    if (event === FrameEvent.Sent) return this.send(time, number, row[2], row[3], row[4]);
    const message = this.open.get(number);
    if (!message) return;
    if (event === FrameEvent.Start) {
      if (message.hasStarted && row[2] === 1) this.counts.retries++;
      message.hasStarted = true;
      message.hasCollided = false;
    } else if (event === FrameEvent.Outcome) {
      const [fate, isFinal] = [FATES[row[3]], row[6] === 1];
      if (fate === "delivered") {
        this.latency.note(toSeconds(time - message.sent));
        this.deliveredBits += message.bits;
      } else if (isFinal) this.counts.lost++;
      if (fate === "collision" && !message.hasCollided) this.counts.collisions++;
      message.hasCollided ||= fate === "collision";
      if (isFinal && --message.unsettled === 0) this.open.delete(number);
    } else if (event === FrameEvent.Unreached) {
      this.counts.lost += row[2];
      if ((message.unsettled -= row[2]) === 0) this.open.delete(number);
    }
  }

  private send(time: Ticks, number: number, sender: number, receiver: number, bits: number): void {
    if (time < this.start || sender !== (this.sender ?? sender)) return;
    const unsettled = receiver === BROADCAST ? this.nodes - 1 : 1;
    this.counts.sent++;
    this.counts.copies += unsettled;
    if (unsettled > 0) this.open.set(number, { sent: time, bits, unsettled, hasStarted: false, hasCollided: false });
  }
}
