import { after, Cadence, NEVER, tickBefore, type Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { durationOf } from "../framing";
import { QueuedMedium } from "../queued-medium";
import type { Traffic } from "../traffic";
import type { WireSettings } from "./settings";

/** A token bus. Empty visits are counted, not simulated. */
export class RoundRobin extends QueuedMedium {
  private current: Frame | undefined = undefined;
  /** Where the token last was, and the times of its visits from there on. */
  private holder = 1;
  private visits: Cadence;

  constructor(
    traffic: Traffic,
    private readonly settings: WireSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.visits = this.visitsFrom(0);
  }

  step(now: Ticks): void {
    if (this.current) {
      if (this.nextTime > now) return;
      this.complete(this.current);
      this.holder = this.current.sender;
      this.visits = this.visitsFrom(now);
      this.current = undefined;
    }
    const { nodes, firstChance } = this.traffic;
    const firstVisit = Math.max(1, this.visits.indexAt(tickBefore(firstChance)) + 1);
    const firstPlace = (this.holder - 1 + firstVisit) % nodes;
    let hops = Infinity;
    for (const node of this.queues.backlogged) hops = Math.min(hops, (node - 1 - firstPlace + nodes) % nodes);
    this.nextTime = hops === Infinity ? NEVER : this.visits.at(firstVisit + hops);
    this.current = this.nextTime <= now ? this.queues.head(((firstPlace + hops) % nodes) + 1) : undefined;
    if (!this.current) return;
    this.begin(this.current);
    this.nextTime = after(now, durationOf(this.settings, this.current));
  }

  private visitsFrom(time: Ticks): Cadence {
    return new Cadence(time, this.settings.minFrameSize / this.settings.rate);
  }
}
