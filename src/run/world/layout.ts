import type { Anchor } from "../../compile/moving";
import type { Netlist, Network, Part } from "../../compile/netlist";
import { isSamePath } from "../../model/paths";
import { reachOf } from "../../sim/network/wireless/levels";

export interface Point {
  x: number;
  y: number;
}

export interface Pose extends Point {
  heading: number;
}

/** A node, a robot or an obstacle. A mote that is on two networks is one thing. */
export interface Thing {
  key: string;
  kind: "node" | "robot" | "obstacle";
  name: string;
  /** Its number on the first network that it is on. */
  number: number | undefined;
  start: Pose;
  /** False if signals place it, so that only a run can tell where it is. */
  hasStart: boolean;
  /** In metres. A node has none. */
  radius: number;
  /** The block that gives its pose, or the network whose inputs or `positions` do. */
  placer: Part;
  /** All that a move must change. */
  anchors: Anchor[];
  /** Its blocks that are on a radio or ultrasound network. */
  blocks: Part[];
}

/** A radio or ultrasound network. */
export interface Channel {
  part: Part;
  number: number;
  kind: "wireless" | "ultrasound";
  /** In metres, at the network's own transmit power. Undefined if a path-loss file decides. */
  reach: number | undefined;
  things: Map<number, Thing>;
}

/** All that the model says about its world without being run. */
export interface Layout {
  walls: Point[][];
  things: Thing[];
  channels: Channel[];
  sensors: Part[];
}

export const keyOfPath = (path: readonly string[]) => JSON.stringify(path);

export function isWired({ inputs }: Part, port: string): boolean {
  return inputs.some(({ name, wireCount }) => name === port && wireCount > 0);
}

/** A block that places its whole subsystem goes by that subsystem's name. */
function nameOf({ path, params, level, definition }: Part): string {
  if (typeof params.block === "string") return [...level.path, params.block].join("/");
  return (definition.type === "obstacle" || level.path.length === 0 ? path : level.path).join("/");
}

function thingOf(placer: Part, kind: Thing["kind"]): Thing {
  const { x, y, heading = 0, radius = 0 } = placer.params as Record<string, number | undefined> & Point;
  return {
    key: keyOfPath(placer.path),
    kind,
    name: nameOf(placer),
    number: undefined,
    start: { x, y, heading },
    hasStart: true,
    radius,
    placer,
    anchors: [{ block: placer }],
    blocks: [],
  };
}

function nodeOf(network: Part, node: number, block: Part): Thing {
  const [x, y] = (network.params.positions as number[][] | undefined)?.at(node - 1) ?? [0, 0];
  return {
    key: keyOfPath([...network.path, String(node)]),
    kind: "node",
    name: block.path.join("/"),
    number: node,
    start: { x, y, heading: 0 },
    hasStart: !isWired(network, "x") && !isWired(network, "y"),
    radius: 0,
    placer: network,
    anchors: [],
    blocks: [],
  };
}

function channelReach({ kind, part: { params } }: Network): number | undefined {
  if (kind === "ultrasound") return params.reach as number;
  if (params.pathLoss !== undefined) return undefined;
  return Math.max(0, reachOf(params as unknown as Parameters<typeof reachOf>[0]));
}

/** The thing that is one node of a network, which is added to `things` if it is new. */
function seat({ part, positions }: Network, node: number, blocks: Part[], things: Map<string, Thing>): Thing {
  const placer = positions.get(node);
  const fresh = placer ? thingOf(placer, "node") : nodeOf(part, node, blocks[0]);
  // A block that two networks put in the same place is one thing.
  const key = placer ? fresh.key : JSON.stringify([blocks[0].path, fresh.start, fresh.hasStart]);
  const thing = things.get(key) ?? fresh;
  things.set(key, thing);
  if (placer?.level.path.length === 0 && thing.kind === "node") thing.name = blocks[0].path.join("/");
  if (!placer && thing.hasStart) thing.anchors.push({ block: part, node });
  thing.number ??= node;
  thing.blocks = [...new Set([...thing.blocks, ...blocks])];
  return thing;
}

export function layoutOf({ parts, networks }: Netlist): Layout {
  const ofType = (type: string) => parts.filter(({ definition, isSound }) => isSound && definition.type === type);
  const solids = [
    ...ofType("obstacle").map((part) => thingOf(part, "obstacle")),
    ...ofType("body").map((part) => thingOf(part, "robot")),
  ];
  const things = new Map(solids.map((thing) => [thing.key, thing]));
  const channels = (["wireless", "ultrasound"] as const).flatMap((kind) =>
    networks
      .filter((network) => network.kind === kind && network.part.isSound)
      .map((network) => {
        const seats = [...network.stations]
          .filter(([node]) => node <= network.nodes)
          .sort(([a], [b]) => a - b)
          .map(([node, stations]): [number, Thing] => {
            const blocks = stations.map(({ part }) => part);
            return [node, seat(network, node, blocks, things)];
          });
        return {
          part: network.part,
          number: network.number,
          kind,
          reach: channelReach(network),
          things: new Map(seats),
        };
      }),
  );
  const walls = ofType("wall").map(({ params }) => (params.points as number[][]).map(([x, y]) => ({ x, y })));
  return { walls, things: [...things.values()], channels, sensors: ofType("rangeSensor") };
}

/** Whether it has a world, of which some may be missing until a run has evaluated its MATLAB values. */
export function awaitsRun({ parts }: Netlist): boolean {
  const isOfWorld = ({ definition }: Part) =>
    ["wireless", "ultrasound", "body", "obstacle", "wall"].includes(definition.type);
  return parts.some(isOfWorld) && parts.some(({ unknown }) => unknown.length > 0);
}

/** The node or robot that a block belongs to: as one of its blocks, or by standing in its subsystem. */
export function ownerOf({ things }: Layout, path: readonly string[]): Thing | undefined {
  const holds = ({ kind, placer: { level } }: Thing) =>
    kind === "robot" && isSamePath(level.path, path.slice(0, level.path.length));
  return things.find(({ blocks }) => blocks.some((block) => isSamePath(block.path, path))) ?? things.findLast(holds);
}
