import type { Ticks } from "../../devs/time";
import type { Traffic } from "../traffic";
import { MOST_KEPT_PAIRS, type Propagation } from "./levels";

/** What the other nodes get of one frame. */
export class Footprint {
  /** What it was sent with. */
  watts = NaN;
  /** In watts, by node. 0 at the sender. */
  readonly levels: Float64Array;
  /** The nodes that it is strong enough for, in ascending order. */
  hearers: number[] = [];
  /** The highest of the other nodes, or 0. */
  lastUnreached = 0;
  /** The levels that random loss has taken away. */
  erased: Map<number, number> | undefined = undefined;
  /** The number of a broadcast with these very levels, which the record holds for every node. */
  listedWith: number | undefined = undefined;

  constructor(nodes: number) {
    this.levels = new Float64Array(nodes + 1);
  }
}

/** Works out footprints. Where nothing but its power can change a sender's, that is kept, so a frame costs nothing for the far nodes. */
export class Footprints {
  /** By sender, which has only one frame on the air at a time. */
  private readonly kept: Map<number, Footprint> | undefined;
  private readonly spare: Footprint[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly propagation: Propagation,
    readonly thresholdWatts: number,
  ) {
    const { nodes, lossProbability } = traffic;
    this.kept =
      propagation.isSteady && lossProbability === 0 && nodes * nodes <= MOST_KEPT_PAIRS ? new Map() : undefined;
  }

  /** For a frame that starts now. It holds until it is released. */
  take(sender: number, watts: number, now: Ticks): Footprint {
    const last = this.kept?.get(sender);
    if (last?.watts === watts) return last;
    const footprint = last ?? this.spare.pop() ?? new Footprint(this.traffic.nodes);
    this.kept?.set(sender, footprint);
    this.survey(footprint, sender, watts, now);
    return footprint;
  }

  release(footprint: Footprint): void {
    if (!this.kept) this.spare.push(footprint);
  }

  private survey(footprint: Footprint, sender: number, watts: number, now: Ticks): void {
    const { traffic, thresholdWatts } = this;
    const { levels } = footprint;
    const mayLose = traffic.lossProbability > 0;
    this.propagation.fill(sender, watts, now, levels);
    levels[sender] = 0;
    footprint.watts = watts;
    footprint.hearers = [];
    footprint.lastUnreached = 0;
    footprint.erased = footprint.listedWith = undefined;
    for (let node = 1; node <= traffic.nodes; node++) {
      if (node === sender) continue;
      if (mayLose && traffic.drawLoss()) {
        (footprint.erased ??= new Map()).set(node, levels[node]);
        levels[node] = 0;
      } else if (levels[node] >= thresholdWatts) footprint.hearers.push(node);
      else footprint.lastUnreached = node;
    }
  }
}
