import { after, NEVER, type Seconds, type Ticks, toTicks } from "../../devs/time";
import type { Frame } from "../frame";
import { durationOf, type Framing } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode, Timers } from "../timers";
import type { Traffic } from "../traffic";
import { type MediumAccess, Transceiver, type Waits } from "./access";
import { Air } from "./air";
import { Footprints } from "./footprint";
import { type Propagation, toWatts } from "./levels";
import type { Transmission } from "./transmission";

export interface RadioSettings extends Framing {
  /** In dBm. */
  transmitPower: number;
  receiverThreshold: number;
  ackTimeout: Seconds;
  retryLimit: number;
  errorCodingThreshold: number;
}

const hasTimedOut = ({ state }: Transceiver) => state === "timeout";

/**
 * One radio channel: its nodes' queues, acknowledgements and retries. The medium access decides when they send. Loops on
 * the path of every frame count by index: a short run ends before the optimiser has removed the cost of iterators.
 */
export class Radio extends QueuedMedium implements Waits {
  readonly keepsOrder = true;
  readonly drawsLosses = true;
  private readonly radios: Transceiver[];
  private readonly air: Air;
  private readonly access: MediumAccess;
  private readonly waits = new Timers<Transceiver>();
  private readonly onAir = new Timers<Transmission>();
  /** The nodes at which a new message may be ready. */
  private stirred: number[] = [];
  /** The radios at which the medium has turned idle in this round. */
  private readonly freed: Transceiver[] = [];
  private powerChanges: [node: number, watts: number][] = [];
  private round = 0;

  constructor(
    traffic: Traffic,
    private readonly settings: RadioSettings,
    propagation: Propagation,
    createAccess: (waits: Waits) => MediumAccess,
  ) {
    super(traffic);
    const watts = toWatts(settings.transmitPower);
    this.radios = byNode(traffic.nodes, (node) => new Transceiver(node, watts));
    const footprints = new Footprints(traffic, propagation, toWatts(settings.receiverThreshold));
    this.air = new Air(traffic, footprints, settings.errorCodingThreshold);
    this.access = createAccess(this);
  }

  override enqueue(frame: Frame): void {
    super.enqueue(frame);
    this.stirred.push(frame.sender);
  }

  override discard(node: number): void {
    super.discard(node);
    const radio = this.radios[node];
    if (radio.state === "sending") return;
    this.waits.remove(radio);
    radio.state = "idle";
    radio.backoff = 0;
  }

  setTransmitPower(node: number, dBm: number): void {
    this.radios[node].watts = toWatts(dBm);
  }

  takePowerChanges(): [node: number, watts: number][] {
    const changes = this.powerChanges;
    this.powerChanges = [];
    return changes;
  }

  step(now: Ticks): void {
    const { freed } = this;
    this.round++;
    if (this.onAir.nextTime <= now) this.endFrames(now);
    this.readyMessages(now);
    // All are chosen before any starts, since frames of one round do not sense one another.
    const starting = this.waits.nextTime <= now ? this.endWaits(now) : undefined;
    for (let radio = freed.pop(); radio; radio = freed.pop()) radio.wasJustBusy = false;
    if (starting) for (let index = 0; index < starting.length; index++) this.transmit(starting[index], now);
    this.readyMessages(now);
    this.nextTime = Math.min(this.waits.nextTime, this.onAir.nextTime);
  }

  draw(most: number): number {
    return this.traffic.draw(most);
  }

  waitUntil(radio: Transceiver, time: Ticks, options?: { notThisRound: boolean }): void {
    radio.firstRound = this.round + Number(options?.notThisRound ?? false);
    if (time === NEVER) this.waits.remove(radio);
    else this.waits.place(radio, time);
  }

  showBackoff({ node }: Transceiver, until: Ticks): void {
    this.traffic.backOff(node, until);
  }

  private endFrames(now: Ticks): void {
    const { freed } = this;
    const due = this.onAir.takeDue(now);
    for (let index = 0; index < due.length; index++) {
      const ended = due[index];
      const { hearers } = ended.footprint;
      this.senseEnd(this.radios[ended.node], now);
      for (let at = 0; at < hearers.length; at++) this.senseEnd(this.radios[hearers[at]], now);
      this.conclude(ended, now);
    }
    for (let index = 0; index < freed.length; index++)
      if (freed[index].state === "contending") this.access.turnedIdle?.(freed[index], now);
  }

  private senseEnd(radio: Transceiver, now: Ticks): void {
    if (--radio.sensed > 0) return;
    radio.idleSince = now;
    radio.wasJustBusy = true;
    this.freed.push(radio);
  }

  private conclude(ended: Transmission, now: Ticks): void {
    const { settings } = this;
    const { frame, node: sender } = ended;
    const radio = this.radios[sender];
    this.traffic.stop(frame);
    this.powerChanges.push([sender, 0]);
    if (!this.air.end(ended, frame.attempts <= settings.retryLimit)) return this.moveOn(frame);
    this.queues.abandon(frame, true);
    radio.state = "timeout";
    this.access.willRetry?.(radio, frame.attempts);
    this.waitUntil(radio, after(now, toTicks(settings.ackTimeout)));
  }

  private moveOn(frame: Frame): void {
    this.queues.finish(frame);
    this.radios[frame.sender].state = "idle";
    this.stirred.push(frame.sender);
  }

  private readyMessages(now: Ticks): void {
    const { stirred, radios } = this;
    if (stirred.length === 0) return;
    this.stirred = [];
    for (let index = 0; index < stirred.length; index++)
      if (radios[stirred[index]].state === "idle") this.ready(radios[stirred[index]], now);
  }

  private ready(radio: Transceiver, now: Ticks): void {
    const frame = this.queues.head(radio.node);
    if (!frame) return;
    radio.state = "contending";
    this.access.messageReady(radio, now, frame.attempts);
  }

  /** Returns the frames that are to start. */
  private endWaits(now: Ticks): Frame[] {
    const starting: Frame[] = [];
    const { waits } = this;
    let due = waits.takeDue(now);
    if (due.some(hasTimedOut)) {
      // A retry may start in this very round.
      for (const radio of due) {
        if (hasTimedOut(radio)) this.ready(radio, now);
        else waits.place(radio, now);
      }
      due = waits.takeDue(now);
    }
    for (let index = 0; index < due.length; index++) {
      const radio = due[index];
      const frame = this.queues.head(radio.node);
      if (radio.firstRound > this.round) waits.place(radio, now);
      else if (frame) this.obey(this.access.waitEnds(radio, now), frame, starting);
    }
    return starting;
  }

  private obey(decision: ReturnType<MediumAccess["waitEnds"]>, frame: Frame, starting: Frame[]): void {
    if (decision === "send") {
      this.radios[frame.sender].state = "sending";
      starting.push(frame);
    } else if (decision === "give up") {
      this.queues.begin(frame);
      this.traffic.drop(frame, { fate: "channel busy" });
      this.moveOn(frame);
    }
  }

  private transmit(frame: Frame, now: Ticks): void {
    const own = this.radios[frame.sender];
    const { watts } = own;
    this.begin(frame);
    const begun = this.air.start(frame, watts, now, after(now, durationOf(this.settings, frame)));
    this.onAir.place(begun, begun.end);
    this.powerChanges.push([frame.sender, watts]);
    own.sensed++;
    const { hearers } = begun.footprint;
    for (let index = 0; index < hearers.length; index++) {
      const radio = this.radios[hearers[index]];
      if (radio.sensed++ === 0 && radio.state === "contending") this.access.turnedBusy?.(radio, now);
    }
  }
}
