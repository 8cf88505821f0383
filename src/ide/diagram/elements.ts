import { Position } from "@xyflow/react";
import type { Output } from "../../compile/netlist";
import type { Problem } from "../../model/problem";
import { isSamePath } from "../../model/paths";
import type { Selection } from "../document/store";
import { addressOf } from "../shell/navigation";
import type { BlockNodeType } from "./BlockNode";
import { type Point, portOffset } from "./geometry";
import type { Memberships } from "./membership";
import { plainRoute, type Route } from "./routing";
import { pointOf, type Scene, type SceneBlock } from "./scene";
import type { WireEdgeType } from "./WireEdge";

// A scene as React Flow's nodes and edges.

/** The blocks that are being dragged, and where they are. */
export type Dragged = ReadonlyMap<string, Point>;

function handlesOf(block: SceneBlock): BlockNodeType["handles"] {
  return (["inputs", "outputs"] as const).flatMap((side) =>
    block[side].map(({ name }, index, { length }) => ({
      id: name,
      y: portOffset(index, length, block.height),
      width: 0,
      height: 0,
      ...(side === "inputs"
        ? { type: "target" as const, position: Position.Left, x: 0 }
        : { type: "source" as const, position: Position.Right, x: block.width }),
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
    if (id !== undefined && isSamePath(place.slice(0, address.length), address))
      byBlock.set(id, [...(byBlock.get(id) ?? []), found]);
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

export function edgesOf(
  { wires }: Scene,
  routes: readonly Route[],
  outputs: ReadonlyMap<string, Output[]>,
): WireEdgeType[] {
  return wires.map(({ index, from, to }, place) => {
    const sources = outputs.get(from.block.id)?.filter((output) => output.name === from.port.name) ?? [];
    const isEvent = from.port.kind === "event" || to.port.kind === "event" || to.port.kind === "trigger";
    return {
      id: String(index),
      type: "wire",
      source: from.block.id,
      sourceHandle: from.port.name,
      target: to.block.id,
      targetHandle: to.port.name,
      ariaLabel: `Wire from ${from.block.id} ${from.port.name} to ${to.block.id} ${to.port.name}`,
      data: {
        route: routes[place],
        width: sources.reduce((sum, { width }) => sum + width, 0),
        isEvent: isEvent || sources.some(({ carriesEvents }) => carriesEvents),
        isBroken: from.port.isMissing || to.port.isMissing,
      },
    };
  });
}

/** While a block moves, its wires take the plain route. All are routed again when it is dropped. */
export function withLooseWires(
  edges: readonly WireEdgeType[],
  { wires }: Scene,
  selection: Selection,
  dragged: Dragged,
): WireEdgeType[] {
  return edges.map((edge, place) => {
    const { from, to, index } = wires[place];
    const [source, target] = [dragged.get(edge.source), dragged.get(edge.target)];
    const shown = selection.wires.has(index) ? { ...edge, selected: true } : edge;
    if (!edge.data || (!source && !target)) return shown;
    return {
      ...shown,
      data: { ...edge.data, route: plainRoute(pointOf(from, "outputs", source), pointOf(to, "inputs", target)) },
    };
  });
}
