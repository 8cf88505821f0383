import type { RunRow } from "../../../run/sweep/rows";
import { type Axis, AXIS_HEIGHT, borderOf, bottomAxis, gridOf, leftAxis, legendOf, marginOf } from "../../export/axes";
import { type Figure, figureOf, ink, moved, text, widthOf } from "../../export/svg";
import type { Table } from "../../export/track-table";
import type { Combination } from "./data";
import type { Scale } from "./scales";

export interface Size {
  width: number;
  /** Of the plot alone. */
  height: number;
}

/** Something in a chart that can be pointed at: a run, or else all the runs of a combination. */
export interface Target {
  x: number;
  y: number;
  /** Half its width and height, if it is more than a point. */
  reach?: readonly [number, number];
  combination: Combination;
  row?: RunRow;
  describe: () => string;
}

export interface Drawing extends Size {
  content: string;
  targets: Target[];
}

/** The screen and the file show the same drawing. */
export interface Chart {
  title: string;
  /** What the marks mean, and of which runs they are. */
  caption: string;
  /** What is left out, or cannot be taken at face value. */
  notes: string[];
  draw: (size: Size) => Drawing;
  table: () => Table;
}

export interface Plot {
  across: Scale;
  up: Scale;
  legend?: { label: string; sample: string }[];
  /** Pixels to keep free on the right. */
  aside?: number;
  /** Its origin is the top left corner of the plot. */
  marks(across: Axis, up: Axis): { content: string; targets: Target[] };
}

const PAPER: Size = { width: 640, height: 320 };
const [TOP, RIGHT, LINE_HEIGHT, LONGEST_LABEL] = [8, 24, 16, 28];
/** The sine and cosine of the slant of labels that do not fit side by side. */
const SLANT = Math.SQRT1_2;

/** Cuts out the middle, since long values often differ only at one end. */
export function shortened(label: string): string {
  const letters = [...label];
  const half = LONGEST_LABEL / 2;
  return letters.length > LONGEST_LABEL ? [...letters.slice(0, half), "…", ...letters.slice(1 - half)].join("") : label;
}

const widestOf = ({ ticks }: Axis) => ticks.reduce((widest, { label }) => Math.max(widest, widthOf(label)), 0);
const spacingOf = ({ ticks, length }: Axis) =>
  ticks.length > 1 ? ticks[ticks.length - 1].at - ticks[ticks.length - 2].at : length;

function thinned(axis: Axis, pixels: number): Axis {
  const stride = Math.ceil(pixels / spacingOf(axis));
  const kept = axis.ticks.filter((_, index) => index % stride === 0);
  return { ...axis, ticks: kept.map(({ at, label }) => ({ at, label: shortened(label) })) };
}

/** `overhang` is how far its labels reach to the left of the plot. */
function footOf(axis: Axis, y: number): { content: string; height: number; overhang: number } {
  const isOfNumbers = axis.ticks.every(({ label }) => !Number.isNaN(Number(label)));
  const room = widestOf(axis) + 6;
  if (isOfNumbers || room <= spacingOf(axis))
    return { content: bottomAxis(thinned(axis, room), y), height: AXIS_HEIGHT, overhang: 0 };
  const sparse = thinned(axis, LINE_HEIGHT / SLANT);
  const depth = SLANT * widestOf(sparse);
  const slanted = { "text-anchor": "end", transform: "rotate(-45)" };
  const content =
    bottomAxis({ ...sparse, title: "", ticks: sparse.ticks.map(({ at }) => ({ at, label: "" })) }, y) +
    sparse.ticks.map(({ at, label }) => moved(at, y + 10, text(label, 0, 0, slanted))).join("") +
    text(axis.title, axis.length / 2, y + depth + 22, { "text-anchor": "middle" });
  const overhang = Math.max(...sparse.ticks.map(({ at, label }) => SLANT * widthOf(label) - at));
  return { content, height: depth + 32, overhang };
}

export function drawPlot(plot: Plot, { width, height }: Size): Drawing {
  const wholeUp = plot.up(height, 48);
  const up = thinned(wholeUp, LINE_HEIGHT - 2);
  const acrossFrom = (left: number) => plot.across(Math.max(width - left - RIGHT - (plot.aside ?? 0), 80), 80);
  const left = Math.max(marginOf(up), footOf(acrossFrom(marginOf(up)), height).overhang + 8);
  const across = acrossFrom(left);
  const legend = legendOf(plot.legend ?? [], across.length);
  const top = TOP + legend.height;
  const { content, targets } = plot.marks(across, wholeUp);
  const grid = gridOf(across.isOfNames ? { ...across, ticks: [] } : across, height, wholeUp.isOfNames ? undefined : up);
  const foot = footOf(across, height);
  const axes = borderOf(across.length, height) + leftAxis(up, marginOf(up)) + foot.content;
  return {
    width: left + across.length + RIGHT + (plot.aside ?? 0),
    height: top + height + foot.height,
    content: moved(left, TOP / 2, legend.content) + moved(left, top, grid + content + axes),
    targets: targets.map((target) => ({ ...target, x: target.x + left, y: target.y + top })),
  };
}

function linesOf(sentences: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of sentences.split(" ")) {
    if (lines.length > 0 && widthOf(`${lines.at(-1)} ${word}`) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** The caption and the notes go with it, so that the file hides nothing that the screen says. */
export function paperFigure(chart: Chart): Figure {
  const { width, height, content } = chart.draw(PAPER);
  const small = { "font-size": 10, fill: ink("muted") };
  const lines = linesOf([chart.caption, ...chart.notes].join(" "), ((width - 16) * 12) / small["font-size"]);
  const caption = lines.map((line, index) => text(line, 8, height + 8 + 14 * index, small)).join("");
  return figureOf(width, height + 14 * lines.length + 8, content + moved(0, 0, caption));
}

/** What a pointer means: the nearest targets within reach. There are several if they lie on each other. */
export function targetsAt(targets: readonly Target[], x: number, y: number): Target[] {
  let [nearest, least]: [Target | undefined, number] = [undefined, 24];
  for (const target of targets) {
    const [across, up] = target.reach ?? [0, 0];
    const distance = Math.hypot(Math.max(0, Math.abs(x - target.x) - across), Math.max(0, Math.abs(y - target.y) - up));
    if (distance < least) [nearest, least] = [target, distance];
  }
  if (!nearest) return [];
  if (nearest.reach) return [nearest];
  const at = nearest;
  return [
    at,
    ...targets.filter((other) => other !== at && !other.row && Math.hypot(other.x - at.x, other.y - at.y) < 2),
  ];
}
