import type { Ticks } from "../../devs/time";
import { BROADCAST } from "../../ports/messages";
import type { Failure, Frame } from "../frame";
import { byNode } from "../timers";
import type { Traffic } from "../traffic";
import { decodingChance } from "./decoding";
import type { Reception } from "./ear";
import type { Footprints } from "./footprint";
import { Interference } from "./interference";
import { toDbm } from "./levels";
import { Transmission } from "./transmission";

/** The channel's physics: what each addressee gets of each frame, and whether that is enough. */
export class Air {
  private readonly interference: Interference;
  /** By node: when its latest frame began, and as which of all frames that ended. */
  private readonly latest: { start: Ticks; endedAs: number }[];
  private endedCount = 0;

  constructor(
    private readonly traffic: Traffic,
    private readonly footprints: Footprints,
    private readonly toleratedErrors: number,
  ) {
    this.interference = new Interference(traffic.nodes);
    this.latest = byNode(traffic.nodes, () => ({ start: 0, endedAs: 0 }));
  }

  start(frame: Frame, watts: number, now: Ticks, end: Ticks): Transmission {
    const begun = new Transmission(frame, now, end, this.footprints.take(frame.sender, watts, now), this.endedCount);
    const own = this.latest[frame.sender];
    own.start = now;
    own.endedAs = Infinity;
    this.interference.add(begun);
    return begun;
  }

  /** Takes it off the air, and reports what has become of it. True if it is to be sent again, as a failed unicast may. */
  end(ended: Transmission, mayRetry: boolean): boolean {
    const { frame, footprint } = ended;
    this.latest[frame.sender].endedAs = ++this.endedCount;
    const receptions = this.interference.remove(ended);
    let hasFailed = false;
    if (frame.receiver === BROADCAST) this.concludeBroadcast(ended, receptions);
    else if (footprint.hearers.includes(frame.receiver))
      hasFailed = !this.receive(ended, frame.receiver, receptions?.[0], !mayRetry);
    else {
      this.traffic.fail(frame, frame.receiver, this.explainSilence(ended, frame.receiver), !mayRetry);
      hasFailed = true;
    }
    this.footprints.release(footprint);
    return hasFailed && mayRetry;
  }

  /** In ascending order of node, since the sender is told why the last copy was lost. */
  private concludeBroadcast(ended: Transmission, receptions: readonly Reception[] | undefined): void {
    const { traffic } = this;
    const { frame, footprint } = ended;
    const { hearers, lastUnreached, erased, listedWith } = footprint;
    let next = 0;
    if (erased || (traffic.isRecorded && listedWith === undefined)) {
      footprint.listedWith = frame.number;
      for (let node = 1; node <= traffic.nodes; node++) {
        if (hearers.at(next) === node) {
          this.receive(ended, node, receptions?.[next], true);
          next++;
        } else if (node !== frame.sender) traffic.fail(frame, node, this.explainSilence(ended, node), true);
      }
      return;
    }
    // In a large network most addressees are too far, and these are settled all at once.
    for (; next < hearers.length && hearers[next] < lastUnreached; next++)
      this.receive(ended, hearers[next], receptions?.[next], true);
    if (lastUnreached > 0) traffic.failUnreached(frame, traffic.nodes - 1 - hearers.length, listedWith);
    for (; next < hearers.length; next++) this.receive(ended, hearers[next], receptions?.[next], true);
  }

  private explainSilence({ frame, footprint }: Transmission, node: number): Failure {
    if (node === frame.sender) return { fate: "receiver sending", isToItself: true };
    const level = footprint.erased?.get(node) ?? footprint.levels[node];
    if (level >= this.footprints.thresholdWatts) return { fate: "random loss" };
    // Only the record wants the level, and the logarithm is dear.
    return { fate: "too weak", measure: this.traffic.isRecorded ? toDbm(level) : undefined };
  }

  /** At an addressee that it is strong enough for. Without a reception, nothing has overlapped it. True if it arrives. */
  private receive(ended: Transmission, node: number, reception: Reception | undefined, isFinal: boolean): boolean {
    const measure = toDbm(ended.levels[node]);
    const failure = this.judge(ended, node, reception, measure);
    if (failure) this.traffic.fail(ended.frame, node, failure, isFinal);
    else this.traffic.arrive(ended.frame, node, measure);
    return !failure;
  }

  private judge(
    ended: Transmission,
    node: number,
    reception: Reception | undefined,
    measure: number,
  ): Failure | undefined {
    const { frame, start, levels } = ended;
    const own = this.latest[node];
    if (own.endedAs > ended.endedBefore) return { fate: "receiver sending", measure, isInStep: own.start === start };
    let fate: Failure["fate"] = "collision";
    if (!reception?.isDestroyed) {
      const interference = reception?.mostInterference ?? 0;
      const chance = decodingChance(levels[node], interference, frame.message.bits, this.toleratedErrors);
      if (chance === 1 || this.traffic.random() < chance) return undefined;
      fate = "not decoded";
    }
    return { fate, measure, culprit: reception?.rival?.node, isInStep: reception?.rival?.start === start };
  }
}
