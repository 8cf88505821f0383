import { token } from "../shell/media";
import { type Pen, type Strip, stripOf } from "./strip";
import type { Frame } from "./tracks";

const HATCH_PITCH = 4;

/** Diagonal lines of this colour, to fill with. */
function hatch(context: CanvasRenderingContext2D, colour: string): CanvasPattern | string {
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

function penOf(context: CanvasRenderingContext2D): Pen {
  const hatches = new Map<string, CanvasPattern | string>();
  function hatched(colour: string): CanvasPattern | string {
    const style = hatches.get(colour) ?? hatch(context, token(colour));
    hatches.set(colour, style);
    return style;
  }
  // A row of load is hundreds of boxes, and setting a style takes longer than filling one.
  let filling: CanvasPattern | string | undefined;
  return {
    fill(box, colour, { opacity = 1, isHatched = false } = {}) {
      context.globalAlpha = opacity;
      const style = isHatched ? hatched(colour) : token(colour);
      if (style !== filling) context.fillStyle = filling = style;
      context.fillRect(...box);
    },
    stroke(path, colour, lineWidth, dashes = []) {
      const strokeStyle = token(colour);
      Object.assign(context, { globalAlpha: 1, lineCap: "round", lineJoin: "round", strokeStyle, lineWidth });
      context.setLineDash(dashes);
      context.stroke(new Path2D(path));
    },
    write(text, x, y) {
      const font = `11px ${token("sans")}`;
      Object.assign(context, { globalAlpha: 1, fillStyle: (filling = token("muted")), font, textBaseline: "middle" });
      context.fillText(text, x, y);
    },
  };
}

/** A track's canvas, cleared and ready to be drawn on in CSS pixels. */
export function canvasStrip(
  canvas: HTMLCanvasElement | null,
  frame: Frame,
  height: number,
  reached: number,
): Strip | undefined {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return undefined;
  canvas.width = frame.width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  return stripOf(penOf(context), frame, height, reached);
}
