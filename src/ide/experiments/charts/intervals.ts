import type { Interval } from "../../../run/sweep/estimates";
import { shareIn } from "../../../run/sweep/grouping";
import type { Axis } from "../../export/axes";
import { rounded, text } from "../../export/svg";
import type { Setup } from "./choices";
import { type Chart, drawPlot, type Plot, type Target } from "./drawing";
import { type Combination, nameOf, OUTCOME_WORDS } from "./data";
import { fits, numberScale } from "./scales";
import { KEY_LOOK, legendOfSeries, markers, parameterScale, point, type Series, seriesOf, stroke } from "./series";
import { estimateFor, summaryTable } from "./tables";
import { describeEstimate, describeShare, noteOn, notesOnRuns, notesOnShare, scopeOf } from "./wording";

const CAP = 3;
const DASHES = "4 3";

/** What is drawn for one combination. */
interface Reading {
  value?: number;
  interval?: Interval;
  median?: number;
  describe: () => string;
}

interface Look {
  title: string;
  isLog: boolean;
  /** Values that the axis shows in any case. */
  spans?: number[];
  hasMedians?: boolean;
}

/** Stands at the edge of a plot for a value that has no place in it. */
export function offScale(value: number | undefined, x: number, up: Axis, colour: string): { y: number; mark: string } {
  const y = value !== undefined && value > 0 ? 7 : up.length - 7;
  const sign = value === undefined ? "×" : value === Infinity ? "∞" : value > 0 ? "↑" : "↓";
  return { y, mark: text(sign, x, y, { "text-anchor": "middle", fill: colour, "font-weight": 700 }) };
}

/** Joins neighbours, and leaves a gap where one is missing. */
const through = (points: readonly (string | undefined)[]) =>
  points.map((at, index) => (at ? `${points[index - 1] ? "L" : "M"}${at}` : "")).join("");

function intervalPlot(setup: Setup, look: Look, read: (combination: Combination) => Reading) {
  const { isLog, hasMedians } = look;
  const isOfNumbers = setup.across?.isNumeric ?? false;
  const [across, valueAcross] = parameterScale(setup, isOfNumbers);
  const { series, notes } = seriesOf(setup);
  const hasPlace = (combination: Combination) => !isOfNumbers || fits(valueAcross(combination), setup.isLogAcross);
  const readings = series.map(({ combinations }) =>
    combinations.filter(hasPlace).map((combination) => ({ combination, ...read(combination) })),
  );
  const all = readings.flat();
  const values = all.flatMap(({ value, interval, median }) => [value, ...(interval ?? []), hasMedians ? median : null]);

  function drawSeries(one: Series, index: number, axis: Axis, up: Axis, targets: Target[]) {
    // Along names, series stand side by side. Along numbers, a shift would be read as a value.
    const step = isOfNumbers ? 0 : Math.min(18, axis.length / axis.ticks.length / (series.length + 1));
    const height = (value: number) => up.length - up.place(value);
    const [means, medians]: (string | undefined)[][] = [[], []];
    let [bars, signs] = ["", ""];
    for (const { combination, value, interval, median, describe } of readings[index]) {
      const x = axis.place(valueAcross(combination)) + step * (index - (series.length - 1) / 2);
      const { y, mark } = fits(value, isLog) ? { y: height(value), mark: "" } : offScale(value, x, up, one.colour);
      signs += mark;
      means.push(mark ? undefined : point(x, y));
      medians.push(hasMedians && fits(median, isLog) ? point(x, height(median)) : undefined);
      if (interval && !mark) {
        const caps = interval
          .filter((end) => fits(end, isLog))
          .map((end) => `M${point(x - CAP, height(end))}h${2 * CAP}`);
        bars += `M${point(x, height(interval[0]))}V${rounded(height(interval[1]))}${caps.join("")}`;
      }
      targets.push({ x, y, combination, describe: () => `${nameOf(setup.results, combination)}: ${describe()}` });
    }
    const [dashed, line] = isOfNumbers ? [through(medians), through(means)] : ["", ""];
    const [hollow, solid] = [medians, means].map((points) => points.filter((at) => at !== undefined));
    return {
      behind: stroke(dashed, one.colour, 1, DASHES) + markers(one, hollow, true),
      front: stroke(line, one.colour, 1.5) + stroke(bars, one.colour) + markers(one, solid) + signs,
    };
  }

  const key = (label: string, isHollow: boolean) => ({
    label,
    sample:
      stroke(isOfNumbers ? "M0 0H20" : "", KEY_LOOK.colour, 1, isHollow ? DASHES : undefined) +
      markers(KEY_LOOK, [point(10, 0)], isHollow),
  });
  const plot: Plot = {
    across,
    up: numberScale(look.title, [...values, ...(look.spans ?? [])], isLog),
    legend: [...legendOfSeries(series), ...(hasMedians ? [key("mean", false), key("median", true)] : [])],
    marks(axis, up) {
      const targets: Target[] = [];
      const drawn = series.map((one, index) => drawSeries(one, index, axis, up, targets));
      return { content: [...drawn.map(({ behind }) => behind), ...drawn.map(({ front }) => front)].join(""), targets };
    },
  };
  const count = (test: (reading: Reading) => boolean) => all.filter(test).length;
  const isCut = ({ value, interval }: Reading) => fits(value, isLog) && !!interval?.some((end) => !fits(end, isLog));
  const isOff = (value?: number) => value !== undefined && !fits(value, isLog);
  notes.push(
    ...noteOn(setup.shown.filter((one) => !hasPlace(one)).length, "combination", "left out, off the horizontal axis"),
    ...noteOn(
      count(({ value }) => value === undefined),
      "combination",
      "without a value, marked ×",
    ),
    ...noteOn(
      count(({ value }) => isOff(value)),
      "mean",
      "off the scale, marked at the edge",
    ),
    ...noteOn(hasMedians ? count(({ median }) => isOff(median)) : 0, "median", "off the scale, not drawn"),
    ...noteOn(count(isCut), "interval", "cut off at the edge"),
    ...noteOn(
      count(({ value, interval }) => fits(value, isLog) && !interval),
      "mean",
      "of one run, without an interval",
    ),
  );
  if (all.length > 0 && all.every(({ interval }) => interval && interval[0] === interval[1]))
    notes.push("Every seed gave the same value, so the intervals have no width.");
  return { plot, notes };
}

export const againstFirst = ({ across }: Setup) => (across ? ` against ${across.name}` : "");

export function meansChart(setup: Setup): Chart {
  const { metric, isLogUp, hasMedians } = setup;
  const { plot, notes } = intervalPlot(setup, { title: metric.title, isLog: isLogUp, hasMedians }, (combination) => {
    const estimate = estimateFor(combination, metric);
    const { mean, interval, median } = estimate;
    return { value: mean, interval, median, describe: () => describeEstimate(estimate) };
  });
  return {
    title: `Mean ${metric.name}${againstFirst(setup)}`,
    caption: `Means with 95% confidence intervals (Student's t). ${scopeOf(setup)}`,
    notes: [...notesOnRuns(setup, [metric]), ...notes],
    draw: (size) => drawPlot(plot, size),
    table: () => summaryTable(setup, [metric], []),
  };
}

export function sharesChart(setup: Setup): Chart {
  const { outcome } = setup;
  const title = `Runs that ${OUTCOME_WORDS[outcome]}`;
  const { plot, notes } = intervalPlot(setup, { title: `${title} (%)`, isLog: false, spans: [0] }, (combination) => {
    const share = shareIn(combination, outcome);
    const interval = share.interval && ([100 * share.interval[0], 100 * share.interval[1]] as const);
    return { value: share.value && 100 * share.value, interval, describe: () => describeShare(share) };
  });
  return {
    title: title + againstFirst(setup),
    caption: `Shares with 95% confidence intervals (Wilson). ${scopeOf(setup)}`,
    notes: [...notesOnShare(setup, outcome), ...notes],
    draw: (size) => drawPlot(plot, size),
    table: () => summaryTable(setup, [], [outcome]),
  };
}
