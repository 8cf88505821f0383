import type { Netlist, Network, Part } from "../../compile/netlist";
import { networkOf, stationsOf } from "../../compile/networks";
import type { Outline } from "../../compile/outline";
import { isSamePath } from "../../model/paths";
import { counted } from "../../text/wording";

export interface Chip {
  text: string;
  isMissing: boolean;
}

/** The networks as one diagram shows them, by the ids of its blocks. A subsystem stands for all that is in it. */
export interface Memberships {
  chips: Map<string, Chip[]>;
  /** Between a member and its network, where both are on show. */
  links: { member: string; network: string }[];
  /** The blocks that are networks. */
  networks: Map<string, Network>;
}

export function membershipsIn(netlist: Netlist | undefined, { path }: Outline): Memberships {
  const found: Memberships = { chips: new Map(), links: [], networks: new Map() };
  const idOf = (part: Part) =>
    isSamePath(part.path.slice(0, path.length), path) ? part.address.at(path.length) : undefined;
  /** A network that is missing stands by its number. */
  const nodesOf = new Map<string, Map<Network | number, Set<number>>>();
  for (const { part, network: number, node } of netlist?.parts.flatMap(stationsOf) ?? []) {
    const id = idOf(part);
    const network = networkOf(part, number) ?? number;
    const isInternal = typeof network !== "number" && network.part.params.private === true && idOf(network.part) === id;
    if (id === undefined || isInternal) continue;
    const joined = nodesOf.get(id) ?? new Map<Network | number, Set<number>>();
    nodesOf.set(id, joined.set(network, (joined.get(network) ?? new Set<number>()).add(node)));
  }
  for (const [member, joined] of nodesOf) {
    const chips = [...joined].map(([named, nodes]) => {
      const [part, number] = typeof named === "number" ? [undefined, named] : [named.part, named.number];
      const [network, label] = [
        part && idOf(part),
        nodes.size === 1 ? String([...nodes][0]) : counted(nodes.size, "node"),
      ];
      if (network !== undefined && network !== member) found.links.push({ member, network });
      return { text: `${part?.path.at(-1) ?? `#${number}`} · ${label}`, isMissing: !part };
    });
    found.chips.set(member, chips);
  }
  for (const network of netlist?.networks ?? []) {
    const id = idOf(network.part);
    if (id !== undefined && network.part.path.length === path.length + 1) found.networks.set(id, network);
  }
  return found;
}
