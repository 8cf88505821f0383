import type { Ticks } from "../../devs/time";
import { BROADCAST } from "../../ports/messages";
import type { Failure, Frame } from "../frame";
import { NodeTimer } from "../timers";
import type { Traffic } from "../traffic";
import { decodingChance } from "./decoding";
import { type Propagation, toDbm } from "./levels";

/** A frame at an addressee that it is strong enough for. Only these need to follow what else is on the air. */
class Reception {
  interference = 0;
  mostInterference = 0;
  /** The strongest other frame, and the addressee's own, if any overlapped this one. */
  rival: { node: number; level: number; start: Ticks } | undefined = undefined;
  ownStart: Ticks | undefined = undefined;

  constructor(readonly node: number) {}

  meet({ node, levels, start }: Transmission): void {
    if (node === this.node) this.ownStart ??= start;
    const level = levels[this.node];
    this.mostInterference = Math.max(this.mostInterference, (this.interference += level));
    if (level > (this.rival?.level ?? 0)) this.rival = { node, level, start };
  }
}

/** A frame on the air. It is due at its end. */
export class Transmission extends NodeTimer {
  /** In ascending order of node. */
  readonly receptions: Reception[] = [];
  /** The nodes at which it makes the medium busy, its sender included. */
  readonly sensedAt: number[] = [];
  /** The levels that random loss has taken away. */
  erased: Map<number, number> | undefined = undefined;

  constructor(
    readonly frame: Frame,
    readonly start: Ticks,
    /** In watts, by node. 0 at the sender. */
    readonly levels: Float64Array,
  ) {
    super(frame.sender);
  }
}

/** The channel's physics: what each node gets of each frame, and whether that is enough. */
export class Air {
  private readonly onAir = new Set<Transmission>();
  private readonly spareLevels: Float64Array[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly propagation: Propagation,
    private readonly thresholdWatts: number,
    private readonly toleratedErrors: number,
  ) {}

  start(frame: Frame, watts: number, now: Ticks): Transmission {
    const { traffic } = this;
    const { sender, receiver } = frame;
    const levels = this.spareLevels.pop() ?? new Float64Array(traffic.nodes + 1);
    const begun = new Transmission(frame, now, levels);
    this.propagation(sender, watts, now, levels);
    levels[sender] = 0;
    begun.sensedAt.push(sender);
    for (let node = 1; node <= traffic.nodes; node++) {
      if (node === sender) continue;
      const isAudible = levels[node] >= this.thresholdWatts;
      if (traffic.drawLoss()) {
        (begun.erased ??= new Map()).set(node, levels[node]);
        levels[node] = 0;
      } else if (isAudible) {
        begun.sensedAt.push(node);
        if (receiver === BROADCAST || receiver === node) begun.receptions.push(new Reception(node));
      }
    }
    for (const other of this.onAir) {
      for (const reception of other.receptions) reception.meet(begun);
      for (const reception of begun.receptions) reception.meet(other);
    }
    this.onAir.add(begun);
    return begun;
  }

  /** Takes it off the air, and tells of each addressee: with the level in dBm if it is received, or else with why not. */
  end(ended: Transmission, judged: (node: number, result: number | Failure) => void): void {
    const { frame, levels, receptions } = ended;
    this.onAir.delete(ended);
    for (const other of this.onAir)
      for (const reception of other.receptions) reception.interference -= levels[reception.node];
    let next = 0;
    for (const node of this.traffic.addresseesOf(frame)) {
      if (receptions.at(next)?.node === node) judged(node, this.judge(ended, receptions[next++]));
      else if (node === frame.sender) judged(node, { fate: "receiver sending" });
      else judged(node, this.explainSilence(ended.erased?.get(node) ?? levels[node]));
    }
    this.spareLevels.push(levels);
  }

  private explainSilence(level: number): Failure {
    if (level >= this.thresholdWatts) return { fate: "random loss" };
    // In a large network most addressees end here, and the logarithm would be most of a frame's cost.
    return { fate: "too weak", measure: this.traffic.isRecorded ? toDbm(level) : undefined };
  }

  private judge(
    { frame, levels, start }: Transmission,
    { node, ownStart, rival, mostInterference }: Reception,
  ): number | Failure {
    const level = levels[node];
    const measure = toDbm(level);
    if (ownStart !== undefined) return { fate: "receiver sending", measure, isInStep: ownStart === start };
    const blame = { measure, culprit: rival?.node, isInStep: rival?.start === start };
    if (rival && rival.level >= level) return { fate: "collision", ...blame };
    const chance = decodingChance(level, mostInterference, frame.message.bits, this.toleratedErrors);
    return chance === 1 || this.traffic.random() < chance ? measure : { fate: "not decoded", ...blame };
  }
}
