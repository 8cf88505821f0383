import { after, Cadence, NEVER, tickBefore, type Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { durationOf } from "../framing";
import { QueuedMedium } from "../queued-medium";
import type { Traffic } from "../traffic";
import { Rota } from "./rota";
import type { WireSettings } from "./settings";

/** A token bus. Empty visits are counted, not simulated. */
export class RoundRobin extends QueuedMedium {
  private current: Frame | undefined = undefined;
  /** Where the token last was, and the times of its visits from there on. */
  private holder = 1;
  private visits: Cadence;
  private readonly ring: Rota;

  constructor(
    traffic: Traffic,
    private readonly settings: WireSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.visits = this.visitsFrom(0);
    this.ring = new Rota(Array.from({ length: traffic.nodes }, (_, place) => place + 1));
  }

  step(now: Ticks): void {
    if (this.current) {
      if (this.nextTime > now) return;
      this.complete(this.current);
      this.holder = this.current.sender;
      this.visits = this.visitsFrom(now);
      this.current = undefined;
    }
    const firstVisit = Math.max(1, this.visits.indexAt(tickBefore(this.traffic.firstChance)) + 1);
    const turn = this.ring.next(this.holder - 1 + firstVisit, this.queues.backlogged);
    this.nextTime = turn === Infinity ? NEVER : this.visits.at(turn - (this.holder - 1));
    this.current = this.nextTime <= now ? this.queues.head(this.ring.ownerOf(turn)) : undefined;
    if (!this.current) return;
    this.begin(this.current);
    this.nextTime = after(now, durationOf(this.settings, this.current));
  }

  private visitsFrom(time: Ticks): Cadence {
    return new Cadence(time, this.settings.minFrameSize / this.settings.rate);
  }
}
