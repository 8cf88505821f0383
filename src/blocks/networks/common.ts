import { LIMITS } from "../../model/limits";
import { Placement } from "../../sim/network/placement";
import { attachGauge, MOTION_GAP } from "../../sim/ports/scope";
import { formatNumber } from "../../text/quantities";
import { counted } from "../../text/wording";
import type { Complaint, InputPort, InputWidths, Members, Ports, Site } from "../define";
import { count, finite, flag, number, optional, rows } from "../params";
import { requireWidth } from "../ports";
import { MOST_NUMBER } from "./memberships";

// What the blocks `network`, `wireless` and `ultrasound` have in common.

export const NUMBER = count({
  label: "Number",
  help: "By which blocks join it. No two networks of any kind share one.",
  default: 1,
  min: 1,
  max: MOST_NUMBER,
});

export const PRIVATE = flag({
  label: "Private",
  help: "Only the blocks in its own subsystem can join it, so every copy of that has its own network under the same number.",
});

export const nodeCount = (fallback: number) =>
  count({
    label: "Nodes",
    help: "They are numbered from 1. One may be left empty.",
    default: fallback,
    suggested: 2,
    min: 1,
    max: LIMITS.nodes,
  });

export const bitCount = (label: string, help: string, fallback: number, min: number) =>
  count({ label, help, unit: "bits", default: fallback, min, max: MOST_NUMBER });

export const OVERHEAD = finite({
  label: "Overhead",
  unit: "bits",
  help: "Headers and gaps, which are added to every message before padding.",
  default: 0,
  min: 0,
});

export const lossProbability = (help: string) =>
  number({ label: "Loss probability", help, default: 0, min: 0, max: 1 });

export const POSITIONS = optional(
  rows({
    label: "Positions",
    unit: "m",
    help: "A pair [x, y] for each node. Empty: all at the origin. The inputs and position blocks replace them.",
    wanted: "pairs [x, y], such as [[0, 0], [20, 0]]",
    fits: (row) => row.length === 2,
  }),
);

export const POSITION_INPUTS: readonly InputPort[] = [
  { name: "x", kind: "signal" },
  { name: "y", kind: "signal" },
];

interface Placed {
  nodes: number;
  positions: number[][] | undefined;
}

export function checkPositions({ nodes, positions = [] }: Placed): Complaint | undefined {
  if (positions.length === 0 || positions.length === nodes) return undefined;
  const value = Array.from({ length: nodes }, (_, index) => positions.at(index) ?? [0, 0]);
  return {
    param: "positions",
    cause: `"positions" has ${counted(positions.length, "pair")}, but the network has ${counted(nodes, "node")}.`,
    cure: "Give one pair for each node.",
    fix: positions.length < nodes ? { label: "Put the rest at the origin", value } : undefined,
  };
}

/** A scalar goes with every node. */
export function checkPositionWidths({ nodes }: Placed, inputs: InputWidths, ports: Ports): Complaint | undefined {
  return requireWidth(
    nodes,
    inputs.map((width) => (width === 1 ? nodes : width)),
    ports,
  );
}

export function placementOf({ nodes, positions = [] }: Placed, site: Site, { placed }: Members): Placement {
  const [readX, readY] = POSITION_INPUTS.map((_, port) =>
    site.isWired(port) ? site.readVector(port, nodes) : undefined,
  );
  return new Placement({ nodes, positions, readX, readY, placed });
}

/** For the World view. */
export function recordPlaces({ nodes }: Placed, site: Site): void {
  if (site.isWired(0) || site.isWired(1)) attachGauge(site.context, site.identity.path, site.probe(nodes), MOTION_GAP);
}

export function rateText(rate: number): string {
  const power = Math.max(0, Math.min(3, Math.floor(Math.log10(rate) / 3)));
  return `${formatNumber(rate / Math.pow(1000, power), 4)} ${["", "k", "M", "G"][power]}bit/s`;
}

export function sizeText({ number, nodes }: { number: number; nodes: number }): string {
  return `#${number} · ${counted(nodes, "node")}`;
}
