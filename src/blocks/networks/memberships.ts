import type { Membership } from "../define";
import { count, isWhole, rows } from "../params";

export const MOST_NUMBER = 1_000_000_000;

const pairs = rows({
  label: "Networks",
  help: "A pair [network, node] for each network that it is on.",
  default: [],
  wanted: "pairs [network, node] of whole numbers from 1, such as [[1, 2]]",
  fits: (row) => row.length === 2 && row.every(isWhole(1)),
});

/** A kernel's `networks`. */
export const NETWORK_LIST: typeof pairs = {
  ...pairs,
  kind: "networks",
  wanted: `${pairs.wanted}, with each network once`,
  read(value, names) {
    const found = pairs.read(value, names);
    return found && new Set(found.map(([network]) => network)).size === found.length ? found : undefined;
  },
};

export function kernelMemberships(networks: readonly number[][]): Membership[] {
  return networks.map(([network, node], row) => ({
    network,
    node,
    role: "kernel",
    fields: { network: { param: "networks", at: [row, 0] }, node: { param: "networks", at: [row, 1] } },
  }));
}

/** The params of a block that is on one network. */
export const STATION_PARAMS = {
  network: {
    ...count({
      label: "Network",
      help: "The number of a wired or wireless network.",
      default: 1,
      min: 1,
      max: MOST_NUMBER,
    }),
    kind: "network" as const,
  },
  node: count({ label: "Node", help: "Its node there. A send and a receive block can share one.", default: 1, min: 1 }),
};

export function stationMemberships(role: Membership["role"]) {
  return ({ network, node }: { network: number; node: number }): Membership[] => [
    { network, node, role, fields: { network: { param: "network", at: [] }, node: { param: "node", at: [] } } },
  ];
}
