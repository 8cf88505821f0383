import type { Fix } from "../model/problem";
import { isSamePath } from "../model/paths";
import { counted } from "../text/wording";
import type { Findings } from "./findings";
import { knows, type Level, type Netlist, type Network, type Part, type Station } from "./netlist";

const nameOf = ({ path }: Part) => path.join("/");

/** The lowest node with no block on it, which is one beyond the last if all are taken. */
export function freeNodeOf({ stations }: Network): number {
  let node = 1;
  while (stations.has(node)) node++;
  return node;
}

export function freeNumberOf({ networks }: Netlist): number {
  const taken = new Set(networks.map(({ number }) => number));
  let number = 1;
  while (taken.has(number)) number++;
  return number;
}

/** The network that a block means by a number: the nearest private one around it, or else the model's. */
export function networkOf({ level: own }: Part, number: number): Network | undefined {
  for (let level: Level | undefined = own; level; level = level.parent) {
    const network = level.networks?.get(number);
    if (network) return network;
  }
  return undefined;
}

export function stationsOf(part: Part): Station[] {
  const isKnown = knows(part, "networks", "network", "node");
  return (isKnown ? (part.definition.memberships?.(part.params) ?? []) : []).map((membership, link) => ({
    ...membership,
    part,
    link,
  }));
}

function growthTo(node: number, { part, nodes }: Network): Fix["changes"] {
  return node > nodes ? [{ address: part.address, param: "nodes", value: node }] : [];
}

function moveTo(network: Network, station: Station): Fix {
  const { part, fields } = station;
  const [node, isElsewhere] = [freeNodeOf(network), network.number !== station.network];
  return {
    label: `Make ${part.path.at(-1)} node ${node}${isElsewhere ? ` on network ${network.number}` : ""}`,
    changes: [
      ...(isElsewhere ? [{ address: part.address, ...fields.network, value: network.number }] : []),
      { address: part.address, ...fields.node, value: node },
      ...growthTo(node, network),
    ],
  };
}

class Joining {
  /** A network whose params are at fault, or a placeholder, might be the one that seems to be missing. */
  private hasUnknownNetwork = false;

  constructor(
    private readonly netlist: Netlist,
    private readonly findings: Findings,
  ) {}

  run(): void {
    const { parts } = this.netlist;
    this.hasUnknownNetwork = parts.some(({ definition, isSound }) => definition.type === "placeholder" && !isSound);
    const twins = parts.filter((part) => part.definition.network && !this.declare(part));
    const stations = parts.flatMap(stationsOf);
    // All are seated first, so that a cure names a node that is really free.
    for (const station of stations) {
      const seats = networkOf(station.part, station.network)?.stations;
      if (!seats?.get(station.node)?.push(station)) seats?.set(station.node, [station]);
    }
    for (const twin of twins) if (!this.findings.isFull) this.reportTwin(twin);
    for (const station of stations) if (!this.findings.isFull) this.check(station);
  }

  /** False if its number is taken. */
  private declare(part: Part): boolean {
    const declared = part.definition.network?.(part.params);
    this.hasUnknownNetwork ||= !part.isSound;
    if (!declared) return true;
    const numbered = this.numberedWith(part);
    if (numbered.has(declared.number)) return !part.isSound;
    const network: Network = { ...declared, part, stations: new Map(), positions: new Map() };
    numbered.set(declared.number, network);
    this.netlist.networks.push(network);
    return true;
  }

  private numberedWith({ params, level }: Part): Map<number, Network> {
    return ((params.private ? level : this.netlist.top).networks ??= new Map<number, Network>());
  }

  private reportTwin(part: Part): void {
    const first = this.numberedWith(part).get(part.params.number as number);
    if (!first?.part.isSound) return;
    const value = freeNumberOf(this.netlist);
    const areCopies = isSamePath(first.part.address, part.address);
    this.findings.complain(part, {
      param: "number",
      cause: `"${nameOf(first.part)}" and "${nameOf(part)}" are both network ${first.number}.`,
      cure: "Give each network its own number.",
      fix: { label: `Make ${part.path.at(-1)} network ${value}`, value },
      ...(areCopies && {
        param: "private",
        cure: "Make it private, so that each copy has its own.",
        fix: { label: `Make ${part.path.at(-1)} private`, value: true },
      }),
    });
  }

  private check(station: Station): void {
    const { part, node, role, fields } = station;
    const network = networkOf(part, station.network);
    if (!network) return this.hasUnknownNetwork ? undefined : this.reportMissing(station);
    if (!network.part.isSound) return;
    const subject = `network ${network.number} ("${nameOf(network.part)}")`;
    if (network.kind === "ultrasound" && role !== "kernel") {
      return this.findings.add(part, {
        param: fields.network.param,
        cause: `A ${role} block needs messages, but ${subject} is ultrasound, which has only pings.`,
        cure: "Use a kernel, or a wired or wireless network.",
      });
    }
    if (node > network.nodes) {
      return this.findings.add(part, {
        param: fields.node.param,
        cause: `It is node ${node}, but ${subject} has only ${counted(network.nodes, "node")}.`,
        cure: 'Take a lower node, or raise the network\'s "nodes".',
        fix: { label: `Give ${network.part.path.at(-1)} ${node} nodes`, changes: growthTo(node, network) },
      });
    }
    this.checkSharing(station, network);
    if (role === "send") this.checkReceiver(station, network);
  }

  /** The defaults have a `send` block address its own node. */
  private checkReceiver({ part, node }: Station, { stations }: Network): void {
    if (
      part.params.receiver !== node ||
      part.inputs.some(({ name, wireCount }) => name === "receiver" && wireCount > 0)
    )
      return;
    const takerAmong = (seated: readonly Station[] = []) => seated.find(({ role }) => role !== "send");
    const taker = takerAmong(stations.get(node)) ? undefined : takerAmong([...stations.values()].find(takerAmong));
    if (!taker) return;
    this.findings.complain(part, {
      severity: "warning",
      param: "receiver",
      cause: `It sends to its own node, ${node}, where no block takes messages.`,
      cure: "Name another receiver.",
      fix: { label: `Send to ${taker.part.path.at(-1)}`, value: taker.node },
    });
  }

  /** A `send` and a `receive` make one node. Two that take its messages cannot, and any other two are likely a slip. */
  private checkSharing(station: Station, network: Network): void {
    const { part, node, role, fields } = station;
    const seated = network.stations.get(node) ?? [];
    const [firstTaker, firstSender] = [
      seated.find((other) => other.role !== "send"),
      seated.find((other) => other.role !== "receive"),
    ];
    const isError = role !== "send" && firstTaker !== station;
    const other = isError ? firstTaker : role !== "receive" && firstSender !== station ? firstSender : undefined;
    if (!other) return;
    const areCopies = isSamePath(other.part.address, part.address);
    this.findings.add(part, {
      severity: isError ? "error" : "warning",
      param: fields.node.param,
      cause: `"${nameOf(other.part)}" and "${nameOf(part)}" are both node ${node} on network ${network.number}${isError ? "" : ", so they share one send queue"}.`,
      cure: areCopies ? 'Give each copy its own node, with an expression such as "=index".' : "Give each its own node.",
      fix: areCopies ? undefined : moveTo(network, station),
    });
  }

  private reportMissing(station: Station): void {
    const { part, network, role, fields } = station;
    const joined = new Set(stationsOf(part).map((own) => own.network));
    const others = this.netlist.networks.filter(
      (other) =>
        networkOf(part, other.number) === other &&
        !joined.has(other.number) &&
        (role === "kernel" || other.kind !== "ultrasound"),
    );
    const choices = others.slice(0, 5).map(({ number, part }) => `${number} ("${nameOf(part)}")`);
    this.findings.add(part, {
      param: fields.network.param,
      cause: `There is no network ${network}.`,
      cure: `Add a network block with that number${choices.length > 0 ? `, or join network ${choices.join(" or ")}` : ""}.`,
      fix: others.length === 1 ? moveTo(others[0], station) : undefined,
    });
  }
}

/** Finds the networks and who is on each, and checks that numbers and nodes fit together. */
export function joinNetworks(netlist: Netlist, findings: Findings): void {
  new Joining(netlist, findings).run();
}
