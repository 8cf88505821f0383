import { after, NEVER, type Ticks } from "../../devs/time";
import type { Message } from "../../ports/messages";
import { PriorityQueue } from "../../ports/priority-queue";
import type { Frame } from "../frame";
import { sizeOf, timeFor } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode, NodeTimer } from "../timers";
import type { Traffic } from "../traffic";
import { CONTENTION_WINDOW, type WireSettings } from "./settings";

export const CAN_FORMATS = ["plain", "standard", "extended"] as const;

export interface CanSettings extends WireSettings {
  frameFormat: (typeof CAN_FORMATS)[number];
  retransmit: boolean;
}

/** With the most stuff bits and the gap after it, a frame has these bits and 10 more for each byte. */
const EMPTY_FRAME_BITS = { standard: 55, extended: 80 };
const MOST_BITS = 64;
/** The error flag, its delimiter and the gap. */
const ERROR_FRAME_BITS = 6 + 8 + 3;

function beats(a: Frame, b: Frame): boolean {
  const [ours, theirs] = [a.message.priority, b.message.priority];
  return ours < theirs || (ours === theirs && a.sender > b.sender);
}

/** CSMA with arbitration by priority: the most urgent of the frames at the head of a queue gets the bus. */
export class Can extends QueuedMedium {
  readonly drawsLosses: boolean;
  private current: Frame | undefined = undefined;
  /** Of the frame, or of the error frame after it. */
  private busyUntil: Ticks = 0;
  private windowEnd: Ticks = 0;
  private hasNewHead = false;
  /** One for each node, which stands in `contest` while the head of its queue waits for the bus. */
  private readonly bids: NodeTimer[];
  private readonly contest = new PriorityQueue<NodeTimer>();

  constructor(
    traffic: Traffic,
    private readonly settings: CanSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.drawsLosses = settings.retransmit;
    this.bids = byNode(traffic.nodes, (node) => new NodeTimer(node));
  }

  objectionTo({ bits }: Message) {
    if (this.settings.frameFormat === "plain" || bits <= MOST_BITS) return undefined;
    return {
      cause: `The message has ${bits} bits, but a CAN frame holds ${MOST_BITS}.`,
      cure: 'Split it, or set the network\'s "frameFormat" to "plain".',
    };
  }

  override enqueue(frame: Frame): void {
    super.enqueue(frame);
    if (this.queues.head(frame.sender) !== frame) return;
    this.hasNewHead = true;
    this.renewBid(frame.sender);
  }

  override discard(node: number): void {
    super.discard(node);
    this.renewBid(node);
  }

  whyStuck(): string | undefined {
    const isStuck = this.settings.retransmit && this.traffic.lossProbability === 1;
    return isStuck ? "with a lossProbability of 1, it is sent again for ever" : undefined;
  }

  step(now: Ticks): void {
    if (this.current && this.busyUntil <= now) {
      const { sender } = this.current;
      this.end(this.current, now);
      this.renewBid(sender);
    }
    if (this.current ? this.hasNewHead && now < this.windowEnd : this.busyUntil <= now) this.arbitrate(now);
    this.hasNewHead = false;
    this.nextTime = this.busyUntil > now ? this.busyUntil : NEVER;
  }

  private end(frame: Frame, now: Ticks): void {
    this.current = undefined;
    if (!this.settings.retransmit || !this.traffic.drawLoss()) return this.complete(frame);
    this.abandon(frame);
    this.traffic.failAll(frame, { fate: "random loss" }, false);
    this.busyUntil = after(now, timeFor(this.settings, ERROR_FRAME_BITS));
  }

  private arbitrate(now: Ticks): void {
    const { current, contest } = this;
    let winner = contest.first && this.queues.head(contest.first.node);
    if (!winner || (current && current.message.priority < winner.message.priority)) return;
    // One that wins against its equal starts again from its first bit too.
    if (current && beats(current, winner)) winner = current;
    else {
      if (current) {
        this.abandon(current);
        this.renewBid(current.sender);
        this.traffic.failAll(current, { fate: "lost arbitration", culprit: winner.sender }, false);
      } else this.windowEnd = after(now, CONTENTION_WINDOW);
      this.begin(winner);
      this.renewBid(winner.sender);
    }
    this.current = winner;
    this.busyUntil = after(now, timeFor(this.settings, this.bitsOf(winner)));
  }

  private renewBid(node: number): void {
    const bid = this.bids[node];
    const head = this.queues.head(node);
    if (!head || this.queues.hasBegun(node)) return this.contest.remove(bid);
    // Among equals the highest node wins.
    this.contest.place(bid, head.message.priority, -node);
  }

  private bitsOf(frame: Frame): number {
    const { frameFormat } = this.settings;
    if (frameFormat === "plain") return sizeOf(this.settings, frame);
    return EMPTY_FRAME_BITS[frameFormat] + 10 * Math.ceil(frame.message.bits / 8);
  }
}
