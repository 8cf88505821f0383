import type { Face } from "../blocks/faces";
import type { OutlinedBlock } from "../compile/outline";
import type { Facing, Note } from "../model/document";
import { faceWithExpressions } from "./expression-faces";

export const GRID = 10;
const PORT_PITCH = 20;
/** The room that a block's name takes below it. */
export const NAME_HEIGHT = 20;
/** An estimate for 12 px text, on the wide side. */
const LETTER_WIDTH = 7;
/** A longer one is cut short, or it would grow over its neighbours. */
const WIDEST_FRACTION = 140;

const WIDEST_TEXT = 220;
export const MOST_TEXT_LINES = 6;
/** As in diagram.css. */
const NOTE = { widest: 280, padding: 10, line: 18, button: 24 };

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

type Ports = Record<"inputs" | "outputs", readonly { name: string; isHidden?: boolean }[]>;

export function snap(value: number): number {
  return Math.round(value / GRID) * GRID;
}

/** The least box that holds them all. There must be one at least. */
export function boxAround(boxes: readonly (Point & Partial<Size>)[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** An estimate, since the browser wraps the text. */
export function noteBox({ text, position: [x, y], action }: Note): Box {
  const room = NOTE.widest - 2 * NOTE.padding;
  const lines = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil((0.9 * textWidth(line)) / room)), 0);
  const width = Math.min(room, textWidth(`${text}\n${action?.label ?? ""}`)) + 2 * NOTE.padding;
  return { x, y, width, height: lines * NOTE.line + (action ? NOTE.button : 0) + 2 * NOTE.padding };
}

/** Whether its ports are on its top and its bottom. */
export function isUpright(facing: Facing): boolean {
  return facing === "down" || facing === "up";
}

export function showsPortNames({ kind }: Face): boolean {
  return ["card", "network", "subsystem", "named"].includes(kind);
}

export function textWidth(text: string): number {
  return LETTER_WIDTH * Math.max(...text.split("\n").map((line) => line.length));
}

export function faceOf(outlined: OutlinedBlock): Face {
  const { block, definition, params, isSound, unknown } = outlined;
  const face = definition?.face(params) ?? { kind: "text", text: `${block.type}?` };
  if (isSound || !definition) return face;
  if (unknown.length > 0) return faceWithExpressions(face, outlined);
  // A stand-in's value would pass for the user's.
  if (face.kind === "fraction") return { ...face, over: "?", under: "?" };
  return "text" in face ? { ...face, text: "?" } : face;
}

export function isShown({ isHidden }: { isHidden?: boolean }): boolean {
  return !isHidden;
}

function widestName(ports: Ports["inputs" | "outputs"]): number {
  return Math.max(0, ...ports.map(({ name }) => textWidth(name)));
}

/** The room that the ports' names take inside a face, beside its inputs and beside its outputs. */
export function portNameMargins({ inputs, outputs }: Ports): [inputs: number, outputs: number] {
  return [widestName(inputs.filter(isShown)) + 10, widestName(outputs.filter(isShown)) + 10];
}

function leastSize(face: Face, ports: Ports): [width: number, height: number] {
  const portNames = widestName(ports.inputs) + widestName(ports.outputs);
  switch (face.kind) {
    case "curve":
    case "signs":
      return [40, 40];
    case "text":
      return [Math.max(40, textWidth(face.text) + 8), 40];
    case "triangle":
      return [Math.max(40, textWidth(face.text) + 24), 40];
    case "fraction":
      return [Math.min(WIDEST_FRACTION, Math.max(40, textWidth(`${face.over}\n${face.under}`) + 20)), 40];
    case "bar":
      return [10, 40];
    case "scope":
    case "battery":
      return [60, 40];
    case "xy":
      return [100, 80];
    case "display":
      return [80, 40];
    case "tag":
      return [Math.min(WIDEST_FRACTION, Math.max(40, textWidth(face.text) + 24)), 20];
    case "named": {
      const lines = Math.min(face.text.split("\n").length, MOST_TEXT_LINES);
      return [portNames + Math.min(textWidth(face.text), WIDEST_TEXT) + 30, Math.max(2, lines) * PORT_PITCH];
    }
    case "port":
      return [30, 20];
    case "subsystem":
      return [Math.max(100, portNames + 30), 40];
    case "network":
      return [Math.max(140, portNames + 130), 60];
    case "card":
      // The title is centred, so the wider of the two sides counts twice.
      return face.family === "kernel"
        ? [Math.max(160, portNames + 100), 80]
        : [Math.max(160, 2 * Math.max(widestName(ports.inputs), widestName(ports.outputs)) + 110), 60];
  }
}

const roundUp = (length: number, step: number) => Math.ceil(length / step) * step;

/** Text is never turned, so ports that stand side by side make room for their names. */
function pitchOf(face: Face, { inputs, outputs }: Ports, facing: Facing): number {
  if (!isUpright(facing) || !showsPortNames(face)) return PORT_PITCH;
  return roundUp(Math.max(widestName(inputs), widestName(outputs)) + 6, PORT_PITCH);
}

function uprightSize(face: Face, ports: Ports): Size {
  const [width, height] = face.kind === "bar" ? [40, 10] : leastSize(face, { inputs: [], outputs: [] });
  const columns = Math.max(ports.inputs.length, ports.outputs.length);
  return {
    width: Math.max(roundUp(width, PORT_PITCH), columns * pitchOf(face, ports, "down")),
    height: height + (showsPortNames(face) ? PORT_PITCH : face.kind === "tag" ? GRID : 0),
  };
}

/** The sides with ports are whole pitches long and the others whole grid steps, which puts every port on the grid. */
export function sizeOf(face: Face, { inputs, outputs }: Ports, facing: Facing = "right"): Size {
  const ports = { inputs: inputs.filter(isShown), outputs: outputs.filter(isShown) };
  if (isUpright(facing)) return uprightSize(face, ports);
  const [width, height] = leastSize(face, ports);
  const rows = Math.max(ports.inputs.length, ports.outputs.length);
  return {
    width: Math.min(400, roundUp(width, GRID)),
    height: Math.max(
      height,
      (rows + (face.kind !== "card" ? 0 : rows > 3 && face.family === "kernel" ? 2 : 1)) * PORT_PITCH,
    ),
  };
}

/** Where a port lies, from the block's top left corner. Ports count from the top, or from the left. */
export function portPlace(
  block: Size & Ports & { face: Face; facing: Facing },
  side: keyof Ports,
  index: number,
): Point {
  const { face, facing, width, height } = block;
  const offset = (index - (block[side].length - 1) / 2) * pitchOf(face, block, facing);
  const isFar = (side === "outputs") === (facing === "right" || facing === "down");
  return isUpright(facing)
    ? { x: width / 2 + offset, y: isFar ? height : 0 }
    : { x: isFar ? width : 0, y: height / 2 + offset };
}

/** An SVG path through the points, with rounded corners. */
export function roundedPath(points: readonly Point[], radius: number): string {
  const towards = (from: Point, to: Point) => {
    const step = Math.min(radius, (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / 2);
    return `${from.x + Math.sign(to.x - from.x) * step} ${from.y + Math.sign(to.y - from.y) * step}`;
  };
  return points
    .map((point, index) => {
      const here = `${point.x} ${point.y}`;
      if (index === 0) return `M${here}`;
      if (index === points.length - 1) return `L${here}`;
      return `L${towards(point, points[index - 1])}Q${here} ${towards(point, points[index + 1])}`;
    })
    .join("");
}
