import type { MouseEvent } from "react";
import type { Series } from "../../run/record";
import { valueAt } from "../../run/statistics";
import { MOST_LINES } from "./curves";
import { snapToEvent } from "./navigate";
import { timeAt } from "./scales";
import { type Frame, HEADER_WIDTH } from "./tracks";
import { useView } from "./view";

const SNAP_PIXELS = 4;

/** From the start of the time axis, for an event on the timeline, its ruler or a track. */
export function pixelOf({ clientX, currentTarget }: MouseEvent): number {
  return clientX - (currentTarget.closest(".timeline") ?? currentTarget).getBoundingClientRect().left - HEADER_WIDTH;
}

/** The time under a pixel, or that of an event close to it. */
export function snappedTime(x: number, { record, span, width }: Frame): number {
  const time = snapToEvent(record, timeAt(span, x, width), (SNAP_PIXELS * (span[1] - span[0])) / width);
  return Math.min(Math.max(time, span[0]), span[1]);
}

/** Over a header there is no time, so the cursor's stands in. */
export function timeOfPointer(event: MouseEvent, frame: Frame): number {
  const x = pixelOf(event);
  return x < 0 ? (useView.getState().cursor ?? frame.span[0]) : snappedTime(x, frame);
}

/** The range of the vertical axis that each plot was last drawn with. */
export const drawnLevels = new WeakMap<Series, readonly [low: number, high: number]>();

/** The column whose line of the legend, or else whose curve, is nearest to the pointer. */
export function nearestColumn({ target, currentTarget, clientY }: MouseEvent, series: Series, time: number): number {
  const named = (target as Element).closest("[data-column]")?.getAttribute("data-column");
  if (named) return Number(named);
  const [low, high] = drawnLevels.get(series) ?? [0, 1];
  const { bottom, height } = currentTarget.getBoundingClientRect();
  const level = low + ((bottom - clientY) / height) * (high - low);
  const distances = series.columns
    .slice(0, MOST_LINES)
    .map((_, column) => Math.abs(Number(valueAt(series, column, time)) - level));
  return Math.max(0, distances.indexOf(Math.min(...distances.filter((distance) => distance >= 0))));
}
