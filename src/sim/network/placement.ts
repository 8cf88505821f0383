import { SimulationError } from "../devs/error";
import type { Ticks } from "../devs/time";
import type { VectorReader } from "../ports/signal";

/** A node that a `position` block or a body places. */
export interface PlacedNode {
  node: number;
  /** Gives x, y and the heading. */
  read: VectorReader;
  /** Whether that is the same all through the run. */
  isFixed: boolean;
}

export interface PlacementSetup {
  nodes: number;
  /** A pair for each node, or none. */
  positions: readonly (readonly number[])[];
  /** The block's inputs, where they are wired. */
  readX: VectorReader | undefined;
  readY: VectorReader | undefined;
  placed: readonly PlacedNode[];
}

/** Where a network's nodes are. Node n is at index n − 1. */
export class Placement {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly headings: Float64Array;
  readonly isFixed: boolean;
  private readonly pose = new Float64Array(3);
  /** The placed nodes that have to be read again after the first time. The inputs write over all. */
  private readonly changing: readonly PlacedNode[];
  private hasRead = false;

  constructor(private readonly setup: PlacementSetup) {
    const { nodes, positions, readX, readY, placed } = setup;
    const axis = (index: number) => Float64Array.from({ length: nodes }, (_, node) => positions.at(node)?.[index] ?? 0);
    [this.x, this.y, this.headings] = [axis(0), axis(1), new Float64Array(nodes)];
    this.changing = readX || readY ? placed : placed.filter(({ isFixed }) => !isFixed);
    this.isFixed = !readX && !readY && this.changing.length === 0;
  }

  update(now: Ticks): void {
    if (this.isFixed && this.hasRead) return;
    const { x, y, headings, pose } = this;
    this.setup.readX?.(now, x);
    this.setup.readY?.(now, y);
    for (const { node, read } of this.hasRead ? this.changing : this.setup.placed) {
      read(now, pose);
      x[node - 1] = pose[0];
      y[node - 1] = pose[1];
      headings[node - 1] = pose[2];
    }
    this.hasRead = true;
    for (let index = 0; index < x.length; index++) {
      if (Number.isFinite(x[index] + y[index])) continue;
      throw new SimulationError({
        cause: `Node ${index + 1} is at (${x[index]}, ${y[index]}), which is no place.`,
        cure: "Look at the signals that give its position.",
      });
    }
  }

  distance(from: number, to: number): number {
    const across = this.x[from - 1] - this.x[to - 1];
    const along = this.y[from - 1] - this.y[to - 1];
    return Math.sqrt(across * across + along * along);
  }
}
