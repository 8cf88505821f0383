import { formatNumber } from "../../../text/quantities";
import type { Axis } from "../../export/axes";
import { isDrawable, rangeOf, ticksOf } from "../../traces/scales";

/** Pixels between the outermost values and the ends of an axis. */
const ROOM = 16;

/** An axis that waits for its length. */
export type Scale = (length: number, gap: number) => Axis & { isOfNames?: boolean };

export function fits(value: number | null | undefined, isLog: boolean): value is number {
  return typeof value === "number" && isDrawable(value) && (!isLog || value > 0);
}

function logTicks(low: number, high: number, length: number, gap: number): number[] {
  if (high - low < 1) return ticksOf([Math.pow(10, low), Math.pow(10, high)], length, 1.3 * gap);
  const decadePixels = length / (high - low);
  const multiples = decadePixels > 2.4 * gap || high - low < 2 ? [1, 2, 5] : [1];
  const stride = multiples.length > 1 ? 1 : Math.ceil((0.7 * gap) / decadePixels);
  const ticks: number[] = [];
  for (let power = Math.floor(low / stride) * stride; power <= high; power += stride)
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  return ticks.filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high);
}

/** All with a power of ten, if one needs it. */
function labelsOf(ticks: readonly number[]): string[] {
  const labels = ticks.map((tick) => formatNumber(tick, 14));
  if (!labels.some((label) => label.includes("e"))) return labels;
  return labels.map((label) => (label === "0" ? label : Number(label).toExponential().replace("e+", "e")));
}

/** It spans those of the values that fit on it. Others are placed at its ends. */
export function numberScale(
  title: string,
  values: readonly (number | null | undefined)[],
  isLog: boolean,
  room = ROOM,
): Scale {
  const spaced = isLog ? Math.log10 : (value: number) => value;
  const fitting = values.filter((value) => fits(value, isLog));
  const [least, largest] = rangeOf(fitting.map(spaced));
  const isWhole = fitting.every(Number.isInteger);
  return (length, gap) => {
    const extra = (largest - least) * (room / (length - 2 * room));
    const [low, high] = [least - extra, largest + extra];
    const place = (value: number) =>
      isLog && value <= 0 ? 0 : length * Math.min(Math.max((spaced(value) - low) / (high - low), 0), 1);
    const round = isLog ? logTicks(low, high, length, gap) : ticksOf([low, high], length, gap);
    const whole = round.filter(Number.isInteger);
    const marked = isWhole && whole.length > 1 ? whole : round;
    const ticks = labelsOf(marked).map((label, index) => ({ at: place(marked[index]), label }));
    return { title, length, place, ticks };
  };
}

/** Slots of equal width. It places the index of a name in the middle of its slot. */
export function nameScale(title: string, names: readonly string[]): Scale {
  return (length) => {
    const place = (index: number) => ((index + 0.5) * length) / names.length;
    return { title, length, place, ticks: names.map((label, index) => ({ at: place(index), label })), isOfNames: true };
  };
}
