import { NEVER, type Ticks } from "../../devs/time";
import type { MediumAccess, Transceiver, Waits } from "./access";

const SLOT: Ticks = 20e6;
const DIFS: Ticks = 50e6;
const FIRST_WINDOW = 31;
const LARGEST_WINDOW = 1023;

/** 802.11: a node sends when the medium has been idle for DIFS and its back-off, which freezes while that is busy. */
export class Wifi implements MediumAccess {
  constructor(private readonly waits: Waits) {}

  messageReady(radio: Transceiver, now: Ticks): void {
    if (radio.sensed > 0 || radio.wasJustBusy) this.defer(radio);
    if (radio.sensed === 0) this.countDown(radio, now);
  }

  waitEnds(radio: Transceiver): "send" {
    radio.backoff = 0;
    return "send";
  }

  willRetry(radio: Transceiver, retry: number): void {
    this.drawBackoff(radio, Math.min(2 ** (retry + 4) - 1, LARGEST_WINDOW));
  }

  turnedBusy(radio: Transceiver, now: Ticks): void {
    radio.backoff = Math.max(0, radio.backoff - Math.max(0, now - radio.idleSince - DIFS));
    this.waits.waitUntil(radio, NEVER);
    this.defer(radio);
  }

  turnedIdle(radio: Transceiver, now: Ticks): void {
    this.defer(radio);
    this.countDown(radio, now);
  }

  private defer(radio: Transceiver): void {
    if (radio.backoff === 0) this.drawBackoff(radio, FIRST_WINDOW);
  }

  private drawBackoff(radio: Transceiver, mostSlots: number): void {
    radio.backoff = SLOT * this.waits.draw(mostSlots);
    if (radio.backoff > 0) this.waits.showBackoff(radio, NEVER);
  }

  private countDown(radio: Transceiver, now: Ticks): void {
    this.waits.waitUntil(radio, Math.max(now, radio.idleSince + DIFS + radio.backoff));
  }
}
