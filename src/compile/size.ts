import { LIMITS } from "../model/limits";
import type { ProblemDetails } from "../model/problem";

/** Of a model or a part of it, with all copies. */
export interface Size {
  blocks: number;
  wires: number;
  ports: number;
}

export const noSize = (): Size => ({ blocks: 0, wires: 0, ports: 0 });

function excess(most: number, things: string, cure: string): ProblemDetails {
  return { cause: `With all copies the model has over ${most.toLocaleString("en")} ${things}.`, cure };
}

export function excessOf({ blocks, wires, ports }: Size): ProblemDetails | undefined {
  if (blocks > LIMITS.blocks) return excess(LIMITS.blocks, "blocks", "Make fewer copies.");
  if (ports > LIMITS.allPorts) return excess(LIMITS.allPorts, "ports", "Make fewer copies, or give them fewer ports.");
  if (wires > LIMITS.wires)
    return excess(LIMITS.wires, "wires", "Make fewer copies. A wire between two sets of copies joins each to each.");
  return undefined;
}
