import type { Series } from "../../run/record";
import { thin } from "../../run/thinning";
import { colourOf } from "./colours";
import { describeRun, isPinned, type KeptRun, type Runs } from "./runs";
import { isDrawable, rangeOf } from "./scales";
import { type Frame, keyOf, plotsOf } from "./tracks";

export const MOST_LINES = 24;
/** A log's rows are marked while they are at least this many pixels apart on average. */
const MARK_PIXELS = 8;
/** The previous run widens the axis each way by at most this many times the rest, or one that diverged would flatten all. */
const FADED_REACH = 1;
const PINNED_DASHES = [
  [6, 3],
  [2, 3],
  [8, 3, 2, 3],
  [12, 4],
];
const OVERLAY_DASHES = [[], [4, 2], [1, 2], [8, 2, 1, 2]];

/** How a line is drawn. The colour is a token's name. */
export interface Look {
  colour: string;
  width: number;
  opacity: number;
  dashes: number[];
}

/** One line of a plot, thinned to its pixels. The screen and the figures draw the same. */
export interface Curve extends Look {
  role: "present" | "previous" | "pinned" | "overlay";
  /** For a legend. All the lines of an earlier run share one. */
  label: string;
  x: number[];
  y: number[];
  held: boolean;
  /** How many of its first points get a dot. */
  marks: number;
}

export const PREVIOUS_LOOK: Look = { colour: "muted", width: 1.5, opacity: 0.28, dashes: [] };

export function pinnedLook(number: number): Look {
  return { colour: "muted", width: 1.25, opacity: 0.8, dashes: PINNED_DASHES[(number - 1) % PINNED_DASHES.length] };
}

export function overlayLook(column: number): Look {
  return { colour: "text", width: 1, opacity: 0.8, dashes: OVERLAY_DASHES[column % OVERLAY_DASHES.length] };
}

export function labelOf({ info }: Series, column: number): string {
  return info.kind === "log" ? "value" : info.columns[column].label;
}

function pointsOf(series: Series, column: number, { span, width }: Frame, reached: number) {
  const { held } = series.info.columns[column];
  const { x, y } = thin(series, column, ...span, width);
  const rows = x.length;
  const end = Math.min(reached, series.cutAt);
  if (held && rows > 0 && x[rows - 1] < end) {
    x.push(end);
    y.push(y[rows - 1]);
  }
  return { x, y, held, marks: series.info.kind === "log" && rows * MARK_PIXELS < width ? rows : 0 };
}

const columnsOf = ({ columns }: Series) => [...columns.keys()].slice(0, MOST_LINES);

/** The columns of the files that lie on a plot. */
export function overlaysOn(series: Series, { record }: Frame, { overlays }: Pick<Runs, "overlays">) {
  return overlays
    .filter(({ plot }) => (plot ?? keyOf(plotsOf(record)[0])) === keyOf(series))
    .flatMap(({ file, series }) =>
      columnsOf(series).map((column) => ({ series, column, label: `${labelOf(series, column)} (${file})` })),
    );
}

/** The present run's lines first, then those that it is compared with. */
export function curvesOf(series: Series, frame: Frame, reached: number, runs: Runs): Curve[] {
  const { shown, previous, pinned } = runs;
  const colourAt = (column: number) => colourOf(frame.record, series, column);

  function earlier(run: KeptRun, role: Curve["role"], look: Look): Curve[] {
    const old = run.plots.get(keyOf(series));
    if (!old || old === series) return [];
    return columnsOf(old).map((column) => {
      // Wires may have moved since, so a signal is known by its name before its place.
      const namesake = series.info.columns.findIndex(({ label }) => label === old.info.columns[column].label);
      const place = namesake < 0 ? column : namesake;
      const colour = place < series.columns.length ? colourAt(place) : look.colour;
      return {
        ...pointsOf(old, column, frame, run.reached),
        ...look,
        colour,
        role,
        marks: 0,
        label: describeRun(run, shown),
      };
    });
  }

  return [
    ...columnsOf(series).map((column): Curve => ({
      ...pointsOf(series, column, frame, reached),
      ...{ colour: colourAt(column), width: 1.5, opacity: 1, dashes: [] },
      role: "present",
      label: labelOf(series, column),
    })),
    ...(previous && !isPinned(runs, previous) ? earlier(previous, "previous", PREVIOUS_LOOK) : []),
    ...pinned.flatMap((run) => earlier(run, "pinned", pinnedLook(run.number))),
    ...overlaysOn(series, frame, runs).map(({ series, column, label }, index): Curve => ({
      ...pointsOf(series, column, frame, 0),
      ...overlayLook(index),
      role: "overlay",
      label,
    })),
  ];
}

/** A text has no height, so each is a mark on the zero line. These are their times. */
export function textTimesOf(series: Series, { span, width }: Frame): number[] {
  if (series.texts.size === 0) return [];
  const { x, y } = thin(series, 0, ...span, width);
  return x.filter((_, row) => Number.isNaN(y[row]));
}

/** What the vertical axis must hold. */
export function levelsOf(curves: readonly Curve[], hasTexts: boolean): [low: number, high: number] {
  const valuesOf = (isFaded: boolean) => curves.flatMap(({ role, y }) => ((role === "previous") === isFaded ? y : []));
  const [values, faded] = [valuesOf(false).concat(hasTexts ? [0] : []), valuesOf(true).filter(isDrawable)];
  const [low, high] = rangeOf(values);
  const reach = values.length === 0 ? Infinity : FADED_REACH * (high - low);
  return rangeOf(values.concat(faded.map((value) => Math.min(Math.max(value, low - reach), high + reach))));
}
