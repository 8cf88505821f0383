import { formatDuration, formatNumber } from "../../text/quantities";
import { ticksOf } from "../traces/scales";
import type { Span } from "../traces/view";
import { ink, moved, rounded, tag, text, widthOf } from "./svg";

const TICK_LENGTH = 4;
const LINE_HEIGHT = 18;
const SAMPLE_WIDTH = 24;
/** What an axis below a plot takes, with its title. */
export const AXIS_HEIGHT = 42;

export interface Axis {
  title: string;
  /** In pixels: across from the left, or up from the bottom. */
  length: number;
  place: (value: number) => number;
  ticks: { at: number; label: string }[];
}

export function axisOf(
  title: string,
  range: Span,
  length: number,
  gap: number,
  label = (value: number) => formatNumber(value, 12),
): Axis {
  const place = (value: number) => ((value - range[0]) / (range[1] - range[0])) * length;
  return {
    title,
    length,
    place,
    ticks: ticksOf(range, length, gap).map((value) => ({ at: place(value), label: label(value) })),
  };
}

/** In the unit that suits the range. Zoomed far in, it counts from its first tick. */
export function timeAxisOf(title: string, range: Span, length: number): Axis {
  const gap = 80;
  const [first, second] = ticksOf(range, length, gap);
  const base = first > 1000 * (second - first) ? first : 0;
  const unit = formatDuration(range[1] - base).split(" ")[1];
  const perSecond = Math.pow(1000, ["s", "ms", "µs", "ns", "ps"].indexOf(unit));
  const after = base === 0 ? "" : ` after ${formatNumber(base, 15)} s`;
  return axisOf(`${title}${after} (${unit})`, range, length, gap, (time) =>
    formatNumber((time - base) * perSecond, base ? 3 : 9),
  );
}

const line = (d: string, colour: string) => tag("path", { d, fill: "none", stroke: ink(colour), "stroke-width": 0.75 });

export function gridOf(across: Axis, height: number, up?: Axis): string {
  const upright = across.ticks.map(({ at }) => `M${rounded(at)} 0V${height}`);
  const level = up?.ticks.map(({ at }) => `M0 ${rounded(height - at)}H${across.length}`) ?? [];
  return line([...upright, ...level].join(""), "border");
}

export function borderOf(width: number, height: number): string {
  return line(`M0 0H${width}V${height}H0Z`, "muted");
}

/** Under a plot whose lower edge is at `y`. */
export function bottomAxis({ title, length, ticks }: Axis, y: number): string {
  const centred = { "text-anchor": "middle" };
  const labels = ticks.map(({ at, label }) => text(label, at, 14, centred)).join("");
  const marks = line(ticks.map(({ at }) => `M${rounded(at)} 0v${TICK_LENGTH}`).join(""), "muted");
  return moved(0, y, marks + labels + text(title, length / 2, 32, centred));
}

/** What an axis to the left of a plot takes, with its title. */
export function marginOf({ ticks }: Axis): number {
  return 34 + Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
}

export function leftAxis({ title, length, ticks }: Axis, margin: number): string {
  const labels = ticks.map(({ at, label }) => text(label, -7, length - at, { "text-anchor": "end" })).join("");
  const marks = line(ticks.map(({ at }) => `M0 ${rounded(length - at)}h${-TICK_LENGTH}`).join(""), "muted");
  const name = text(title, -length / 2, 12 - margin, { "text-anchor": "middle", transform: "rotate(-90)" });
  return marks + labels + (title && name);
}

/** A sample is drawn from the origin to the right, and centred on it in height. */
export function legendOf(
  entries: readonly { label: string; sample: string }[],
  width: number,
): { content: string; height: number } {
  let [x, y, content] = [0, LINE_HEIGHT / 2, ""];
  for (const { label, sample } of entries) {
    const length = SAMPLE_WIDTH + widthOf(label);
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE_HEIGHT];
    content += moved(x, y, sample + text(label, SAMPLE_WIDTH, 0));
    x += length + 14;
  }
  return { content, height: entries.length === 0 ? 0 : y + LINE_HEIGHT / 2 + 2 };
}
