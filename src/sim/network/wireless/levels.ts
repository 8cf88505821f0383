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

export interface Propagation {
  /** Fills in, by node, the watts that each other node gets of a frame that starts now. */
  fill(sender: number, watts: number, now: Ticks, levels: Float64Array): void;
  /** Whether those depend on the sender and its watts alone. */
  readonly isSteady: boolean;
}

/** A figure is kept for each pair of nodes only if there are no more pairs than this. */
export const MOST_KEPT_PAIRS = 2 ** 22;

export function byDistance({ pathLossExponent, referenceLoss }: PathSettings, placement: Placement): Propagation {
  const nodes = placement.x.length;
  const factor = Math.pow(10, referenceLoss / 10);
  // Even where some nodes move or change their power, most pairs stand as they did, and a power is dear.
  const pairs = nodes * nodes > MOST_KEPT_PAIRS ? 0 : (nodes * (nodes + 1)) / 2;
  const [distances, losses] = [new Float64Array(pairs).fill(NaN), new Float64Array(pairs)];

  function lossBetween(a: number, b: number): number {
    const distance = placement.distance(a, b);
    if (pairs === 0) return factor * Math.pow(distance + 1, pathLossExponent);
    const higher = Math.max(a, b);
    const pair = (higher * (higher - 1)) / 2 + Math.min(a, b) - 1;
    if (distances[pair] !== distance)
      losses[pair] = factor * Math.pow((distances[pair] = distance) + 1, pathLossExponent);
    return losses[pair];
  }

  return {
    isSteady: placement.isFixed,
    fill(sender, watts, now, levels) {
      placement.update(now);
      for (let node = 1; node <= nodes; node++) levels[node] = watts / lossBetween(sender, node);
    },
  };
}

export function byUsersFunction(module: UserModule, placement: Placement): Propagation {
  const { x, y, headings } = placement;
  const fill: Propagation["fill"] = (sender, watts, now, levels) => {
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
  return { fill, isSteady: false };
}
