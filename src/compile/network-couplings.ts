import type { Members } from "../blocks/define";
import type { Term } from "../blocks/terms";
import type { AtomicModel } from "../sim/devs/model";
import { NetworkModel } from "../sim/network/network";
import type { NetworkLink } from "../sim/ports/messages";
import type { VectorReader } from "../sim/ports/signal";
import type { AtomicPort, HiddenCouplings } from "./couplings";
import type { Netlist, Network, Part } from "./netlist";
import { networkOf, stationsOf } from "./networks";
import { coneOf, termsOf } from "./signals";

/** Whether the term stays as it is for as long as its arguments do. */
const addsNoChange = (term: Term) =>
  term.kind === "constant" ? !term.tuned : term.kind === "formula" || term.kind === "link";

/** Turns network numbers into real ports and couplings. */
export class NetworkCouplings {
  /** By block. Its number will not do, since a private network can hide a public one beside it. */
  private readonly declared: Map<Part, Network>;

  constructor(
    private readonly netlist: Netlist,
    /** Not before the hierarchy stands. */
    private readonly atomicOf: (part: Part) => AtomicModel,
  ) {
    this.declared = new Map(netlist.networks.map((network) => [network.part, network]));
  }

  linksOf(part: Part): NetworkLink[] {
    return stationsOf(part).map(({ network: number, node }) => {
      const network = this.networkOf(part, number);
      let model: NetworkModel | undefined;
      return { number, node, kind: network.kind, view: () => (model ??= this.modelOf(network)) };
    });
  }

  membersOf(part: Part, read: (terms: Term[], port: () => AtomicPort) => VectorReader): Members {
    const network = this.declared.get(part) ?? this.networkOf(part, part.params.number as number);
    const port = () => ({ model: this.modelOf(network), port: this.modelOf(network).positionsPort });
    const namesOn = (node: number) => (network.stations.get(node) ?? []).map((station) => station.part.path.join("/"));
    return {
      names: Array.from({ length: network.nodes }, (_, index) => namesOn(index + 1).join(", ")),
      placed: [...network.positions].map(([node, { outputs }]) => {
        const pose = termsOf(outputs[0]);
        return { node, read: read(pose, port), isFixed: coneOf(pose).every(addsNoChange) };
      }),
    };
  }

  connect(hidden: HiddenCouplings): void {
    for (const network of this.netlist.networks) {
      const medium = this.modelOf(network);
      for (const { part, link, node, role } of [...network.stations.values()].flat()) {
        const model = this.atomicOf(part);
        if (role !== "receive")
          hidden.connect({ model, port: part.outputs.length + link }, { model: medium, port: medium.requestsPort });
        if (role !== "send")
          hidden.connect({ model: medium, port: medium.portTo(node) }, { model, port: part.inputs.length + link });
      }
    }
  }

  private networkOf(part: Part, number: number): Network {
    const network = networkOf(part, number);
    if (!network) throw new Error("A block is on a network that does not exist.");
    return network;
  }

  private modelOf({ part }: Network): NetworkModel {
    const model = this.atomicOf(part);
    if (model instanceof NetworkModel) return model;
    throw new Error("A network block has made another kind of model.");
  }
}
