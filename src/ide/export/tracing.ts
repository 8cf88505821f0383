import { type Attributes, rounded, tag, textTag } from "./svg";

// Turns what the browser has laid out into plain SVG shapes and text, which any drawing program can read.

const GEOMETRY = ["d", "points", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2"];
const STROKE = ["stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const SIDES = ["top", "right", "bottom", "left"] as const;

export interface Tracing {
  shapes: string[];
  /** Of each shape, in the window. */
  boxes: DOMRect[];
}

/** Undefined if nothing would show. Mixed colours are computed as `color(srgb …)`, which few programs know. */
function paintOf(name: "fill" | "stroke", colour: string, opacity = 1): Attributes | undefined {
  const numbers = /^(rgb|color\(srgb)/.test(colour) ? colour.match(/[\d.]+(e-\d+)?/g)?.map(Number) : undefined;
  if (!numbers || numbers[3] === 0) return undefined;
  const channels = numbers.slice(0, 3).map((value) => Math.round(colour.startsWith("rgb") ? value : 255 * value));
  const alpha = (numbers.at(3) ?? 1) * opacity;
  return { [name]: `rgb(${channels.join(",")})`, [`${name}-opacity`]: alpha < 1 ? alpha : undefined };
}

function traceShape(shape: SVGGeometryElement, style: CSSStyleDeclaration, { shapes, boxes }: Tracing): void {
  const fill = paintOf("fill", style.fill, Number(style.opacity) * Number(style.fillOpacity));
  const stroke = style.strokeOpacity === "0" ? undefined : paintOf("stroke", style.stroke, Number(style.opacity));
  const matrix = shape.getScreenCTM();
  if (!matrix || !(fill ?? stroke)) return;
  const { a, b, c, d, e, f } = matrix;
  shapes.push(
    tag(shape.localName, {
      ...Object.fromEntries(GEOMETRY.map((name) => [name, shape.getAttribute(name) ?? undefined])),
      ...(fill ?? { fill: "none" }),
      ...stroke,
      ...(stroke &&
        Object.fromEntries(STROKE.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]))),
      transform: `matrix(${[a, b, c, d, e, f].map(rounded).join(" ")})`,
    }),
  );
  boxes.push(shape.getBoundingClientRect());
}

function traceBox(box: DOMRect, style: CSSStyleDeclaration, { shapes, boxes }: Tracing): void {
  const { x, y, width, height, right, bottom } = box;
  const count = shapes.length;
  const rounding = parseFloat(style.borderRadius) * (style.borderRadius.endsWith("%") ? width / 100 : 1);
  const outline = { x, y, width, height, rx: Math.min(rounding, height / 2) || undefined };
  const fill = paintOf("fill", style.backgroundColor);
  if (fill) shapes.push(tag("rect", { ...outline, ...fill }));
  const edges = [`M${x} ${y}H${right}`, `M${right} ${y}V${bottom}`, `M${x} ${bottom}H${right}`, `M${x} ${y}V${bottom}`];
  const borders = SIDES.map((side) => {
    const thickness = parseFloat(style.getPropertyValue(`border-${side}-width`));
    const stroke = thickness > 0 && paintOf("stroke", style.getPropertyValue(`border-${side}-color`));
    return stroke && { ...stroke, "stroke-width": thickness, fill: "none" };
  });
  if (borders.every(Boolean)) shapes.push(tag("rect", { ...outline, ...borders[0] }));
  else borders.forEach((border, side) => border && shapes.push(tag("path", { d: edges[side], ...border })));
  if (shapes.length > count) boxes.push(box);
}

/** A text's lines as they are wrapped, and cut short at `limit`. */
function linesOf(node: Text, limit: number): { words: string; box: DOMRect }[] {
  const lines: { words: string; box: DOMRect; isCut: boolean }[] = [];
  const range = new Range();
  for (const { 0: letter, index } of node.data.matchAll(/[^\n]/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (box.width === 0 && !line) continue;
    if (!line || box.top > line.box.top + line.box.height / 2) lines.push({ words: letter, box, isCut: false });
    else if (box.right <= limit + 1) {
      line.words += letter;
      line.box.width = Math.max(line.box.width, box.right - line.box.left);
    } else if (!line.isCut) Object.assign(line, { words: `${[...line.words].slice(0, -1).join("")}…`, isCut: true });
  }
  return lines.filter(({ words, box }) => words.trim() !== "" && box.left < limit);
}

function traceText(node: Text, style: CSSStyleDeclaration, limit: number, { shapes, boxes }: Tracing): void {
  const size = parseFloat(style.fontSize);
  const isParagraph = style.whiteSpace === "pre-wrap";
  for (const { words, box } of linesOf(node, limit)) {
    shapes.push(
      textTag(words, {
        // The reader's font may be another, and a centred text then strays least. Paragraphs keep their margin.
        x: isParagraph ? box.x : box.x + box.width / 2,
        y: box.y + box.height / 2 + 0.36 * size,
        "text-anchor": isParagraph ? undefined : "middle",
        "font-size": size,
        "font-weight": style.fontWeight === "400" ? undefined : style.fontWeight,
        "font-family": style.fontFamily.includes("mono") ? "JetBrains Mono, Menlo, Consolas, monospace" : undefined,
        ...paintOf("fill", node.parentElement instanceof SVGElement ? style.fill : style.color),
      }),
    );
    boxes.push(box);
  }
}

/** Adds an element and all that is in it. Text ends at `limit`, from the window's left. */
export function trace(element: Element, tracing: Tracing, limit = Infinity): void {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || element.matches("defs, title")) return;
  if (element instanceof SVGGeometryElement) return traceShape(element, style, tracing);
  const box = element.getBoundingClientRect();
  if (element instanceof HTMLElement) traceBox(box, style, tracing);
  const end = element instanceof HTMLElement && style.overflowX === "hidden" ? Math.min(limit, box.right) : limit;
  // React writes a sentence in pieces, which must be one text in the figure.
  element.normalize();
  for (const child of element.childNodes) {
    if (child instanceof Text) traceText(child, style, end, tracing);
    else if (child instanceof Element) trace(child, tracing, end);
  }
}
