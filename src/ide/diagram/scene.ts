import type { Face } from "../../blocks/faces";
import type { Level, Netlist, Output } from "../../compile/netlist";
import type { Outline, OutlinedBlock } from "../../compile/outline";
import { resolveWireEnd } from "../../model/wire-ends";
import {
  faceOf,
  GRID,
  isShown,
  NAME_HEIGHT,
  type Point,
  portOffset,
  type Size,
  sizeOf,
  snap,
  textWidth,
} from "./geometry";
import { type Route, routeWires } from "./routing";

/** A port that a wire names but the block lacks is drawn too, so that the wire can be seen and removed. */
export interface ScenePort {
  name: string;
  kind: string;
  isMissing: boolean;
  isWired: boolean;
  isHidden?: boolean;
}

export interface SceneBlock extends Point, Size {
  id: string;
  /** Its path in a run's results. */
  path: readonly string[];
  outlined: OutlinedBlock;
  face: Face;
  inputs: ScenePort[];
  outputs: ScenePort[];
}

export interface SceneEnd {
  block: SceneBlock;
  port: ScenePort;
}

export interface SceneWire {
  /** Its place among the diagram's wires. */
  index: number;
  from: SceneEnd;
  to: SceneEnd;
}

/** A diagram in the terms of a drawing. */
export interface Scene {
  blocks: SceneBlock[];
  wires: SceneWire[];
}

export function sceneOf({ blocks: outlined, diagram, path }: Outline): Scene {
  const blocks = new Map<string, SceneBlock>();
  for (const item of outlined) {
    const { id, position: [x, y] = [0, 0] } = item.block;
    const [inputs, outputs] = [item.ports.inputs, item.ports.outputs].map((ports) =>
      ports.map((port) => ({ ...port, isMissing: false, isWired: false })),
    );
    const size = { width: 0, height: 0 };
    blocks.set(id, {
      id,
      path: [...path, id],
      outlined: item,
      face: faceOf(item),
      x: snap(x),
      y: snap(y),
      ...size,
      inputs,
      outputs,
    });
  }
  function endOf(end: string, side: "inputs" | "outputs"): SceneEnd | undefined {
    const named = resolveWireEnd(end, blocks);
    const block = named && blocks.get(named.id);
    if (!block) return undefined;
    let port = block[side].find(({ name }) => name === named.port);
    if (!port) block[side].push((port = { name: named.port, kind: "signal", isMissing: true, isWired: true }));
    Object.assign(port, { isWired: true, isHidden: false });
    return { block, port };
  }
  const wires = (diagram.wires ?? []).flatMap((wire, index) => {
    if (!resolveWireEnd(wire.from, blocks) || !resolveWireEnd(wire.to, blocks)) return [];
    const [from, to] = [endOf(wire.from, "outputs"), endOf(wire.to, "inputs")];
    return from && to ? [{ index, from, to }] : [];
  });
  for (const block of blocks.values()) {
    const shown = { inputs: block.inputs.filter(isShown), outputs: block.outputs.filter(isShown) };
    Object.assign(block, shown, sizeOf(block.face, shown));
  }
  return { blocks: [...blocks.values()], wires };
}

/** Where a wire meets its block, if that stands at `corner`. */
export function pointOf({ block, port }: SceneEnd, side: "inputs" | "outputs", corner: Point = block): Point {
  const ports = block[side];
  return {
    x: corner.x + (side === "outputs" ? block.width : 0),
    y: corner.y + portOffset(ports.indexOf(port), ports.length, block.height),
  };
}

export function routeScene({ blocks, wires }: Scene): Route[] {
  const obstacles = blocks.flatMap(({ id, x, y, width, height }) => {
    const reach = Math.floor(Math.min(textWidth(id), 160) / 2 / GRID) * GRID;
    return [
      { x, y, width, height },
      { x: snap(x + width / 2) - reach, y: y + height + GRID, width: 2 * reach, height: NAME_HEIGHT - GRID },
    ];
  });
  const requests = wires.map(({ from, to }) => ({
    net: JSON.stringify([from.block.id, from.port.name]),
    from: pointOf(from, "outputs"),
    to: pointOf(to, "inputs"),
  }));
  return routeWires(obstacles, requests);
}

/** What checking has found out about the outputs of the diagram at `address`, by block and port. */
export function checkedOutputs(netlist: Netlist | undefined, address: readonly string[]): Map<string, Output[]> {
  let level: Level | undefined = netlist?.top;
  for (const id of address) {
    level = level?.members.find((member): member is Level => member.kind === "level" && member.address.at(-1) === id);
  }
  const outputs = new Map<string, Output[]>();
  for (const member of level?.members ?? []) {
    const id = member.address[address.length];
    if (!outputs.has(id)) outputs.set(id, []);
    outputs.get(id)?.push(...member.outputs);
  }
  return outputs;
}
