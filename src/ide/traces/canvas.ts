import type { Frame } from "./tracks";

/** A track's canvas, cleared and ready to be drawn on in CSS pixels. */
export interface Strip extends Frame {
  context: CanvasRenderingContext2D;
  height: number;
  /** The time that the run has reached. */
  reached: number;
  /** From a time to a pixel, no further outside the canvas than a mark is wide. */
  across: (time: number) => number;
}

const OVERHANG = 8;
const HATCH_PITCH = 4;

export function stripOf(
  canvas: HTMLCanvasElement | null,
  frame: Frame,
  height: number,
  reached: number,
): Strip | undefined {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return undefined;
  const { span, width } = frame;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  const across = (time: number) =>
    Math.min(Math.max(((time - span[0]) / (span[1] - span[0])) * width, -OVERHANG), width + OVERHANG);
  return { ...frame, context, height, reached, across };
}

/** Diagonal lines of this colour, to fill with. */
export function hatch({ context }: Strip, colour: string): CanvasPattern | string {
  const size = Math.round(HATCH_PITCH * devicePixelRatio);
  const tile = new OffscreenCanvas(size, size);
  const pen = tile.getContext("2d");
  if (!pen) return colour;
  pen.strokeStyle = colour;
  pen.lineWidth = devicePixelRatio;
  pen.stroke(new Path2D([-size, 0, size].map((shift) => `M${shift} ${size}l${size} ${-size}`).join("")));
  const pattern = context.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(1 / devicePixelRatio));
  return pattern ?? colour;
}

export function stroke({ context }: Strip, path: string, strokeStyle: string, lineWidth: number): void {
  Object.assign(context, { globalAlpha: 1, lineCap: "round", lineJoin: "round", strokeStyle, lineWidth });
  context.stroke(new Path2D(path));
}
