import type { Ticks } from "../../devs/time";
import { BROADCAST } from "../../ports/messages";
import type { Failure, Frame } from "../frame";
import { byNode } from "../timers";
import type { Traffic } from "../traffic";
import { decodingChance } from "./decoding";
import { Ear, type Reception } from "./ear";
import { type Propagation, toDbm } from "./levels";
import { Transmission } from "./transmission";

interface Listeners {
  /** In ascending order of node. */
  receptions: Reception[];
  /** How many frames had ended when it began. Times cannot tell what overlaps a frame of no length. */
  endedBefore: number;
}

/** The channel's physics: what each node gets of each frame, and whether that is enough. */
export class Air {
  private readonly onAir = new Map<Transmission, Listeners>();
  /** Only for nodes that have lately had something to receive. */
  private readonly ears = new Map<number, Ear>();
  /** By node: when its latest frame began, and as which of all frames that ended. */
  private readonly latest: { start: Ticks; endedAs: number }[];
  private endedCount = 0;
  private readonly spareLevels: Float64Array[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly propagation: Propagation,
    private readonly thresholdWatts: number,
    private readonly toleratedErrors: number,
  ) {
    this.latest = byNode(traffic.nodes, () => ({ start: 0, endedAs: 0 }));
  }

  start(frame: Frame, watts: number, now: Ticks, end: Ticks): Transmission {
    const { traffic, ears, onAir } = this;
    const { sender, receiver } = frame;
    const levels = this.spareLevels.pop() ?? new Float64Array(traffic.nodes + 1);
    const begun = new Transmission(frame, now, end, levels);
    const receptions: Reception[] = [];
    this.propagation(sender, watts, now, levels);
    levels[sender] = 0;
    begun.sensedAt.push(sender);
    for (let node = 1; node <= traffic.nodes; node++) {
      if (node === sender) continue;
      if (traffic.drawLoss()) {
        (begun.erased ??= new Map()).set(node, levels[node]);
        levels[node] = 0;
      } else if (levels[node] >= this.thresholdWatts) {
        begun.sensedAt.push(node);
        if (receiver === BROADCAST || receiver === node) receptions.push(this.earOf(node).receive(begun));
      }
    }
    ears.forEach((ear, node) => {
      ear.hear(begun);
      // By now it has cost as much to keep as it would to make again.
      if (ear.idleFor > onAir.size + 1) ears.delete(node);
    });
    onAir.set(begun, { receptions, endedBefore: this.endedCount });
    this.latest[sender] = { start: now, endedAs: Infinity };
    return begun;
  }

  /** Takes it off the air, and tells of each addressee: with the level in dBm if it is received, or else with why not. */
  end(ended: Transmission, judged: (node: number, result: number | Failure) => void): void {
    const { frame, levels } = ended;
    const { receptions = [], endedBefore = 0 } = this.onAir.get(ended) ?? {};
    this.onAir.delete(ended);
    this.latest[frame.sender].endedAs = ++this.endedCount;
    for (const ear of this.ears.values()) ear.forget(ended);
    let next = 0;
    for (const node of this.traffic.addresseesOf(frame)) {
      if (receptions.at(next)?.node === node) judged(node, this.judge(ended, receptions[next++], endedBefore));
      else if (node === frame.sender) judged(node, { fate: "receiver sending", isToItself: true });
      else judged(node, this.explainSilence(ended.erased?.get(node) ?? levels[node]));
    }
    this.spareLevels.push(levels);
  }

  private earOf(node: number): Ear {
    let ear = this.ears.get(node);
    if (!ear) this.ears.set(node, (ear = new Ear(node, this.onAir.keys())));
    return ear;
  }

  private explainSilence(level: number): Failure {
    if (level >= this.thresholdWatts) return { fate: "random loss" };
    // In a large network most addressees end here, and the logarithm would be most of a frame's cost.
    return { fate: "too weak", measure: this.traffic.isRecorded ? toDbm(level) : undefined };
  }

  private judge({ frame, start }: Transmission, reception: Reception, endedBefore: number): number | Failure {
    const { node, level, rival, mostInterference } = reception;
    const measure = toDbm(level);
    const own = this.latest[node];
    if (own.endedAs > endedBefore) return { fate: "receiver sending", measure, isInStep: own.start === start };
    let fate: Failure["fate"] = "collision";
    if (!reception.isDestroyed) {
      const chance = decodingChance(level, mostInterference, frame.message.bits, this.toleratedErrors);
      if (chance === 1 || this.traffic.random() < chance) return measure;
      fate = "not decoded";
    }
    return { fate, measure, culprit: rival?.node, isInStep: rival?.start === start };
  }
}
