import type { Series } from "../../run/record";
import { valueAt } from "../../run/statistics";
import { thin } from "../../run/thinning";
import { isDrawable, rangeOf } from "./scales";

type Range = readonly [low: number, high: number];

export interface XyCurve {
  /** For SVG, in a box of the given size. */
  path: string;
  ranges: [x: Range, y: Range];
  pointAt(time: number): [x: number, y: number] | undefined;
}

interface Box {
  width: number;
  height: number;
  equalScales: boolean;
}

/** A long record is cut into this many stretches of time, and each keeps the extremes of both signals. */
const STRETCHES = 1500;

function widened([low, high]: Range, length: number): Range {
  return [(low + high - length) / 2, (low + high + length) / 2];
}

function draw(series: Series, { width, height, equalScales }: Box): XyCurve {
  const end = series.times.at(series.length - 1);
  const times = [...new Set([0, 1].flatMap((column) => thin(series, column, 0, end, STRETCHES).x))].sort(
    (a, b) => a - b,
  );
  const valuesAt = (time: number) => [0, 1].map((column) => Number(valueAt(series, column, time)));
  const points = times.map(valuesAt).filter((point) => point.every(isDrawable));
  let [across, up] = [0, 1].map((column): Range => rangeOf(points.map((point) => point[column])));
  if (equalScales) {
    const perPixel = Math.max((across[1] - across[0]) / width, (up[1] - up[0]) / height);
    [across, up] = [widened(across, perPixel * width), widened(up, perPixel * height)];
  }
  const place = ([x, y]: number[]): [number, number] => [
    (width * (x - across[0])) / (across[1] - across[0]),
    (height * (up[1] - y)) / (up[1] - up[0]),
  ];
  return {
    path: points
      .map(
        (point, index) =>
          (index === 0 ? "M" : "L") +
          place(point)
            .map((pixel) => pixel.toFixed(1))
            .join(" "),
      )
      .join(""),
    ranges: [across, up],
    pointAt: (time) => (valuesAt(time).every(isDrawable) ? place(valuesAt(time)) : undefined),
  };
}

const drawn = new WeakMap<Series, Map<string, { rows: number; curve: XyCurve }>>();

/** The second column of a series that has rows, against its first. It is kept, so that moving the cursor is cheap. */
export function xyCurve(series: Series, box: Box): XyCurve {
  const key = JSON.stringify(box);
  const bySize = drawn.get(series) ?? new Map<string, { rows: number; curve: XyCurve }>();
  drawn.set(series, bySize);
  let entry = bySize.get(key);
  if (entry?.rows !== series.length) bySize.set(key, (entry = { rows: series.length, curve: draw(series, box) }));
  return entry.curve;
}
