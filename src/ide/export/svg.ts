import tokens from "../shell/tokens.css?raw";

/** A picture as the text of an SVG file, with its size in pixels. */
export interface Figure {
  svg: string;
  width: number;
  height: number;
}

/** The light theme's variables, which come first in the file. A figure is light whatever the screen is. */
export const LIGHT: ReadonlyMap<string, string> = new Map(
  [...tokens.slice(0, tokens.indexOf("}")).matchAll(/--([\w-]+):\s*([^;]+);/g)].map(([, name, value]) => [name, value]),
);

const FONT = "Inter, Helvetica, Arial, sans-serif";
/** XML cannot hold these, not even escaped. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export type Attributes = Record<string, string | number | undefined>;

export function ink(colour: string): string {
  return LIGHT.get(colour) ?? colour;
}

export function rounded(pixels: number): number {
  return Math.round(100 * pixels) / 100;
}

export function escaped(text: string): string {
  return text.replace(NOT_XML, "\ufffd").replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** `content` is markup. A user's text gets into a figure only through `text`, or as an attribute. */
export function tag(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes)
    .map(([key, value]) =>
      value === undefined ? "" : ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
    )
    .join("");
  return content ? `<${name}${written}>${content}</${name}>` : `<${name}${written}/>`;
}

export function textTag(words: string, attributes: Attributes): string {
  return tag("text", attributes, escaped(words));
}

/** One line, centred on `middle`. Not every program knows `dominant-baseline`, so the baseline is worked out. */
export function text(words: string, x: number, middle: number, attributes: Attributes = {}): string {
  return textTag(words, { x, y: middle + 4, ...attributes });
}

/** About how wide a text is at the figures' size. The reader's font may be another, so it is generous. */
export function widthOf(words: string): number {
  return 6.6 * words.length;
}

export function moved(x: number, y: number, content: string): string {
  return tag("g", { transform: `translate(${rounded(x)} ${rounded(y)})` }, content);
}

/** Cut off outside a box at the origin. Equal boxes may share an id. */
export function clipped(width: number, height: number, content: string): string {
  const id = `box-${Math.round(width)}-${Math.round(height)}`;
  return tag("clipPath", { id }, tag("rect", { width, height })) + tag("g", { "clip-path": `url(#${id})` }, content);
}

export function figureOf(width: number, height: number, content: string): Figure {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const boxes = new Set<string>();
  const once = content.replace(/<clipPath .*?<\/clipPath>/g, (box) => (boxes.has(box) ? "" : (boxes.add(box), box)));
  const root = { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox: `0 0 ${size.width} ${size.height}` };
  const style = { "font-family": FONT, "font-size": 12, fill: ink("text") };
  return { ...size, svg: tag("svg", { ...root, ...style }, tag("rect", { ...size, fill: ink("panel") }) + once) };
}
