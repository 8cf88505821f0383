import { after, type Ticks } from "../../devs/time";
import { emptyOut, Fifo } from "../../ports/fifo";
import type { Frame } from "../frame";
import { durationOf } from "../framing";
import { Lanes } from "../lanes";
import { byNode, NodeTimer, Timers } from "../timers";
import type { Traffic } from "../traffic";
import type { WireSettings } from "./settings";

export interface SwitchSettings extends WireSettings {
  switchMemory: number;
  switchBuffer: "common" | "symmetric";
  switchOverflow: "retransmit" | "drop";
}

/** The link from the switch to a node. It is due when its frame ends. */
class Downlink extends NodeTimer {
  readonly queue = new Fifo<Frame>();
  frame: Frame | undefined = undefined;
  bitsHeld = 0;
}

/** One store-and-forward switch, with a full-duplex link to each node. The lanes are the uplinks. */
export class SwitchedEthernet extends Lanes {
  private readonly downlinks: Downlink[];
  private readonly busy = new Timers<Downlink>();
  private readonly fed: Downlink[] = [];
  private bitsHeld = 0;

  constructor(
    traffic: Traffic,
    private readonly settings: SwitchSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.downlinks = byNode(traffic.nodes, (node) => new Downlink(node));
  }

  override step(now: Ticks): void {
    // Frames that arrive now are admitted before the memory of those that leave now is free.
    super.step(now);
    for (const link of this.busy.takeDue(now)) {
      if (link.frame) {
        this.hold(link, -link.frame.message.bits);
        this.traffic.arrive(link.frame, link.node);
      }
      link.frame = undefined;
      this.fed.push(link);
    }
    for (const link of this.fed) {
      if (!link.frame && (link.frame = link.queue.shift()))
        this.busy.place(link, after(now, this.durationOf(link.frame)));
    }
    emptyOut(this.fed);
    this.nextTime = Math.min(this.nextTime, this.busy.nextTime);
  }

  override frames(): Frame[] {
    return [
      ...super.frames(),
      ...this.downlinks.flatMap(({ frame, queue }) => (frame ? [frame, ...queue.toArray()] : [])),
    ];
  }

  whyStuck(frame: Frame): string | undefined {
    const isStuck = this.settings.switchOverflow === "retransmit" && !this.fits(frame, 0, () => 0);
    return isStuck ? "it is too large for the switch's memory" : undefined;
  }

  protected durationOf(frame: Frame): Ticks {
    return durationOf(this.settings, frame);
  }

  protected end(frame: Frame): void {
    const isAdmitted = this.fits(frame, this.bitsHeld, (node) => this.downlinks[node].bitsHeld);
    const isFinal = isAdmitted || this.settings.switchOverflow === "drop";
    if (isFinal) this.finish(frame);
    else this.abandon(frame, true);
    if (!isAdmitted) return this.traffic.failAll(frame, { fate: "switch full" }, isFinal);
    for (const link of this.traffic.addresseesOf(frame).map((node) => this.downlinks[node])) {
      this.hold(link, frame.message.bits);
      link.queue.push(frame);
      this.fed.push(link);
    }
  }

  private fits(frame: Frame, heldInAll: number, heldFor: (node: number) => number): boolean {
    const { switchMemory, switchBuffer } = this.settings;
    const { bits } = frame.message;
    const addressees = this.traffic.addresseesOf(frame);
    if (switchBuffer === "common") return heldInAll + bits * addressees.length <= switchMemory;
    return addressees.every((node) => heldFor(node) + bits <= Math.floor(switchMemory / this.traffic.nodes));
  }

  private hold(link: Downlink, bits: number): void {
    link.bitsHeld += bits;
    this.bitsHeld += bits;
  }
}
