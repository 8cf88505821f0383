import type { Output } from "../../compile/netlist";
import type { Problem } from "../../model/problem";
import { isSamePath } from "../../model/paths";
import { type Box, type Point, portPlace } from "../../shapes/geometry";
import type { Selection } from "../document/store";
import { addressOf } from "../shell/navigation";
import type { BlockNodeType } from "./BlockNode";
import type { Memberships } from "./membership";
import { plainRoute, type Route } from "./routing";
import { chipsBox, endsOf, type Scene, type SceneBlock, type SceneWire, sourcesOf } from "./scene";
import { sideOf } from "./sides";
import type { WireEdgeType } from "./WireEdge";

// A scene as React Flow's nodes and edges.

/** The blocks that are being dragged, and where they are. */
export type Dragged = ReadonlyMap<string, Point>;

function handlesOf(block: SceneBlock): BlockNodeType["handles"] {
  return (["inputs", "outputs"] as const).flatMap((side) =>
    block[side].map(({ name }, index) => ({
      id: name,
      type: side === "inputs" ? ("target" as const) : ("source" as const),
      position: sideOf(block, side),
      ...portPlace(block, side, index),
      width: 0,
      height: 0,
    })),
  );
}

/** A subsystem shows the problems of all that is in it. */
export function nodesOf(
  { blocks }: Scene,
  address: readonly string[],
  problems: readonly Problem[],
  { chips, networks }: Memberships,
): BlockNodeType[] {
  const byBlock = new Map<string, Problem[]>();
  for (const found of problems) {
    const place = addressOf(found);
    const id = place.at(address.length);
    if (id === undefined || !isSamePath(place.slice(0, address.length), address)) continue;
    if (!byBlock.get(id)?.push(found)) byBlock.set(id, [found]);
  }
  return blocks.map((block) => {
    const { id, x, y, width, height } = block;
    return {
      id,
      type: "block",
      position: { x, y },
      width,
      height,
      measured: { width, height },
      handles: handlesOf(block),
      ariaLabel: `${id}, ${block.outlined.definition?.title ?? "unknown type"}`,
      data: {
        block,
        problems: byBlock.get(id) ?? [],
        chips: chips.get(id) ?? [],
        canJoin: networks.has(id) || (networks.size > 0 && block.outlined.definition?.memberships !== undefined),
      },
    };
  });
}

export function chipsBoxesOf({ blocks }: Scene, { chips }: Memberships): Box[] {
  return blocks.flatMap((block) => chipsBox(block, chips.get(block.id)?.map(({ text }) => text) ?? []) ?? []);
}

export function withInteraction(
  nodes: readonly BlockNodeType[],
  selection: Selection,
  dragged: Dragged,
): BlockNodeType[] {
  return nodes.map((node) => {
    const position = dragged.get(node.id);
    const selected = selection.blocks.has(node.id);
    return selected || position
      ? { ...node, selected, dragging: position !== undefined, position: position ?? node.position }
      : node;
  });
}

/** For each faulty loop, the ids of the blocks in this diagram that it passes through. */
export function loopsIn(problems: readonly Problem[], address: readonly string[]): Set<string>[] {
  const idOf = (path: readonly string[]) => {
    const place = addressOf({ path });
    return isSamePath(place.slice(0, address.length), address) ? place.slice(address.length, address.length + 1) : [];
  };
  return problems.flatMap(({ loop }) => (loop ? [new Set(loop.flatMap(idOf))] : []));
}

export function edgesOf(
  { wires }: Scene,
  routes: readonly Route[],
  outputs: ReadonlyMap<string, Output[]>,
  loops: readonly ReadonlySet<string>[],
): WireEdgeType[] {
  return wires.map(({ index, from, to }, place) => {
    const sources = sourcesOf(from, outputs);
    const carriesEvents = sources.some((source) => source.carriesEvents);
    const isInLoop = loops.some((loop) => loop.has(from.block.id) && loop.has(to.block.id));
    const isEvent = from.port.kind === "event" || to.port.kind === "event" || to.port.kind === "trigger";
    return {
      id: String(index),
      type: "wire",
      // Even a selected wire stays under the blocks, or it would take a drag that is meant for a port.
      zIndex: -1,
      source: from.block.id,
      sourceHandle: from.port.name,
      target: to.block.id,
      targetHandle: to.port.name,
      ariaLabel: `Wire from ${from.block.id} ${from.port.name} to ${to.block.id} ${to.port.name}`,
      data: {
        route: routes[place],
        from,
        carriesEvents,
        width: sources.reduce((sum, { width }) => sum + width, 0),
        isEvent: isEvent || carriesEvents,
        isBroken: from.port.isMissing || to.port.isMissing || isInLoop,
      },
    };
  });
}

function looseRoute(wire: SceneWire, source: Point | undefined, target: Point | undefined): Route {
  // Blocks that are dragged together take the corners between them along.
  const [across, down] = source && target ? [source.x - wire.from.block.x, source.y - wire.from.block.y] : [0, 0];
  const via = wire.via.map(({ x, y }) => ({ x: x + across, y: y + down }));
  return plainRoute({ ...endsOf(wire, source, target), via });
}

/** While a block moves, its wires take the plain route. All are routed again when it is dropped. */
export function withLooseWires(
  edges: readonly WireEdgeType[],
  { wires }: Scene,
  selection: Selection,
  dragged: Dragged,
): WireEdgeType[] {
  return edges.map((edge, place) => {
    const wire = wires[place];
    const [source, target] = [dragged.get(edge.source), dragged.get(edge.target)];
    const shown = selection.wires.has(wire.index) ? { ...edge, selected: true, zIndex: 0 } : edge;
    if (!edge.data || (!source && !target)) return shown;
    return {
      ...shown,
      data: { ...edge.data, route: looseRoute(wire, source, target) },
    };
  });
}
