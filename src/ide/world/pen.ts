import type { Point, Thing } from "../../run/world/layout";
import type { Moment, Replay } from "../../run/world/replay";
import { type Camera, type Size, toScreen } from "./camera";

export const NODE_PIXELS = 10;

/** All that one frame is drawn from. */
export interface Stage {
  replay: Replay;
  moment: Moment;
  camera: Camera;
  size: Size;
  hidden: ReadonlySet<string>;
  pointed: string | undefined;
  /** By the key of a thing that a fault will strike: when. */
  dooms: ReadonlyMap<string, number>;
}

/** What the world needs of a canvas, and so all that a figure has to provide. */
export type Surface = Pick<
  CanvasRenderingContext2D,
  | "beginPath"
  | "moveTo"
  | "lineTo"
  | "arc"
  | "fill"
  | "stroke"
  | "fillText"
  | "measureText"
  | "setLineDash"
  | "fillStyle"
  | "strokeStyle"
  | "globalAlpha"
  | "lineWidth"
  | "lineCap"
  | "lineJoin"
  | "font"
  | "textAlign"
  | "textBaseline"
> & { roundRect(x: number, y: number, width: number, height: number, radius: number): void };

interface Style {
  /** Both are names of tokens. */
  fill?: string;
  stroke?: string;
  alpha?: number;
  width?: number;
  dash?: number[];
}

/** A thing is to scale, unless it would then be too small to hold its number. */
export function pixelsOf({ kind, radius }: Thing, { scale }: Camera): number {
  return Math.max(radius * scale, kind === "obstacle" ? 3 : NODE_PIXELS);
}

export function along(from: Point, to: Point, pixels: number): Point {
  const share = pixels / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** On the screen, from an angle in the world. */
export function towards({ x, y }: Point, angle: number, pixels: number): Point {
  return { x: x + pixels * Math.cos(angle), y: y - pixels * Math.sin(angle) };
}

/** Draws a stage's shapes, in pixels and in the theme's colours. */
export class Pen {
  private isBold: boolean | undefined;

  constructor(
    readonly context: Surface,
    readonly stage: Stage,
    private readonly token: (name: string) => string,
  ) {
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  shows(layer: string): boolean {
    return !this.stage.hidden.has(layer);
  }

  screen(point: Point): Point {
    return toScreen(this.stage.camera, this.stage.size, point);
  }

  /** Undefined if its place is not known. */
  placeOf(thing: Thing | undefined): (Point & { radius: number }) | undefined {
    const at = thing && this.stage.moment.things.get(thing);
    return at && { ...this.screen(at), radius: pixelsOf(thing, this.stage.camera) };
  }

  circle({ x, y }: Point, radius: number, style: Style): void {
    const { width, height } = this.stage.size;
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    // Zoomed far in, a circle has millions of dashes, nearly all out of sight.
    this.paint(radius > 2 * (width + height) ? { ...style, dash: [] } : style);
  }

  line(points: readonly Point[], style: Style): void {
    this.lines([points], style);
  }

  lines(lines: readonly (readonly Point[])[], style: Style): void {
    this.context.beginPath();
    for (const points of lines)
      points.forEach(({ x, y }, index) => (index === 0 ? this.context.moveTo(x, y) : this.context.lineTo(x, y)));
    this.paint(style);
  }

  cross({ x, y }: Point, reach: number, style: Style): void {
    const stroke = (down: number) => [-1, 1].map((side) => ({ x: x + side * reach, y: y + side * down * reach }));
    this.lines([stroke(1), stroke(-1)], style);
  }

  pill(box: Point & Size, style: Style): void {
    this.context.beginPath();
    this.context.roundRect(box.x, box.y, box.width, box.height, box.height / 2);
    this.paint(style);
  }

  widthOf(text: string, isBold = false): number {
    this.setFont(isBold);
    return this.context.measureText(text).width;
  }

  text(text: string, { x, y }: Point, colour: string, isBold = false): void {
    this.setFont(isBold);
    this.context.globalAlpha = 1;
    this.context.fillStyle = this.token(colour);
    this.context.fillText(text, x, y + 0.5);
  }

  private setFont(isBold: boolean): void {
    if (isBold === this.isBold) return;
    this.isBold = isBold;
    this.context.font = `${isBold ? 600 : 400} 11px ${this.token("sans")}`;
  }

  private paint({ fill, stroke, alpha = 1, width = 1, dash = [] }: Style): void {
    const { context } = this;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = this.token(fill);
      context.fill();
    }
    if (!stroke) return;
    context.strokeStyle = this.token(stroke);
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke();
  }
}
