import type { Netlist, Network, Part } from "../../compile/netlist";
import { freeNodeOf } from "../../compile/networks";
import { type Outline, outlineAt } from "../../compile/outline";
import type { Json } from "../../model/document";
import { changeParam, type Edit, inSequence, setParam } from "../../model/edits";
import { isSamePath } from "../../model/paths";
import { useAnalysis } from "./analysis";
import { fixed } from "./fixes";
import { applyEdit, useDocument } from "./store";

/** The networks that the blocks of a diagram can join. */
export function networksIn(netlist: Netlist | undefined, { path }: Outline): Network[] {
  const isAround = ({ level }: Part) => isSamePath(level.path, path.slice(0, level.path.length));
  return netlist?.networks.filter(({ part }) => !part.params.private || isAround(part)) ?? [];
}

export function useNetworks(): Network[] {
  return networksIn(
    useAnalysis(({ netlist }) => netlist),
    useDocument(({ outline }) => outline),
  );
}

export function nameOf({ part }: Pick<Network, "part">): string {
  return part.path.join("/");
}

/** A kernel can be on several networks of any kind. Another block is on one, which carries messages. */
export function canJoin({ definition }: Pick<Part, "definition">, { kind }: Network): boolean {
  return definition.memberships !== undefined && ("networks" in definition.params || kind !== "ultrasound");
}

/** Puts the block on the network's next free node, and gives the network one more if it has none. */
export function joining(address: readonly string[], network: Network): Edit {
  const node = freeNodeOf(network);
  const seat: Edit = (model) => {
    const { ref, blocks } = outlineAt(model, address.slice(0, -1));
    const outlined = blocks.find(({ block }) => block.id === address.at(-1));
    if (!outlined) return model;
    const { id } = outlined.block;
    const pair = [network.number, node];
    const withPair = (old: Json | undefined): Json => {
      if (typeof old === "string") return [...(outlined.params.networks as number[][]), pair];
      return !Array.isArray(old) ? [pair] : old.length > 0 && !old.some(Array.isArray) ? [old, pair] : [...old, pair];
    };
    if ("networks" in outlined.params) return changeParam(ref, id, "networks", withPair)(model);
    return inSequence(setParam(ref, id, "network", network.number), setParam(ref, id, "node", node))(model);
  };
  const changes = node > network.nodes ? [{ address: network.part.address, param: "nodes", value: node }] : [];
  return inSequence(seat, (model) => fixed(model, { changes }) ?? model);
}

/** A block that is on the network stays where it is, unless it only has the default node, which another has too. */
export function join(address: readonly string[], network: Network): void {
  const isIt = ({ part }: { part: Part }) => isSamePath(part.address, address);
  const seated = [...network.stations.values()].find((stations) => stations.some(isIt));
  const sharesNode = seated !== undefined && seated.length > 1 && seated.find(isIt)?.role !== "kernel";
  if (!seated || sharesNode) applyEdit(joining(address, network));
}
