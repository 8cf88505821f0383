import { describeValue } from "../../../text/wording";
import { SimulationError } from "../../devs/error";
import { type Ticks, toSeconds } from "../../devs/time";
import type { UserModule } from "../../ports/context";
import type { Placement } from "../placement";

export function toWatts(dBm: number): number {
  return Math.pow(10, dBm / 10) / 1000;
}

export function toDbm(watts: number): number {
  return 10 * Math.log10(watts * 1000);
}

export interface PathSettings {
  pathLossExponent: number;
  /** In dB, at any distance. */
  referenceLoss: number;
}

/** The distance at which the level has fallen to the threshold. It is negative if it is below that everywhere. */
export function reachOf(settings: PathSettings & { transmitPower: number; receiverThreshold: number }): number {
  const { transmitPower, receiverThreshold, referenceLoss, pathLossExponent } = settings;
  return Math.pow(10, (transmitPower - referenceLoss - receiverThreshold) / (10 * pathLossExponent)) - 1;
}

/** Fills in, by node, the watts that each other node gets of a frame that starts now. */
export type Propagation = (sender: number, watts: number, now: Ticks, levels: Float64Array) => void;

/** Losses between nodes that stand still are kept, up to this many. */
const MOST_KEPT = 2 ** 22;

export function byDistance({ pathLossExponent, referenceLoss }: PathSettings, placement: Placement): Propagation {
  const nodes = placement.x.length;
  const keepsLosses = placement.isFixed && nodes * nodes <= MOST_KEPT;
  const kept = new Map<number, Float64Array>();
  const factor = Math.pow(10, referenceLoss / 10);
  // Where some nodes move, most pairs still stand as they did, and a power is dear.
  const pairs = keepsLosses || nodes * nodes > MOST_KEPT ? 0 : nodes * nodes;
  const [distances, pairLosses] = [new Float64Array(pairs).fill(NaN), new Float64Array(pairs)];

  function lossOver(distance: number, pair: number): number {
    if (pairs === 0) return factor * Math.pow(distance + 1, pathLossExponent);
    if (distances[pair] !== distance)
      pairLosses[pair] = factor * Math.pow((distances[pair] = distance) + 1, pathLossExponent);
    return pairLosses[pair];
  }

  return (sender, watts, now, levels) => {
    let losses = kept.get(sender);
    if (!losses) {
      placement.update(now);
      losses = keepsLosses ? new Float64Array(nodes + 1) : levels;
      for (let node = 1; node <= nodes; node++)
        losses[node] = lossOver(placement.distance(sender, node), (sender - 1) * nodes + node - 1);
      if (keepsLosses) kept.set(sender, losses);
    }
    for (let node = 1; node <= nodes; node++) levels[node] = watts / losses[node];
  };
}

export function byUsersFunction(module: UserModule, placement: Placement): Propagation {
  const { x, y, headings } = placement;
  return (sender, watts, now, levels) => {
    const [pathLoss, from] = [module.load("pathLoss"), sender - 1];
    placement.update(now);
    for (let to = 0; to < x.length; to++) {
      if (to === from) continue;
      const level = pathLoss(
        watts,
        sender,
        x[from],
        y[from],
        to + 1,
        x[to],
        y[to],
        toSeconds(now),
        headings[from],
        headings[to],
      );
      if (typeof level !== "number" || !(level >= 0 && level < Infinity)) {
        throw new SimulationError({
          cause: `The path-loss function returns ${describeValue(level)} from node ${sender} to node ${to + 1}.`,
          cure: "Return the watts that arrive: a finite number, 0 or more.",
        });
      }
      levels[to + 1] = level;
    }
  };
}
