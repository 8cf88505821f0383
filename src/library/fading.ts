import type { PathLoss } from "../sim/network/api";
import { random } from "./random";

export interface FadingOptions {
  /** Of the mean level, which is the watts sent over (distance + 1) to this power. 3.5 unless given. */
  exponent?: number;
  /** A further loss in dB, at any distance. 0 unless given. */
  referenceLoss?: number;
  /** For this many seconds a pair of nodes keeps its draw, in both directions. With 0, every frame has a new one. */
  coherenceTime?: number;
}

/** A path-loss function with Rayleigh fading: the level is exponentially distributed around that of the distance. */
export function rayleighFading({ exponent = 3.5, referenceLoss = 0, coherenceTime = 0 }: FadingOptions = {}): PathLoss {
  if (!(exponent > 0 && coherenceTime >= 0 && Number.isFinite(referenceLoss))) {
    throw new RangeError(
      "rayleighFading needs an exponent above 0, a finite referenceLoss and a coherenceTime of 0 or more.",
    );
  }
  const share = Math.pow(10, -referenceLoss / 10);
  const links = new Map<string, { gain: number; until: number }>();

  function gainOf(a: number, b: number, time: number): number {
    if (coherenceTime === 0) return random.exponential();
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    let link = links.get(key);
    if (!link || time >= link.until)
      links.set(key, (link = { gain: random.exponential(), until: time + coherenceTime }));
    return link.gain;
  }

  return (watts, sender, x1, y1, receiver, x2, y2, time) =>
    (watts * share * gainOf(sender, receiver, time)) / Math.pow(Math.hypot(x2 - x1, y2 - y1) + 1, exponent);
}
