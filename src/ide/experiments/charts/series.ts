import { ink, rounded, tag } from "../../export/svg";
import type { Setup } from "./choices";
import { shortened } from "./drawing";
import type { Combination } from "./data";
import { nameScale, numberScale, type Scale } from "./scales";

const COLOURS = 6;
/** With five shapes and six colours, this many series all look different. */
const MOST_SERIES = 30;
/** Shapes tell the series apart in black and white. Each starts at its centre. */
const SHAPES = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0z",
  "m-3 -3h6v6h-6z",
  "m0 -4.5l4 7h-8z",
  "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z",
  "m0 4.5l4 -7h-8z",
];

/** The combinations that share a value of the second parameter, in the order of the first. */
export interface Series {
  label: string;
  colour: string;
  shape: string;
  combinations: Combination[];
}

export const point = (x: number, y: number) => `${rounded(x)} ${rounded(y)}`;

export function stroke(d: string, colour: string, width = 1.25, dashes?: string): string {
  return d && tag("path", { d, fill: "none", stroke: colour, "stroke-width": width, "stroke-dasharray": dashes });
}

export function markers(
  { colour, shape }: Pick<Series, "colour" | "shape">,
  points: string[],
  isHollow = false,
): string {
  const d = points.map((at) => `M${at}${shape}`).join("");
  return d && tag("path", isHollow ? { d, fill: ink("panel"), stroke: colour } : { d, fill: colour });
}

export const KEY_LOOK = { colour: ink("muted"), shape: SHAPES[0] };

/** The index of a combination's value of the first parameter. */
function slotsOf({ across }: Setup): (combination: Combination) => number {
  const slots = new Map(across?.levels.map((level, index) => [level, index]));
  return ({ levels }) => (across ? (slots.get(levels[across.column]) ?? 0) : 0);
}

export function seriesOf(setup: Setup): { series: Series[]; notes: string[] } {
  const { second, shown } = setup;
  const slotOf = slotsOf(setup);
  const ordered = shown.toSorted((a, b) => slotOf(a) - slotOf(b));
  const look = (index: number) => ({ colour: ink(`series-${index % COLOURS}`), shape: SHAPES[index % SHAPES.length] });
  if (!second) return { series: [{ label: "", ...look(0), combinations: ordered }], notes: [] };
  const series = second.levels.slice(0, MOST_SERIES).map((level, index) => ({
    label: `${second.name} = ${shortened(level.label)}`,
    ...look(index),
    combinations: ordered.filter(({ levels }) => levels[second.column] === level),
  }));
  const note = `Only the first ${MOST_SERIES} of the ${second.levels.length} values of ${second.name} are drawn.`;
  return { series, notes: second.levels.length > MOST_SERIES ? [note] : [] };
}

export function legendOfSeries(series: readonly Series[]) {
  return series.filter(({ label }) => label).map((one) => ({ label: one.label, sample: markers(one, [point(14, 0)]) }));
}

/** The first parameter as an axis, and where on it a combination lies. */
export function parameterScale(setup: Setup, isOfNumbers: boolean): [Scale, (combination: Combination) => number] {
  const { across, isLogAcross } = setup;
  if (!across || !isOfNumbers)
    return [nameScale(across?.name ?? "", across?.levels.map(({ label }) => label) ?? ["All runs"]), slotsOf(setup)];
  const values = across.levels.map(({ value }) => Number(value));
  return [numberScale(across.name, values, isLogAcross), ({ values }) => Number(values[across.column])];
}
