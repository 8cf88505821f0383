import { after, NEVER, type Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { durationOf, timeFor } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode, NodeTimer, Timers } from "../timers";
import type { Traffic } from "../traffic";
import { CONTENTION_WINDOW, type WireSettings } from "./settings";

const MOST_COLLISIONS = 10;
const LEAST_BACKOFF: Ticks = 2e6;

/** It is due when its back-off ends. */
class Station extends NodeTimer {
  collisions = 0;
}

/** CSMA/CD: nodes start as soon as they hear nobody, and after a collision back off for a random time. */
export class Ethernet extends QueuedMedium {
  private current: { frame: Frame; heardAt: Ticks; end: Ticks } | undefined = undefined;
  private readonly stations: Station[];
  private readonly backingOff = new Timers<Station>();
  /** The nodes that have a frame and are not backing off, but for the one that is sending. */
  private readonly able = new Set<number>();

  constructor(
    traffic: Traffic,
    private readonly settings: WireSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.stations = byNode(traffic.nodes, (node) => new Station(node));
  }

  override enqueue(frame: Frame): void {
    super.enqueue(frame);
    this.offer(frame.sender);
  }

  override discard(node: number): void {
    super.discard(node);
    this.able.delete(node);
  }

  step(now: Ticks): void {
    if (this.current && this.current.end <= now) {
      const { frame } = this.current;
      this.stations[frame.sender].collisions = 0;
      this.complete(frame);
      this.current = undefined;
      this.offer(frame.sender);
    }
    for (const { node } of this.backingOff.takeDue(now)) this.offer(node);
    if (this.able.size > 0 && (!this.current || now < this.current.heardAt)) this.contend(now);
    // A back-off that ends while a frame is heard changes nothing until that frame's end.
    const { heardAt = NEVER, end = NEVER } = this.current ?? {};
    this.nextTime = this.backingOff.nextTime < heardAt ? Math.min(this.backingOff.nextTime, end) : end;
  }

  private offer(node: number): void {
    if (this.queues.head(node) && !this.queues.hasBegun(node) && !this.stations[node].isQueued) this.able.add(node);
  }

  private contend(now: Ticks): void {
    if (this.current) this.able.add(this.current.frame.sender);
    const nodes = [...this.able].sort((a, b) => a - b);
    const frames = nodes.flatMap((node) => this.queues.head(node) ?? []);
    this.able.clear();
    for (const frame of frames) if (frame !== this.current?.frame) this.begin(frame);
    if (frames.length > 1) {
      frames.forEach((frame, index) => this.collide(frame, nodes[index === 0 ? 1 : 0], now));
      this.current = undefined;
      return;
    }
    const [frame] = frames;
    this.current = { frame, heardAt: after(now, CONTENTION_WINDOW), end: after(now, durationOf(this.settings, frame)) };
  }

  private collide(frame: Frame, culprit: number, now: Ticks): void {
    const { traffic, settings } = this;
    const station = this.stations[frame.sender];
    this.abandon(frame);
    traffic.failAll(frame, { fate: "collision", culprit }, false);
    station.collisions = Math.min(station.collisions + 1, MOST_COLLISIONS);
    const slots = traffic.draw((1 << station.collisions) - 1);
    const backoffEnd = after(now, Math.max(timeFor(settings, slots * settings.minFrameSize), LEAST_BACKOFF));
    this.backingOff.place(station, backoffEnd);
    traffic.backOff(frame.sender, backoffEnd);
  }
}
