import { type Seconds, type Ticks, toTicks } from "../devs/time";
import { BROADCAST } from "../ports/messages";
import type { Frame } from "./frame";
import { Lanes } from "./lanes";
import type { Placement } from "./placement";
import type { Traffic } from "./traffic";

export interface UltrasoundSettings {
  reach: number;
  pingLength: Seconds;
  speedOfSound: number;
}

/** Pings carry nothing, never collide, and are heard after their time of flight by all within reach. */
export class Ultrasound extends Lanes {
  readonly keepsOrder = true;

  constructor(
    traffic: Traffic,
    private readonly settings: UltrasoundSettings,
    private readonly placement: Placement,
  ) {
    super(traffic);
  }

  receiverOf(): number {
    return BROADCAST;
  }

  protected durationOf(): Ticks {
    return toTicks(this.settings.pingLength);
  }

  protected end(ping: Frame, now: Ticks): void {
    const { traffic, placement, settings } = this;
    this.finish(ping);
    placement.update(now);
    for (const node of traffic.addresseesOf(ping)) {
      const distance = placement.distance(ping.sender, node);
      if (distance <= settings.reach) traffic.arrive(ping, node, distance, toTicks(distance / settings.speedOfSound));
      else traffic.fail(ping, node, { fate: "out of reach", measure: distance }, true);
    }
  }
}
