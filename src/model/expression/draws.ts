import { hashToState } from "../../text/hash";
import type { Json } from "../document";
import type { Names } from "./evaluate";

/** The names and indexes that lead to one draw: a block, its param, an element of that, and so on. */
export type DrawSite = readonly (string | number)[];

/** A number from [0, 1) that depends on nothing but the arguments. So draws have no order, and can be made again. */
export function drawAt(seed: number, path: readonly string[], site: DrawSite): number {
  const [high, low] = hashToState(JSON.stringify([seed, "uniform", path, site]));
  return ((high >>> 5) * 0x4000000 + (low >>> 6)) / 0x20000000000000;
}

/** One object and no closures, since each block of a large model has several of these. */
class NamesWithin implements Names {
  constructor(
    private readonly names: Names,
    private readonly key: string | number,
  ) {}

  lookUp(name: string): Json | undefined {
    return this.names.lookUp(name);
  }

  known(): Iterable<string> {
    return this.names.known();
  }

  variable(name: string): Json | undefined {
    return this.names.variable?.(name);
  }

  get matlab(): Names["matlab"] {
    return this.names.matlab?.bind(this.names);
  }

  get draw(): Names["draw"] {
    const draw = this.names.draw?.bind(this.names);
    return draw && ((site) => draw([this.key, ...site]));
  }
}

/** The same names, for the part of a value that `key` leads to, which has draws of its own. */
export function within(names: Names, key: string | number): Names {
  return new NamesWithin(names, key);
}

/** `within`, unless the part plainly draws nothing. Most are numbers, and a large model has very many. */
export function namesForPart(names: Names, key: string | number, part: Json | undefined): Names {
  const mayDraw = typeof part === "string" ? part.includes("uniform") : typeof part === "object";
  return mayDraw ? within(names, key) : names;
}
