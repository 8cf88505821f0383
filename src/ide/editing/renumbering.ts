import { expand } from "../../compile/expand";
import { Findings } from "../../compile/findings";
import type { Netlist, Network, Part, Station } from "../../compile/netlist";
import { freeNodeOf, joinNetworks, networkOf, stationsOf } from "../../compile/networks";
import { outlineAt } from "../../compile/outline";
import type { ModelDocument } from "../../model/document";
import { idsOf } from "../../model/edits";
import { isSamePath } from "../../model/paths";
import type { Fix } from "../../model/problem";
import { fixed } from "../document/fixes";
import type { Fragment } from "./fragment";

type Change = Fix["changes"][number];

/** Cures the clashes that a fragment brings to a model, by changing only the fragment. */
class Renumbering {
  private readonly netlist: Netlist;
  private readonly pasted: Set<Part>;

  constructor(
    public fragment: Fragment,
    together: ModelDocument,
    private readonly path: readonly string[],
  ) {
    const [findings, ids] = [new Findings(), idsOf(fragment)];
    this.netlist = expand(together, findings);
    joinNetworks(this.netlist, findings);
    const isInside = (part: Part) => isSamePath(part.path.slice(0, path.length), path);
    this.pasted = new Set(this.netlist.parts.filter((part) => isInside(part) && ids.has(part.address[path.length])));
  }

  run(): void {
    const { parts, top } = this.netlist;
    const stations = [...this.pasted].flatMap(stationsOf);
    const declaring = parts.filter(({ definition, isSound }) => definition.network && isSound);
    const taken = new Set(declaring.map(({ params }) => params.number));
    // Two blocks that clash stand for the same network, which is that of the first.
    const networkFor = ({ params, level }: Part) => (params.private ? level : top).networks?.get(Number(params.number));
    const present = new Set(declaring.filter((part) => !this.pasted.has(part)).map(networkFor));
    for (const part of declaring.filter((candidate) => this.pasted.has(candidate))) {
      const network = networkFor(part);
      if (!present.delete(network)) continue;
      let number = 1;
      // A member of a missing network must not be adopted.
      while (taken.has(number) || stations.some((station) => station.network === number)) number++;
      taken.add(number);
      const members = stations.filter((station) => networkOf(station.part, station.network) === network);
      this.apply([
        { address: this.addressOf(part), param: "number", at: [], value: number },
        ...members.map((station) => this.changeOf(station, "network", number)),
      ]);
    }
    for (const network of present) if (network) this.reseat(network);
  }

  /** Blocks that were pasted onto one node move together. */
  private reseat(network: Network): void {
    const isRival = (a: Station, b: Station) => (a.role === "send") === (b.role === "send");
    for (const seated of [...network.stations.values()]) {
      const comers = seated.filter(({ part }) => this.pasted.has(part));
      const clashes = seated.some((old) => !comers.includes(old) && comers.some((comer) => isRival(old, comer)));
      const node = freeNodeOf(network);
      if (!clashes || node > network.nodes) continue;
      if (this.apply(comers.map((station) => this.changeOf(station, "node", node)))) network.stations.set(node, comers);
    }
  }

  private addressOf({ address }: Part): string[] {
    return address.slice(this.path.length);
  }

  private changeOf({ part, fields }: Station, field: "network" | "node", value: number): Change {
    const [address, { param, at }] = [this.addressOf(part), fields[field]];
    const { blocks } = outlineAt(this.fragment, address.slice(0, -1));
    const written = blocks.find(({ block }) => block.id === address.at(-1))?.block.params?.[param];
    // A kernel's only pair may be written without a list around it.
    const isBarePair = Array.isArray(written) && written.some((item) => typeof item === "number");
    return { address, param, at: isBarePair ? at.slice(1) : at, value };
  }

  /** All or none: an expression is not overwritten, and a definition has other uses. */
  private apply(changes: Change[]): boolean {
    const changed = fixed(this.fragment, { changes });
    if (changed) this.fragment = changed;
    return changed !== undefined;
  }
}

/** The fragment with free network and node numbers. `together` is the model with it pasted as it is, at `path`. */
export function renumbered(fragment: Fragment, together: ModelDocument, path: readonly string[]): Fragment {
  const renumbering = new Renumbering(fragment, together, path);
  renumbering.run();
  return renumbering.fragment;
}
