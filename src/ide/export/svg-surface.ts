import type { Surface } from "../world/pen";
import { type Attributes, rounded, tag, text } from "./svg";

const pair = (x: number, y: number) => `${rounded(x)} ${rounded(y)}`;

/** Stands in for the world's canvas, and writes SVG. Its arcs are whole circles, and its texts are centred. */
export class SvgSurface implements Surface {
  content = "";
  fillStyle = "";
  strokeStyle = "";
  globalAlpha = 1;
  lineWidth = 1;
  lineCap: CanvasLineCap = "round";
  lineJoin: CanvasLineJoin = "round";
  font = "";
  textAlign: CanvasTextAlign = "center";
  textBaseline: CanvasTextBaseline = "middle";
  private path = "";
  private dashes = "";
  private readonly ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;

  beginPath(): void {
    this.path = "";
  }

  moveTo(x: number, y: number): void {
    this.path += `M${pair(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    this.path += `L${pair(x, y)}`;
  }

  arc(x: number, y: number, radius: number): void {
    this.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
  }

  /** With half a circle at each end. */
  roundRect(x: number, y: number, width: number, height: number, radius: number): void {
    const [left, right, turn] = [x + radius, x + width - radius, `A${pair(radius, radius)} 0 0 1 `];
    this.path += `M${pair(left, y)}H${rounded(right)}${turn}${pair(right, y + height)}H${rounded(left)}${turn}${pair(left, y)}Z`;
  }

  setLineDash(dashes: Iterable<number>): void {
    this.dashes = [...dashes].join(" ");
  }

  fill(): void {
    this.paint({ fill: this.fillStyle });
  }

  stroke(): void {
    this.paint({
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-dasharray": this.dashes || undefined,
      "stroke-linecap": this.lineCap,
      "stroke-linejoin": this.lineJoin,
    });
  }

  measureText(words: string): TextMetrics {
    this.ruler.font = this.font;
    return this.ruler.measureText(words);
  }

  fillText(words: string, x: number, y: number): void {
    const [weight, size] = this.font.split(" ").map(parseFloat);
    this.content += text(words, x, y - 0.5, {
      fill: this.fillStyle,
      "text-anchor": "middle",
      "font-size": size,
      "font-weight": weight,
    });
  }

  private paint(look: Attributes): void {
    const opacity = this.globalAlpha < 1 ? this.globalAlpha : undefined;
    if (this.path) this.content += tag("path", { d: this.path, ...look, opacity });
  }
}
