import type { Face } from "../../blocks/faces";
import type { OutlinedBlock } from "../../compile/outline";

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

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

type Ports = Record<"inputs" | "outputs", readonly { name: string; isHidden?: boolean }[]>;

export function snap(value: number): number {
  return Math.round(value / GRID) * GRID;
}

export function textWidth(text: string): number {
  return LETTER_WIDTH * Math.max(...text.split("\n").map((line) => line.length));
}

export function faceOf({ block, definition, params, isSound }: OutlinedBlock): Face {
  const face = definition?.face(params) ?? { kind: "text", text: `${block.type}?` };
  if (isSound || !definition) return face;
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

/** The room that the ports' names take inside a face, on its left and its right. */
export function portNameMargins({ inputs, outputs }: Ports): [left: number, right: number] {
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

/** Widths are whole grid steps and heights whole pitches, which puts every port on the grid. */
export function sizeOf(face: Face, { inputs, outputs }: Ports): Size {
  const ports = { inputs: inputs.filter(isShown), outputs: outputs.filter(isShown) };
  const [width, height] = leastSize(face, ports);
  const rows = Math.max(ports.inputs.length, ports.outputs.length);
  return {
    width: Math.min(400, Math.ceil(width / GRID) * GRID),
    height: Math.max(
      height,
      (rows + (face.kind !== "card" ? 0 : rows > 3 && face.family === "kernel" ? 2 : 1)) * PORT_PITCH,
    ),
  };
}

/** How far below the block's top the port lies. */
export function portOffset(index: number, count: number, height: number): number {
  return height / 2 + (index - (count - 1) / 2) * PORT_PITCH;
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
