import { formatDuration, formatNumber } from "../../text/quantities";
import type { Span } from "./view";

const TIME_TICK_PIXELS = 110;
const [LEVEL_TICK_PIXELS, LEAST_LEVEL_PIXELS] = [36, 24];

/** Beyond this, arithmetic on a range would overflow. */
export function isDrawable(value: number): boolean {
  return Math.abs(value) < 1e300;
}

/** The least and the greatest value that can be drawn, drawn apart if they are equal. */
export function rangeOf(values: readonly number[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (isDrawable(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) return [0, 1];
  const slack = high - low > 1e-12 * Math.abs(high) ? 0 : Math.abs(high) / 2 || 1;
  return [low - slack, high + slack];
}

/** Round numbers within the span, about `gap` pixels apart, and never fewer than two. */
export function ticksOf([from, to]: Span, pixels: number, gap = TIME_TICK_PIXELS): number[] {
  const rough = (to - from) * Math.min(gap / pixels, 0.25);
  const decade = Number(`1e${Math.floor(Math.log10(rough))}`);
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= 0.75 * rough) ?? 10);
  const first = Math.ceil(from / step - 1e-9);
  return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step);
}

/** For a vertical axis. A low plot leaves some out, so that their labels do not crowd, but keeps two. */
export function levelTicksOf(levels: Span, pixels: number): number[] {
  const ticks = ticksOf(levels, pixels, LEVEL_TICK_PIXELS);
  const step = ticks[1] - ticks[0];
  if (!((pixels * step) / (levels[1] - levels[0]) < LEAST_LEVEL_PIXELS)) return ticks;
  const halves = [0, 1].map((parity) => ticks.filter((tick) => Math.abs(Math.round(tick / step)) % 2 === parity));
  return halves.find(({ length }) => length >= 2) ?? ticks;
}

/** Zoomed in, only the first tick has its whole time, and the others a short offset from it. */
export function tickLabels(ticks: readonly number[]): string[] {
  const step = ticks.length > 1 ? ticks[1] - ticks[0] : Infinity;
  const isZoomedIn = ticks[0] > 20 * step;
  return ticks.map((time, index) => {
    if (!isZoomedIn) return ticks[ticks.length - 1] >= 1 ? `${formatNumber(time)} s` : formatDuration(time);
    return index === 0 ? `${formatNumber(time, 15)} s` : `+${formatDuration(index * step, 2)}`;
  });
}

/** The time under a pixel, with no more digits than the pixel is worth. */
export function timeAt([from, to]: Span, x: number, pixels: number): number {
  const time = from + (Math.min(Math.max(x, 0), pixels) / pixels) * (to - from);
  const decimals = Math.min(12, Math.max(0, Math.ceil(-Math.log10((to - from) / pixels))));
  return Number(time.toFixed(decimals));
}
