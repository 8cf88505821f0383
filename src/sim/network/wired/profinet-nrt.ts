import { after, type Ticks } from "../../devs/time";
import { PriorityQueue, QueueEntry } from "../../ports/priority-queue";
import { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { durationOf, type Framing, ROUNDING, sizeOf, timeFor } from "../framing";
import { byNode, NodeTimer, Timers } from "../timers";
import type { Traffic } from "../traffic";

export interface NrtSettings extends Framing {
  /** In bits. */
  nrtLength: number;
  switchMemory: number;
  switchOverflow: "retransmit" | "drop";
  /** Row a − 1 and column b − 1 hold the node to which a forwards a message for b. */
  nodeGraph: readonly (readonly number[])[];
}

const ADDRESS_BITS = 114;

/** A frame at one node. With cut-through, it is at several. */
class Stay extends QueueEntry {
  bitsHeld = 0;

  constructor(readonly frame: Frame) {
    super();
  }
}

/** A frame on a link. It is due when the address has crossed, and again at its end. */
class Hop extends NodeTimer {
  hasCutThrough = false;

  constructor(
    node: number,
    readonly to: number,
    readonly stay: Stay,
    readonly end: Ticks,
  ) {
    super(node);
  }
}

class Switch {
  /** The node's send queue, and frames in transit that have found no room. */
  readonly outside = new PriorityQueue<Stay>();
  readonly inside = new PriorityQueue<Stay>();
  readonly busyLinks = new Set<number>();
  bitsHeld = 0;
}

/** PROFINET's other traffic, which goes from switch to switch, and cuts through those that are idle. */
export class NrtTraffic {
  private readonly switches: Switch[];
  /** The nodes at which frames wait. */
  private readonly backlogged = new Set<number>();
  /** Those of them at which something has changed. The others cannot go on before the next NRT phase. */
  private readonly stirred = new Set<number>();
  private phaseEnd: Ticks | undefined = undefined;
  private readonly hops = new Timers<Hop>();
  private readonly memory: number;

  constructor(
    private readonly traffic: Traffic,
    private readonly settings: NrtSettings,
  ) {
    this.switches = byNode(traffic.nodes, () => new Switch());
    this.memory = Math.floor(settings.switchMemory / traffic.nodes);
  }

  get nextTime(): Ticks {
    return this.hops.nextTime;
  }

  /** Whether anything waits for the next NRT phase. */
  get needsPhase(): boolean {
    return this.backlogged.size > 0 && this.settings.nrtLength > 0;
  }

  hasUnadmitted(node: number): boolean {
    return this.switches[node].outside.first !== undefined;
  }

  hasRoute(from: number, to: number): boolean {
    const { nodeGraph } = this.settings;
    let node = from;
    for (let hops = 0; hops < nodeGraph.length && node !== to && node !== 0; hops++) node = nodeGraph[node - 1][to - 1];
    return node === to;
  }

  enqueue(frame: Frame, node = frame.sender): void {
    this.switches[node].outside.place(new Stay(frame), -frame.message.priority);
    this.backlogged.add(node);
    this.stirred.add(node);
    this.traffic.touched.push(node);
  }

  /** `phaseEnd` is undefined outside the NRT phase. */
  step(now: Ticks, phaseEnd: Ticks | undefined): void {
    const due = this.hops.takeDue(now);
    for (const hop of due) if (hop.end <= now) this.leave(hop);
    for (const hop of due) if (hop.end > now) this.cutThrough(hop);
    if (phaseEnd === undefined) return;
    const nodes = [...(phaseEnd === this.phaseEnd ? this.stirred : this.backlogged)].sort((a, b) => a - b);
    this.phaseEnd = phaseEnd;
    this.stirred.clear();
    for (const node of nodes) {
      this.admit(node);
      this.forward(node, now, phaseEnd);
      if (!this.hasUnadmitted(node) && !this.switches[node].inside.first) this.backlogged.delete(node);
      this.traffic.touched.push(node);
    }
  }

  stateOf(node: number): ScheduleState {
    const { busyLinks, inside, outside } = this.switches[node];
    return busyLinks.size > 0
      ? ScheduleState.Sending
      : (inside.first ?? outside.first)
        ? ScheduleState.Waiting
        : ScheduleState.Idle;
  }

  unsent(node: number): Frame[] {
    return this.ownStays(node).map(({ frame }) => frame);
  }

  discard(node: number): void {
    for (const stay of this.ownStays(node)) this.switches[node].outside.remove(stay);
    this.stirred.add(node);
  }

  frames(): Frame[] {
    const stays = this.switches.flatMap(({ outside, inside }) => [...inside.inOrder(), ...outside.inOrder()]);
    const travelling = this.hops.inOrder().filter(({ hasCutThrough }) => !hasCutThrough);
    return [...stays, ...travelling.map(({ stay }) => stay)].map(({ frame }) => frame);
  }

  whyStuck(frame: Frame): string | undefined {
    const [size, { nrtLength }] = [sizeOf(this.settings, frame), this.settings];
    if (size > nrtLength) return `its frame has ${size} bits, and the NRT phase holds ${nrtLength}`;
    return this.memory < ADDRESS_BITS ? "a switch has too little memory even for an address" : undefined;
  }

  private ownStays(node: number): Stay[] {
    return this.switches[node].outside.inOrder().filter(({ frame }) => frame.sender === node);
  }

  private admit(node: number): void {
    const here = this.switches[node];
    for (let stay = here.outside.first; stay; stay = here.outside.first) {
      const { frame } = stay;
      stay.bitsHeld = here.bitsHeld === 0 ? ADDRESS_BITS : frame.message.bits;
      const hasRoom = here.bitsHeld + stay.bitsHeld <= this.memory;
      if (!hasRoom && this.settings.switchOverflow === "retransmit") return;
      here.outside.remove(stay);
      if (hasRoom) {
        here.bitsHeld += stay.bitsHeld;
        here.inside.place(stay, -frame.message.priority);
      } else if (node === frame.sender) this.traffic.drop(frame, { fate: "switch full", culprit: node });
      else this.traffic.failAll(frame, { fate: "switch full", culprit: node }, true);
    }
  }

  private forward(node: number, now: Ticks, phaseEnd: Ticks): void {
    const { inside, busyLinks } = this.switches[node];
    for (let stay = inside.first; stay; stay = inside.first) {
      const { frame } = stay;
      const to = this.settings.nodeGraph[node - 1][frame.receiver - 1];
      const end = after(now, durationOf(this.settings, frame));
      if (busyLinks.has(to) || end > phaseEnd + ROUNDING) return;
      inside.remove(stay);
      busyLinks.add(to);
      if (node === frame.sender) this.traffic.start(frame);
      const addressEnd = to === frame.receiver ? end : after(now, timeFor(this.settings, ADDRESS_BITS));
      this.hops.place(new Hop(node, to, stay, end), Math.min(addressEnd, end));
    }
  }

  private cutThrough(hop: Hop): void {
    hop.hasCutThrough = this.switches[hop.to].bitsHeld === 0;
    if (hop.hasCutThrough) this.enqueue(hop.stay.frame, hop.to);
    this.hops.place(hop, hop.end);
  }

  private leave({ node, to, stay: { frame, bitsHeld }, hasCutThrough }: Hop): void {
    const here = this.switches[node];
    here.bitsHeld -= bitsHeld;
    here.busyLinks.delete(to);
    this.stirred.add(node);
    this.traffic.touched.push(node);
    if (node === frame.sender) this.traffic.stop(frame);
    if (to === frame.receiver) this.traffic.arrive(frame, to);
    else if (!hasCutThrough) this.enqueue(frame, to);
  }
}
