import { after, NEVER, type Seconds, type Ticks, toTicks } from "../../devs/time";
import { BROADCAST } from "../../ports/messages";
import type { Frame } from "../frame";
import { durationOf, type Framing } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode, Timers } from "../timers";
import type { Traffic } from "../traffic";
import { type MediumAccess, Transceiver, type Waits } from "./access";
import { Air } from "./air";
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

/** One radio channel: its nodes' queues, acknowledgements and retries. The medium access decides when they send. */
export class Radio extends QueuedMedium implements Waits {
  readonly keepsOrder = true;
  readonly drawsLosses = true;
  private readonly radios: Transceiver[];
  private readonly air: Air;
  private readonly access: MediumAccess;
  private readonly waits = new Timers<Transceiver>();
  private readonly onAir = new Timers<Transmission>();
  /** The nodes at which a new message may be ready. */
  private readonly stirred = new Set<number>();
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
    this.air = new Air(traffic, propagation, toWatts(settings.receiverThreshold), settings.errorCodingThreshold);
    this.access = createAccess(this);
  }

  override enqueue(frame: Frame): void {
    super.enqueue(frame);
    this.stirred.add(frame.sender);
  }

  override discard(node: number): void {
    super.discard(node);
    const radio = this.radios[node];
    if (radio.state === "sending") return;
    this.waits.remove(radio);
    Object.assign(radio, { state: "idle", backoff: 0 });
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
    this.round++;
    const freed = this.endFrames(now);
    for (const radio of freed) if (radio.state === "contending") this.access.turnedIdle?.(radio, now);
    this.readyMessages(now);
    // All are chosen before any starts, since frames of one round do not sense one another.
    const starting = this.endWaits(now);
    for (const radio of freed) radio.wasJustBusy = false;
    for (const frame of starting) this.transmit(frame, now);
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

  /** Returns the radios at which the medium has turned idle. */
  private endFrames(now: Ticks): Transceiver[] {
    const freed: Transceiver[] = [];
    for (const ended of this.onAir.takeDue(now)) {
      for (const node of ended.sensedAt) {
        const radio = this.radios[node];
        if (--radio.sensed > 0) continue;
        radio.idleSince = now;
        radio.wasJustBusy = true;
        freed.push(radio);
      }
      this.conclude(ended, now);
    }
    return freed;
  }

  private conclude(ended: Transmission, now: Ticks): void {
    const { traffic, settings } = this;
    const { frame, node: sender } = ended;
    const radio = this.radios[sender];
    const mayRetry = frame.receiver !== BROADCAST && frame.attempts <= settings.retryLimit;
    let willRetry = false;
    traffic.stop(frame);
    this.air.end(ended, (node, result) => {
      if (typeof result === "number") return traffic.arrive(frame, node, result);
      traffic.fail(frame, node, result, !mayRetry);
      willRetry = mayRetry;
    });
    this.powerChanges.push([sender, 0]);
    if (!willRetry) return this.moveOn(frame);
    this.queues.abandon(frame, true);
    radio.state = "timeout";
    this.access.willRetry?.(radio, frame.attempts);
    this.waitUntil(radio, after(now, toTicks(settings.ackTimeout)));
  }

  private moveOn(frame: Frame): void {
    this.queues.finish(frame);
    this.radios[frame.sender].state = "idle";
    this.stirred.add(frame.sender);
  }

  private readyMessages(now: Ticks): void {
    if (this.stirred.size === 0) return;
    for (const node of this.stirred) if (this.radios[node].state === "idle") this.ready(this.radios[node], now);
    this.stirred.clear();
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
    if (this.waits.nextTime > now) return starting;
    for (const radio of this.waits.takeDue(now)) {
      if (radio.state === "timeout") this.ready(radio, now);
      else this.waits.place(radio, now);
    }
    for (const radio of this.waits.takeDue(now)) {
      const frame = this.queues.head(radio.node);
      if (radio.firstRound > this.round) this.waits.place(radio, now);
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
    const { watts } = this.radios[frame.sender];
    this.begin(frame);
    const begun = this.air.start(frame, watts, now, after(now, durationOf(this.settings, frame)));
    this.onAir.place(begun, begun.end);
    this.powerChanges.push([frame.sender, watts]);
    for (const node of begun.sensedAt) {
      const radio = this.radios[node];
      if (radio.sensed++ === 0 && radio.state === "contending") this.access.turnedBusy?.(radio, now);
    }
  }
}
