import { Phase } from "../devs/clock";
import { AtomicModel, type Identity, type Remark, type Whereabouts } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { after, NEVER, type Ticks, toSeconds, toTicks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { emptyOut } from "../ports/fifo";
import { BROADCAST, type Caused, type Message, type NetworkView, type Request } from "../ports/messages";
import { PriorityQueue } from "../ports/priority-queue";
import type { StateTrack } from "../ports/recorder";
import { type NetworkInfo, SCHEDULE_STATES } from "../ports/records";
import type { HeldSignal } from "../ports/signal";
import { snapshot } from "../ports/snapshot";
import type { Frame } from "./frame";
import type { Medium } from "./medium";
import { byNode } from "./timers";
import { type Loss, Traffic } from "./traffic";

export interface NetworkSetup {
  info: NetworkInfo;
  /** The block's own. After them come an input for requests and one for positions, and an output for each node. */
  inputNames: readonly string[];
  outputNames: readonly string[];
  lossProbability: number;
  createMedium: (traffic: Traffic) => Medium;
  power?: HeldSignal;
  /** The user's file that it runs, if any. */
  file?: string;
}

/** One network as an atomic model. It works in the last step of a round, and tells its stations in the next round. */
export class NetworkModel extends AtomicModel implements NetworkView {
  private readonly traffic: Traffic;
  private readonly medium: Medium;
  private readonly tracks: (StateTrack | undefined)[];
  private readonly inPredelay = new PriorityQueue<Frame>();
  /** The same frames by node, in order of sending. */
  private readonly delayed: Set<Frame>[];
  /** By node: when the last of its frames leaves predelay. */
  private readonly lastJoin: Ticks[];
  /** Those that were sent in this step, with no predelay to wait for. */
  private undelayed: Frame[] = [];
  private readonly requests: Caused<Request>[] = [];
  private powerChanges: [node: number, watts: number][] = [];
  private needsWrite = false;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: NetworkSetup,
  ) {
    const names = setup.info.members.map((_, index) => `node${index + 1}`);
    super(identity, [...setup.inputNames, "requests", "positions"], [...setup.outputNames, ...names]);
    this.tracks = names.map((name, index) => context.recorder.schedule(identity.path, name, { node: index + 1 }));
    this.traffic = new Traffic(identity, context, setup.info, setup.lossProbability);
    this.medium = setup.createMedium(this.traffic);
    this.delayed = byNode(names.length, () => new Set());
    this.lastJoin = byNode(names.length, () => 0);
  }

  /** The copies that have been lost since the last call. Before the first, none are kept. */
  watchLosses(): Loss[] {
    return (this.traffic.watchedLosses ??= []).splice(0);
  }

  get requestsPort(): number {
    return this.setup.inputNames.length;
  }

  get positionsPort(): number {
    return this.requestsPort + 1;
  }

  portTo(node: number): number {
    return this.setup.outputNames.length + node - 1;
  }

  private get dueTime(): Ticks {
    return Math.min(this.inPredelay.firstKey, this.medium.nextTime, this.traffic.nextDelivery);
  }

  objectionTo(message: Message): ReturnType<NetworkView["objectionTo"]> {
    const { receiver } = message;
    if (Number.isInteger(receiver) && receiver >= BROADCAST && receiver <= this.traffic.nodes)
      return this.medium.objectionTo?.(message);
    return {
      cause: `The receiver is ${receiver}, but network ${this.setup.info.number} has the nodes 1 to ${this.traffic.nodes}.`,
      cure: "Name one of those, or 0 for all.",
    };
  }

  countUnsent(node: number): number {
    const justSent = this.requests.filter(({ value }) => value.kind === "message" && value.sender === node);
    return justSent.length + this.unsent(node).length;
  }

  nextEventTime(now: Ticks): Ticks {
    this.phase = this.needsWrite ? Phase.Write : Phase.Networks;
    return this.needsWrite || this.requests.length > 0 ? now : this.dueTime;
  }

  output(outbox: Outbox): void {
    if (this.phase !== Phase.Write) return;
    const { power } = this.setup;
    const { notices } = this.traffic;
    for (let at = 0; at < notices.length; at++)
      outbox.emit(this.portTo(notices[at].node), notices[at].value, notices[at].cause);
    let hasChanged = false;
    for (let at = 0; at < this.powerChanges.length; at++)
      hasChanged = power?.set(this.powerChanges[at][0] - 1, this.powerChanges[at][1]) || hasChanged;
    if (hasChanged) power?.emit(outbox, 0, this.context.causes, NO_CAUSE);
  }

  internal(now: Ticks): void {
    const { traffic, medium, inPredelay } = this;
    if (this.phase === Phase.Write) {
      emptyOut(traffic.notices);
      this.needsWrite = false;
      return;
    }
    // They have come in the order of the blocks, which must decide neither the frames' numbers nor who gets which draw.
    if (this.requests.length > 1) this.requests.sort((a, b) => a.value.sender - b.value.sender);
    for (let at = 0; at < this.requests.length; at++) this.serve(this.requests[at].value, this.requests[at].cause, now);
    emptyOut(this.requests);
    for (let frame = inPredelay.first; frame && frame.key <= now; frame = inPredelay.first) {
      inPredelay.remove(frame);
      this.delayed[frame.sender].delete(frame);
      this.enqueue(frame);
    }
    for (let at = 0; at < this.undelayed.length; at++) this.enqueue(this.undelayed[at]);
    emptyOut(this.undelayed);
    medium.step(now);
    traffic.deliverDue(now, medium);
    for (let node; (node = traffic.touched.pop());) this.tracks[node - 1]?.set(now, medium.stateOf(node));
    if (medium.takePowerChanges) this.powerChanges = medium.takePowerChanges();
    // What is still due now belongs to the next round, to which the way leads through a write.
    this.needsWrite = traffic.notices.length > 0 || this.powerChanges.length > 0 || this.dueTime <= now;
  }

  external(_now: Ticks, port: number, value: unknown, cause: CauseId): void {
    // Positions are read when they are needed.
    if (port === this.requestsPort) this.requests.push({ value: value as Request, cause });
  }

  inspect(): unknown {
    const describe = ({ number, sender, receiver, attempts, unsettled, message }: Frame) => ({
      message: number + 1,
      ...{ sender, receiver, attempts, unsettled },
      bits: message.bits,
      data: snapshot(message.data),
    });
    return {
      nodes: this.tracks.map((_, index) => SCHEDULE_STATES[this.medium.stateOf(index + 1)]),
      inPredelay: this.inPredelay.inOrder().map((frame) => ({ ...describe(frame), until: toSeconds(frame.key) })),
      underWay: this.medium.frames().map(describe),
      inPostdelay: this.traffic.framesInPostdelay().map(describe),
    };
  }

  describeNext(): string | undefined {
    if (this.nextTime === NEVER) return undefined;
    if (this.phase === Phase.Write) return this.traffic.notices.length > 0 ? "tells its nodes" : "begins a round";
    if (this.requests.length > 0) return "takes what its nodes have sent";
    if (this.medium.nextTime <= this.nextTime) return "ends or starts a frame";
    return this.traffic.nextDelivery <= this.nextTime ? "delivers a message" : "queues a message after its predelay";
  }

  override whereabouts(): Whereabouts {
    return { file: this.setup.file };
  }

  override remarks(): Remark[] {
    const { members } = this.setup.info;
    const nameOf = (node: number) => `node ${node}${members[node - 1] ? ` (${members[node - 1]})` : ""}`;
    const stuck = new Map<number, Remark>();
    for (const frame of this.medium.whyStuck ? this.medium.frames() : []) {
      const why = stuck.has(frame.sender) ? undefined : this.medium.whyStuck?.(frame);
      const cause = `A message of ${nameOf(frame.sender)} can never get through: ${why}.`;
      if (why)
        stuck.set(frame.sender, { time: this.lastTime, cause, cure: "Change the message, or the network's settings." });
    }
    return [...this.traffic.losses.remarks(nameOf), ...stuck.values()];
  }

  private unsent(node: number): Frame[] {
    const sent = [...this.delayed[node], ...this.undelayed.filter(({ sender }) => sender === node)];
    return [...this.medium.unsent(node), ...sent.sort((a, b) => a.number - b.number)];
  }

  private enqueue(frame: Frame): void {
    this.traffic.touched.push(frame.sender);
    this.medium.enqueue(frame);
  }

  private serve(request: Request, cause: CauseId, now: Ticks): void {
    const { traffic, medium, lastJoin } = this;
    const node = request.sender;
    switch (request.kind) {
      case "message": {
        const frame = traffic.open(request, medium.receiverOf?.(request) ?? request.receiver, cause);
        lastJoin[node] = Math.max(after(now, toTicks(request.predelay)), medium.keepsOrder ? lastJoin[node] : 0);
        if (lastJoin[node] === now) return void this.undelayed.push(frame);
        this.delayed[node].add(frame);
        return this.inPredelay.place(frame, lastJoin[node]);
      }
      case "discard": {
        const frames = this.unsent(node);
        medium.discard(node);
        lastJoin[node] = now;
        this.delayed[node].clear();
        this.undelayed = this.undelayed.filter(({ sender }) => sender !== node);
        for (const frame of frames) {
          this.inPredelay.remove(frame);
          traffic.drop(frame, { fate: "discarded" });
        }
        return;
      }
      case "postdelay":
        traffic.postdelays[node] = toTicks(request.value);
        return;
      case "transmitpower":
        return medium.setTransmitPower?.(node, request.value);
    }
  }
}
