import type { Face } from "../../blocks/faces";
import type { Level, Netlist, Output } from "../../compile/netlist";
import type { Outline, OutlinedBlock } from "../../compile/outline";
import { type Facing, FACINGS } from "../../model/document";
import { resolveWireEnd } from "../../model/wire-ends";
import {
  type Box,
  faceOf,
  GRID,
  isShown,
  isUpright,
  NAME_HEIGHT,
  type Point,
  portPlace,
  type Size,
  sizeOf,
  snap,
  textWidth,
} from "../../shapes/geometry";
import type { Ends } from "./paths";
import { type Route, routeWires } from "./routing";

/** Blocks and wires of one diagram. More are drawn only if the user asks. */
export const MOST_DRAWN = 25_000;

const CHIP_PADDING = 6;
const CHIPS_OVERHANG = 60;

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
  facing: Facing;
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
  /** The user's corners. */
  via: Point[];
}

/** A diagram in the terms of a drawing. */
export interface Scene {
  blocks: SceneBlock[];
  wires: SceneWire[];
}

const keyOf = (id: string, port: string) => JSON.stringify([id, port]);

export function sceneOf({ blocks: outlined, diagram, path }: Outline): Scene {
  const blocks = new Map<string, SceneBlock>();
  for (const item of outlined) {
    const { id, position: [x, y] = [0, 0], facing = "right" } = item.block;
    const [inputs, outputs] = [item.ports.inputs, item.ports.outputs].map((ports) =>
      ports.map((port) => ({ ...port, isMissing: false, isWired: false })),
    );
    const size = { width: 0, height: 0 };
    blocks.set(id, {
      id,
      path: [...path, id],
      outlined: item,
      face: faceOf(item),
      facing,
      x: snap(x),
      y: snap(y),
      ...size,
      inputs,
      outputs,
    });
  }
  const portsByName = new Map<ScenePort[], Map<string, ScenePort>>();
  function endOf(end: string, side: "inputs" | "outputs"): SceneEnd | undefined {
    const named = resolveWireEnd(end, blocks);
    const block = named && blocks.get(named.id);
    if (!block) return undefined;
    const ports = portsByName.get(block[side]) ?? new Map(block[side].map((port) => [port.name, port]));
    portsByName.set(block[side], ports);
    let port = ports.get(named.port);
    // How many ports there are may be for the run to find.
    const isMissing = block.outlined.unknown.length === 0;
    if (!port) block[side].push((port = { name: named.port, kind: "signal", isMissing, isWired: true }));
    ports.set(named.port, port);
    Object.assign(port, { isWired: true, isHidden: false });
    return { block, port };
  }
  const wires = (diagram.wires ?? []).flatMap((wire, index) => {
    if (!resolveWireEnd(wire.from, blocks) || !resolveWireEnd(wire.to, blocks)) return [];
    const [from, to] = [endOf(wire.from, "outputs"), endOf(wire.to, "inputs")];
    const via = (wire.via ?? []).map(([x, y]) => ({ x: snap(x), y: snap(y) }));
    return from && to ? [{ index, from, to, via }] : [];
  });
  for (const block of blocks.values()) {
    const shown = { inputs: block.inputs.filter(isShown), outputs: block.outputs.filter(isShown) };
    Object.assign(block, shown, sizeOf(block.face, shown, block.facing));
  }
  return { blocks: [...blocks.values()], wires };
}

/** Where a wire meets its block, if that stands at `corner`. */
export function pointOf({ block, port }: SceneEnd, side: "inputs" | "outputs", corner: Point = block): Point {
  const { x, y } = portPlace(block, side, block[side].indexOf(port));
  return { x: corner.x + x, y: corner.y + y };
}

/** A wire's ends, if its blocks stand at these corners. */
export function endsOf({ from, to }: SceneWire, source?: Point, target?: Point): Ends {
  return {
    from: pointOf(from, "outputs", source),
    to: pointOf(to, "inputs", target),
    leaves: FACINGS.indexOf(from.block.facing),
    enters: FACINGS.indexOf(to.block.facing),
  };
}

/** The room of a block's name: below it, or on its right if ports are below. */
export function nameBox({ id, x, y, width, height, facing }: SceneBlock): Box {
  const reach = Math.floor(Math.min(textWidth(id), 160) / 2 / GRID) * GRID;
  return isUpright(facing)
    ? { x: x + width + GRID, y: snap(y + height / 2), width: 2 * reach, height: 0 }
    : { x: snap(x + width / 2) - reach, y: y + height + GRID, width: 2 * reach, height: NAME_HEIGHT - GRID };
}

/** The room of the chips that name a subsystem's networks, as diagram.css places them. Other blocks have theirs inside. */
export function chipsBox({ face, facing, x, y, width, height }: SceneBlock, texts: readonly string[]): Box | undefined {
  if (face.kind !== "subsystem" || texts.length === 0) return undefined;
  const length = texts.reduce((sum, text) => sum + textWidth(text) + CHIP_PADDING, 0);
  if (isUpright(facing))
    return { x: x + width + GRID, y: snap(y + height / 2) + GRID, width: snap(length), height: GRID };
  const reach = snap(Math.min(length, width + 2 * CHIPS_OVERHANG) / 2);
  return { x: snap(x + width / 2) - reach, y: y - 2 * GRID, width: 2 * reach, height: GRID };
}

/** Wires keep clear of the blocks, their names and the `labels`. */
export function routeScene({ blocks, wires }: Scene, labels: readonly Box[] = []): Route[] {
  const obstacles = [...blocks.flatMap((block) => [block, nameBox(block)]), ...labels];
  const requests = wires.map((wire) => ({
    net: keyOf(wire.from.block.id, wire.from.port.name),
    via: wire.via,
    ...endsOf(wire),
  }));
  return routeWires(obstacles, requests);
}

/** What a wire's start stands for: one output, or one of each numbered copy. */
export function sourcesOf({ block, port }: SceneEnd, outputs: ReadonlyMap<string, Output[]>): Output[] {
  return outputs.get(keyOf(block.id, port.name)) ?? [];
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
    for (const output of member.outputs)
      if (!outputs.get(keyOf(id, output.name))?.push(output)) outputs.set(keyOf(id, output.name), [output]);
  }
  return outputs;
}
