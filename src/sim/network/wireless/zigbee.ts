import type { Ticks } from "../../devs/time";
import type { MediumAccess, Transceiver, Waits } from "./access";

/** 20 and 12 symbols of 16 µs. */
const BACKOFF_PERIOD: Ticks = 320e6;
const QUIET_TIME: Ticks = 192e6;
const LARGEST_EXPONENT = 5;
const MOST_ASSESSMENTS = 5;

/** 802.15.4's unslotted CSMA/CA: a node waits at random, whatever the medium does, and then assesses it. */
export class Zigbee implements MediumAccess {
  constructor(
    private readonly waits: Waits,
    private readonly minBackoffExponent: number,
  ) {}

  messageReady(radio: Transceiver, now: Ticks, retries: number): void {
    radio.refusals = 0;
    this.backOff(radio, now, 2 ** this.minBackoffExponent - 1, retries === 0);
  }

  waitEnds(radio: Transceiver, now: Ticks): "send" | "wait" | "give up" {
    if (radio.sensed === 0 && now - radio.idleSince >= QUIET_TIME) return "send";
    if (++radio.refusals === MOST_ASSESSMENTS) return "give up";
    // Unlike the standard, TrueTime includes the upper end.
    this.backOff(radio, now, 2 ** Math.min(this.minBackoffExponent + radio.refusals, LARGEST_EXPONENT), true);
    return "wait";
  }

  private backOff(radio: Transceiver, now: Ticks, mostPeriods: number, notThisRound: boolean): void {
    const until = now + (mostPeriods > 0 ? BACKOFF_PERIOD * this.waits.draw(mostPeriods) : 0);
    this.waits.waitUntil(radio, until, { notThisRound });
    if (until > now) this.waits.showBackoff(radio, until);
  }
}
