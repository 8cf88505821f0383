import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { hashToState } from "../../text/hash";
import type { Identity } from "./model";

/** Each call draws a number uniformly from [0, 1). */
export type RandomStream = () => number;

/** From the standard normal distribution, after Box and Muller. */
export function drawNormal(stream: RandomStream): number {
  return Math.sqrt(-2 * Math.log(1 - stream())) * Math.cos(2 * Math.PI * stream());
}

/** A run's random numbers. Each stream depends on the seed and its own name alone, so blocks never disturb each other. */
export class RandomStreams {
  private readonly ofBlocks = new Map<Identity["path"], RandomStream>();
  private readonly ofModules = new Map<string, RandomStream>();

  constructor(private readonly seed: number) {}

  ofBlock({ path }: Identity): RandomStream {
    let stream = this.ofBlocks.get(path);
    if (!stream) this.ofBlocks.set(path, (stream = this.create("block", path)));
    return stream;
  }

  /** For a module's top-level code, which belongs to no one block. */
  ofModule(file: string): RandomStream {
    let stream = this.ofModules.get(file);
    if (!stream) this.ofModules.set(file, (stream = this.create("module", [file])));
    return stream;
  }

  private create(kind: string, name: readonly string[]): RandomStream {
    const generator = xoroshiro128plusFromState(hashToState(JSON.stringify([this.seed, kind, name])));
    return () => uniformFloat64(generator);
  }
}
