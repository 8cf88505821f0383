import { PHASE_COUNT } from "../devs/clock";
import type { Identity } from "../devs/model";
import type { CauseId } from "../devs/outbox";
import type { RandomStream } from "../devs/random";
import { after, tickAfter, type Ticks, toSeconds } from "../devs/time";
import { EffectKind } from "../ports/causes";
import type { RunContext } from "../ports/context";
import { copyOf } from "../ports/copy";
import { BROADCAST, type Caused, isMishap, type Message, type Notice } from "../ports/messages";
import { PriorityQueue, QueueEntry } from "../ports/priority-queue";
import { FrameEvent, type NetworkInfo } from "../ports/records";
import { type Failure, Frame } from "./frame";
import { FrameJournal } from "./journal";
import { Losses } from "./losses";
import type { Medium } from "./medium";
import { byNode } from "./timers";

/** A copy of a frame that has reached a node, and waits out the postdelay. */
class Arrival extends QueueEntry {
  constructor(
    readonly frame: Frame,
    readonly node: number,
    readonly measure: number,
  ) {
    super();
  }
}

export interface Loss {
  sender: number;
  receiver: number;
  fate: Failure["fate"];
}

const PING: Notice = { kind: "ping" };
const TOO_WEAK: Failure = { fate: "too weak" };

/** What happens to frames whatever the protocol. It sees to it that each has one final outcome for each addressee. */
export class Traffic {
  readonly nodes: number;
  readonly random: RandomStream;
  readonly postdelays: Ticks[];
  readonly losses = new Losses();
  /** For the stations, to be emitted in the next round. */
  readonly notices: (Caused<Notice> & { node: number })[] = [];
  /** The nodes whose state may have changed in this step. */
  readonly touched: number[] = [];
  private readonly arrivals = new PriorityQueue<Arrival>();
  private readonly journal: FrameJournal | undefined;
  private frameCount = 0;
  /** The copies that were lost for good, once someone watches for them. */
  watchedLosses: Loss[] | undefined = undefined;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly info: NetworkInfo,
    readonly lossProbability: number,
  ) {
    this.nodes = info.members.length;
    this.random = context.streams.ofBlock(identity);
    this.postdelays = byNode(this.nodes, () => 0);
    this.journal = FrameJournal.of(context, identity.path, info);
  }

  /**
   * The earliest token visit, minislot or row that has not passed. Those of an instant belong to its first round, and
   * those of time 0 come before any code. So an idle medium needs no event to know that one has gone by.
   */
  get firstChance(): Ticks {
    const { now, step } = this.context.clock;
    return now > 0 && step < PHASE_COUNT ? now : tickAfter(now);
  }

  get isRecorded(): boolean {
    return this.journal?.isRecorded ?? false;
  }

  get nextDelivery(): Ticks {
    return this.arrivals.firstKey;
  }

  /** A whole number from 0 to `most`. */
  draw(most: number): number {
    return Math.floor(this.random() * (most + 1));
  }

  drawLoss(): boolean {
    return this.lossProbability > 0 && this.random() < this.lossProbability;
  }

  addresseesOf({ sender, receiver }: Frame): number[] {
    if (receiver !== BROADCAST) return [receiver];
    const others: number[] = [];
    for (let node = 1; node <= this.nodes; node++) if (node !== sender) others.push(node);
    return others;
  }

  open(message: Message, receiver: number, cause: CauseId): Frame {
    const number = this.frameCount++;
    const frame = new Frame(number, message, receiver, this.context.causes.add(EffectKind.Frame, number, cause));
    frame.unsettled = receiver === BROADCAST ? this.nodes - 1 : 1;
    if (message.wantsOutcome) frame.receivers = [];
    this.journal?.sent(frame);
    if (frame.unsettled === 0) this.tellSender(frame);
    return frame;
  }

  /** A transmission begins. */
  start(frame: Frame): void {
    frame.attempts++;
    this.touched.push(frame.sender);
    this.journal?.write(FrameEvent.Start, frame.number, 1);
  }

  /** Its sender is done with it. */
  stop(frame: Frame): void {
    this.touched.push(frame.sender);
    this.journal?.write(FrameEvent.Stop, frame.number);
  }

  pause(frame: Frame): void {
    this.touched.push(frame.sender);
    this.journal?.write(FrameEvent.Pause, frame.number);
  }

  resume(frame: Frame): void {
    this.touched.push(frame.sender);
    this.journal?.write(FrameEvent.Resume, frame.number);
  }

  /** The node holds back until then, or until it starts a frame. */
  backOff(node: number, until: Ticks): void {
    this.journal?.write(FrameEvent.Backoff, -1, node, toSeconds(until));
  }

  /** The transmission has reached the node, or will after `flight`. */
  arrive(frame: Frame, node: number, measure = 0, flight: Ticks = 0): void {
    this.arrivals.place(
      new Arrival(frame, node, measure),
      after(this.context.clock.now, flight + this.postdelays[node]),
    );
  }

  arriveAll(frame: Frame): void {
    if (frame.receiver !== BROADCAST) return this.arrive(frame, frame.receiver);
    for (const node of this.addresseesOf(frame)) this.arrive(frame, node);
  }

  /** The transmission has failed at the node. Unless that is final, another will follow. */
  fail(frame: Frame, node: number, failure: Failure, isFinal: boolean): void {
    this.journal?.outcome(frame, node, failure, isFinal);
    this.losses.noteFailure(frame, failure, isFinal, this.context.clock.now);
    if (!isFinal) return;
    frame.lastLoss = failure.fate;
    if (isMishap(frame, failure.fate))
      this.watchedLosses?.push({ sender: frame.sender, receiver: node, fate: failure.fate });
    this.settle(frame);
  }

  /** A broadcast is too weak for this many nodes. If it is recorded, they and their levels are those of an earlier message. */
  failUnreached(frame: Frame, count: number, earlier = -1): void {
    this.journal?.write(FrameEvent.Unreached, frame.number, count, earlier);
    this.losses.noteFailure(frame, TOO_WEAK, true, this.context.clock.now);
    frame.lastLoss = TOO_WEAK.fate;
    this.settle(frame, count);
  }

  failAll(frame: Frame, failure: Failure, isFinal: boolean): void {
    for (const node of this.addresseesOf(frame)) this.fail(frame, node, failure, isFinal);
  }

  /** Gives up a frame without a further transmission. */
  drop(frame: Frame, failure: Failure): void {
    this.journal?.write(FrameEvent.Start, frame.number, 0);
    this.stop(frame);
    this.failAll(frame, failure, true);
  }

  deliverDue(now: Ticks, { drawsLosses, repeats }: Medium): void {
    for (let arrival = this.arrivals.first; arrival && arrival.key <= now; arrival = this.arrivals.first) {
      this.arrivals.remove(arrival);
      const { frame, node, measure } = arrival;
      if (!drawsLosses && this.drawLoss()) this.fail(frame, node, { fate: "random loss" }, true);
      else this.deliver(frame, node, measure, repeats ?? false);
    }
  }

  /** One for each copy that waits out a postdelay. */
  framesInPostdelay(): Frame[] {
    return this.arrivals.inOrder().map(({ frame }) => frame);
  }

  private deliver(frame: Frame, node: number, measure: number, mayRepeat: boolean): void {
    const { message, cause } = frame;
    const isShared = mayRepeat || frame.receiver === BROADCAST || message.wantsOutcome;
    const data = isShared ? copyOf(message.data) : message.data;
    const value: Notice =
      this.info.kind === "ultrasound" ? PING : { kind: "delivery", message, data, signalPower: measure };
    this.notices.push({ node, value, cause });
    this.journal?.outcome(frame, node, { fate: "delivered", measure }, true);
    this.losses.noteDelivery(frame);
    frame.receivers?.push(node);
    this.settle(frame);
  }

  private settle(frame: Frame, copies = 1): void {
    if ((frame.unsettled -= copies) === 0) this.tellSender(frame);
  }

  private tellSender({ sender, message, receivers, lastLoss, attempts, cause }: Frame): void {
    if (receivers)
      this.notices.push({
        node: sender,
        value: { kind: "outcome", message, receivers, loss: lastLoss, attempts },
        cause,
      });
  }
}
