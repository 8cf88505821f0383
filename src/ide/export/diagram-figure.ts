import { useDocument } from "../document/store";
import { type Figure, figureOf, LIGHT, moved } from "./svg";
import { trace, type Tracing } from "./tracing";

const MARGIN = 12;
/** What is there only for editing. */
const TOOLS = ".badge, .join-handle, .react-flow__edge-interaction, .network-lines, .note-action, .probe";

const nextFrame = () => new Promise(requestAnimationFrame);

/** A copy of the diagram at its actual size, in the light theme, with nothing selected or pointed at. */
function plainCopyOf(viewport: Element): HTMLElement {
  const copy = viewport.cloneNode(true) as HTMLElement;
  copy.style.transform = "none";
  for (const tool of copy.querySelectorAll(TOOLS)) tool.remove();
  for (const chosen of copy.querySelectorAll(".selected, .hovered")) chosen.classList.remove("selected", "hovered");
  const host = Object.assign(document.createElement("div"), { className: "diagram react-flow tracing", inert: true });
  for (const [name, value] of LIGHT) host.style.setProperty(`--${name}`, value);
  host.append(copy);
  return host;
}

/** The diagram on show. It is traced from the page, so every kind of face comes out as it is drawn. */
export async function diagramFigure(fit: () => void): Promise<Figure> {
  const viewport = document.querySelector(".diagram .react-flow__viewport");
  const { blocks, diagram } = useDocument.getState().outline;
  const count = blocks.length;
  if (!viewport || (count === 0 && !diagram.notes?.length)) return figureOf(2 * MARGIN, 2 * MARGIN, "");
  // Of a large diagram, only what is in sight exists.
  if (viewport.querySelectorAll(".react-flow__node").length < count) {
    fit();
    for (let frame = 0; frame < 5; frame++) await nextFrame();
  }
  const host = document.body.appendChild(plainCopyOf(viewport));
  const tracing: Tracing = { shapes: [], boxes: [] };
  try {
    for (const child of host.children) trace(child, tracing);
  } finally {
    host.remove();
  }
  const edge = (pick: (a: number, b: number) => number, side: "left" | "top" | "right" | "bottom") =>
    tracing.boxes.map((box) => box[side]).reduce((a, b) => pick(a, b));
  const [left, top] = [edge(Math.min, "left") - MARGIN, edge(Math.min, "top") - MARGIN];
  const [right, bottom] = [edge(Math.max, "right") + MARGIN, edge(Math.max, "bottom") + MARGIN];
  return figureOf(right - left, bottom - top, moved(-left, -top, tracing.shapes.join("")));
}
