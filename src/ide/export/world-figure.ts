import { formatMeasured } from "../../text/quantities";
import { drawStage } from "../world/draw";
import { Pen, type Stage } from "../world/pen";
import { borderOf } from "./axes";
import { clipped, type Figure, figureOf, ink, LIGHT, moved, text } from "./svg";
import { SvgSurface } from "./svg-surface";
import { trace, type Tracing } from "./tracing";

const MARGIN = 12;
const TITLE_HEIGHT = 22;

/** The layers that are switched on, traced from a light copy of the page's legend. */
function tracedLegend(legend: Element, width: number): { content: string; height: number } {
  const copy = legend.cloneNode(true) as HTMLElement;
  for (const hidden of copy.querySelectorAll('[aria-checked="false"]')) hidden.remove();
  copy.style.cssText = "max-height: none; padding: 0; border: 0";
  const host = Object.assign(document.createElement("div"), { className: "world", inert: true });
  host.style.cssText = `position: fixed; top: 0; left: 0; width: ${width}px; opacity: 0; color: var(--text)`;
  for (const [name, value] of LIGHT) host.style.setProperty(`--${name}`, value);
  document.body.appendChild(host).append(copy);
  try {
    const tracing: Tracing = { shapes: [], boxes: [] };
    trace(copy, tracing);
    return { content: tracing.shapes.join(""), height: copy.offsetHeight };
  } finally {
    host.remove();
  }
}

/** The world as it is in view, with its time and its legend. */
export function worldFigure(stage: Stage, legend: Element): Figure {
  const { width, height } = stage.size;
  const surface = new SvgSurface();
  // The paper is white, and so must be whatever is meant to look like the ground.
  drawStage(new Pen(surface, { ...stage, pointed: undefined }, (name) => ink(name === "canvas" ? "panel" : name)));
  const title = stage.replay.record ? `t = ${formatMeasured(stage.moment.time)}` : "At the start";
  const signs = tracedLegend(legend, width);
  const picture =
    clipped(width, height, surface.content) + borderOf(width, height) + moved(0, height + 6, signs.content);
  return figureOf(
    width + 2 * MARGIN,
    TITLE_HEIGHT + height + 6 + signs.height + 2 * MARGIN,
    moved(MARGIN, MARGIN, text(title, 0, 8, { "font-weight": 600 }) + moved(0, TITLE_HEIGHT, picture)),
  );
}
