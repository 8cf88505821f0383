import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { Identity } from "./model";

/** Each call draws a number uniformly from [0, 1). */
export type RandomStream = () => number;

/** From the standard normal distribution, after Box and Muller. */
export function drawNormal(stream: RandomStream): number {
  return Math.sqrt(-2 * Math.log(1 - stream())) * Math.cos(2 * Math.PI * stream());
}

/** MurmurHash3's finaliser: every bit of the word affects every bit of the result. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** 128 bits, because among 100,000 blocks two 32-bit seeds would probably be equal. */
function hashToState(text: string): number[] {
  const state = [0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98];
  for (let index = 0; index < text.length + 2 * state.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : index;
    state[index & 3] = scramble((state[index & 3] ^ code) + state[(index + 3) & 3]);
  }
  return state;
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
