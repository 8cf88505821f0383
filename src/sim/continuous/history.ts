import { NEVER, type Ticks } from "../devs/time";
import { countWhile } from "../ports/search";
import type { Reader } from "../ports/signal";
import type { Tolerances } from "./equations";

/** Chebyshev's points on [0, 1]. Six reproduce a solver's dense output exactly. */
const NODES = [0, 0.0955, 0.3455, 0.6545, 0.9045, 1];
const CHECKS = [0.21, 0.5];
const MOST_HALVINGS = 12;

/** A polynomial through some samples of a signal, in Newton's form. It stays level beyond them. */
class Piece {
  private readonly nodes: Ticks[];
  private readonly differences: number[];

  constructor(
    readonly from: Ticks,
    private readonly to: Ticks,
    read: Reader,
  ) {
    const nodes = (this.nodes = [...new Set(NODES.map((share) => from + Math.round(share * (to - from))))]);
    const differences = (this.differences = nodes.map((time) => read(time)));
    for (let order = 1; order < nodes.length; order++) {
      for (let k = nodes.length - 1; k >= order; k--)
        differences[k] = (differences[k] - differences[k - 1]) / (nodes[k] - nodes[k - order]);
    }
  }

  at(time: Ticks): number {
    const { nodes, differences } = this;
    const within = Math.min(Math.max(time, this.from), this.to);
    let value = 0;
    for (let k = nodes.length - 1; k >= 0; k--) value = differences[k] + (within - nodes[k]) * value;
    return value;
  }
}

export function isClose(a: number, b: number, { absolute, relative }: Tolerances): boolean {
  return a === b || Math.abs(a - b) <= absolute + relative * Math.abs(a);
}

/** A signal's past from one jump to the next, as polynomials within the tolerances. */
export class History {
  private pieces: Piece[] = [];

  constructor(
    readonly start: Ticks,
    private readonly tolerances: Tolerances,
  ) {}

  /** Replaces all that it has from `from` on. */
  record(read: Reader, from: Ticks, to: Ticks, halvings = 0): void {
    const { pieces } = this;
    while (pieces.length > 0 && pieces[pieces.length - 1].from >= from) pieces.pop();
    const piece = new Piece(from, to, read);
    const fits = (share: number) => {
      const time = from + Math.round(share * (to - from));
      const value = read(time);
      return !Number.isFinite(value) || isClose(value, piece.at(time), this.tolerances);
    };
    if (halvings === MOST_HALVINGS || CHECKS.every(fits)) return void pieces.push(piece);
    const middle = from + Math.round((to - from) / 2);
    this.record(read, from, middle, halvings + 1);
    this.record(read, middle, to, halvings + 1);
  }

  at(time: Ticks): number {
    return this.pieces[this.indexAt(time)].at(time);
  }

  /** Where the piece begins that is this many after the one at `time`. */
  startAfter(time: Ticks, pieces: number): Ticks {
    return this.pieces.at(this.indexAt(time) + pieces)?.from ?? NEVER;
  }

  forgetBefore(time: Ticks): void {
    const first = this.indexAt(time);
    if (2 * first > this.pieces.length) this.pieces = this.pieces.slice(first);
  }

  private indexAt(time: Ticks): number {
    return Math.max(0, countWhile(this.pieces, ({ from }) => from <= time) - 1);
  }
}
