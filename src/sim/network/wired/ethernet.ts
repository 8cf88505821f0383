import { after, NEVER, type Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { durationOf, timeFor } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode } from "../timers";
import type { Traffic } from "../traffic";
import { CONTENTION_WINDOW, type WireSettings } from "./settings";

const MOST_COLLISIONS = 10;
const LEAST_BACKOFF: Ticks = 2e6;

/** CSMA/CD: nodes start as soon as they hear nobody, and after a collision back off for a random time. */
export class Ethernet extends QueuedMedium {
  private current: { frame: Frame; heardAt: Ticks; end: Ticks } | undefined = undefined;
  private readonly stations: { collisions: number; backoffEnd: Ticks }[];

  constructor(
    traffic: Traffic,
    private readonly settings: WireSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.stations = byNode(traffic.nodes, () => ({ collisions: 0, backoffEnd: 0 }));
  }

  step(now: Ticks): void {
    if (this.current && this.current.end <= now) {
      this.stations[this.current.frame.sender].collisions = 0;
      this.complete(this.current.frame);
      this.current = undefined;
    }
    if (!this.current || now < this.current.heardAt) this.contend(now);
    this.nextTime = this.current?.end ?? NEVER;
    const heardAt = this.current?.heardAt ?? NEVER;
    for (const node of now < heardAt ? this.queues.backlogged : []) {
      const { backoffEnd } = this.stations[node];
      if (backoffEnd > now && backoffEnd < heardAt) this.nextTime = Math.min(this.nextTime, backoffEnd);
    }
  }

  private contend(now: Ticks): void {
    const able = [...this.queues.backlogged]
      .filter((node) => this.stations[node].backoffEnd <= now)
      .sort((a, b) => a - b);
    const frames = able.flatMap((node) => this.queues.head(node) ?? []);
    for (const frame of frames) if (frame !== this.current?.frame) this.begin(frame);
    if (frames.length > 1) {
      frames.forEach((frame, index) => this.collide(frame, able[index === 0 ? 1 : 0], now));
      this.current = undefined;
    } else if (frames.length === 1) {
      const [frame] = frames;
      this.current ??= {
        frame,
        heardAt: after(now, CONTENTION_WINDOW),
        end: after(now, durationOf(this.settings, frame)),
      };
    }
  }

  private collide(frame: Frame, culprit: number, now: Ticks): void {
    const { traffic, settings } = this;
    const station = this.stations[frame.sender];
    this.abandon(frame);
    traffic.failAll(frame, { fate: "collision", culprit }, false);
    station.collisions = Math.min(station.collisions + 1, MOST_COLLISIONS);
    const slots = traffic.draw(2 ** station.collisions - 1);
    station.backoffEnd = after(now, Math.max(timeFor(settings, slots * settings.minFrameSize), LEAST_BACKOFF));
    traffic.backOff(frame.sender, station.backoffEnd);
  }
}
