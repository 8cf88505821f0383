import { SimulationError } from "../devs/error";
import type { Ticks } from "../devs/time";
import type { VectorReader } from "../ports/signal";

export interface PlacementSetup {
  nodes: number;
  /** A pair for each node, or none. */
  positions: readonly (readonly number[])[];
  /** The block's inputs, where they are wired. */
  readX: VectorReader | undefined;
  readY: VectorReader | undefined;
  /** Each reads x, y and the heading from a `position` block. */
  placed: readonly { node: number; read: VectorReader }[];
}

/** Where a network's nodes are. Node n is at index n − 1. */
export class Placement {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly headings: Float64Array;
  readonly isFixed: boolean;
  private readonly pose = new Float64Array(3);

  constructor(private readonly setup: PlacementSetup) {
    const { nodes, positions, readX, readY, placed } = setup;
    const axis = (index: number) => Float64Array.from({ length: nodes }, (_, node) => positions.at(node)?.[index] ?? 0);
    [this.x, this.y, this.headings] = [axis(0), axis(1), new Float64Array(nodes)];
    this.isFixed = !readX && !readY && placed.length === 0;
  }

  update(now: Ticks): void {
    if (this.isFixed) return;
    const { x, y, headings, pose } = this;
    this.setup.readX?.(now, x);
    this.setup.readY?.(now, y);
    for (const { node, read } of this.setup.placed) {
      read(now, pose);
      x[node - 1] = pose[0];
      y[node - 1] = pose[1];
      headings[node - 1] = pose[2];
    }
    const lost = x.findIndex((across, index) => !Number.isFinite(across + y[index]));
    if (lost < 0) return;
    throw new SimulationError({
      cause: `Node ${lost + 1} is at (${x[lost]}, ${y[lost]}), which is no place.`,
      cure: "Look at the signals that give its position.",
    });
  }

  distance(from: number, to: number): number {
    const across = this.x[from - 1] - this.x[to - 1];
    const along = this.y[from - 1] - this.y[to - 1];
    return Math.sqrt(across * across + along * along);
  }
}
