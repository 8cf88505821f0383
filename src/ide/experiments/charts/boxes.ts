import type { Axis } from "../../export/axes";
import { rounded, tag } from "../../export/svg";
import type { Setup } from "./choices";
import { type Chart, drawPlot, type Plot, type Target } from "./drawing";
import { againstFirst, offScale } from "./intervals";
import { type Combination, nameOf, type Quantity } from "./data";
import { fits, numberScale } from "./scales";
import { legendOfSeries, markers, parameterScale, point, type Series, seriesOf, stroke } from "./series";
import { estimateFor, summaryTable } from "./tables";
import { describeRun, figure, noteOn, notesOnRuns, scopeOf } from "./wording";

/** Tukey's rule, in heights of the box. */
const WHISKER_REACH = 1.5;
const WIDEST_BOX = 44;

export function boxOf(combination: Combination, metric: Quantity) {
  const { median, lowerQuartile: lower = median, upperQuartile: upper = median } = estimateFor(combination, metric);
  if (median === undefined || lower === undefined || upper === undefined) return undefined;
  const reach = upper === lower ? 0 : WHISKER_REACH * (upper - lower);
  const runs = combination.rows.flatMap((row) => {
    const value = metric.read(row);
    return value === null ? [] : [{ row, value }];
  });
  const isFar = ({ value }: { value: number }) => value < lower - reach || value > upper + reach;
  const near = runs.filter((run) => !isFar(run));
  const low = near.reduce((least, { value }) => Math.min(least, value), lower);
  const high = near.reduce((largest, { value }) => Math.max(largest, value), upper);
  return { low, lower, median, upper, high, outliers: runs.filter(isFar) };
}

export function boxesChart(setup: Setup): Chart {
  const { metric, isLogUp: isLog, results, shown } = setup;
  const [across, slotOf] = parameterScale(setup, false);
  const { series, notes } = seriesOf(setup);
  const boxes = new Map(shown.map((combination) => [combination, boxOf(combination, metric)]));
  const values = shown.flatMap(({ rows }) => rows.map(metric.read));

  /** All the boxes of a series share four paths: thousands of elements would hold up the page. */
  function drawSeries(one: Series, place: (box: Combination) => number, half: number, up: Axis, targets: Target[]) {
    const { colour } = one;
    const height = (value: number) => rounded(up.length - up.place(value));
    const [dots, signs] = [new Set<string>(), new Set<string>()];
    let [bodies, whiskers, medians] = ["", "", ""];

    function heightOrEdge(value: number | undefined, x: number): number {
      if (fits(value, isLog)) return height(value);
      const { y, mark } = offScale(value, x, up, colour);
      signs.add(mark);
      return y;
    }

    for (const combination of one.combinations) {
      const [box, x] = [boxes.get(combination), place(combination)];
      const name = () => nameOf(results, combination);
      if (!box) {
        targets.push({ x, y: heightOrEdge(undefined, x), combination, describe: () => `${name()}: no value` });
        continue;
      }
      const [top, bottom] = [height(box.upper), height(box.lower)];
      const describe = () =>
        `${name()}: median ${figure(box.median)}, quartiles ${figure(box.lower)} and ${figure(box.upper)}`;
      targets.push({ x, y: (top + bottom) / 2, reach: [half, (bottom - top) / 2], combination, describe });
      const level = (y: number, reach: number) => `M${point(x - reach, y)}h${rounded(2 * reach)}`;
      bodies += `${level(top, half)}V${bottom}h${-rounded(2 * half)}z`;
      if (fits(box.median, isLog)) medians += level(height(box.median), half);
      whiskers += `M${point(x, top)}V${height(box.high)}M${point(x, bottom)}V${height(box.low)}`;
      for (const end of [box.low, box.high]) {
        const y = heightOrEdge(end, x);
        if (fits(end, isLog)) whiskers += level(y, half / 2);
      }
      for (const { row, value } of box.outliers) {
        const y = heightOrEdge(value, x);
        if (fits(value, isLog)) dots.add(point(x, y));
        targets.push({ x, y, combination, row, describe: () => describeRun(setup, combination, row, [metric]) });
      }
    }
    return (
      (bodies && tag("path", { d: bodies, fill: colour, "fill-opacity": 0.2, stroke: colour })) +
      stroke(whiskers, colour, 1) +
      stroke(medians, colour, 2) +
      markers(one, [...dots], true) +
      [...signs].join("")
    );
  }

  const plot: Plot = {
    across,
    up: numberScale(metric.title, values, isLog),
    legend: legendOfSeries(series),
    marks(axis, up) {
      const targets: Target[] = [];
      const step = Math.min(WIDEST_BOX, (0.8 * axis.length) / axis.ticks.length / series.length);
      const drawn = series.map((one, index) => {
        const shift = step * (index - (series.length - 1) / 2);
        return drawSeries(one, (combination) => axis.place(slotOf(combination)) + shift, 0.4 * step, up, targets);
      });
      return { content: drawn.join(""), targets };
    },
  };
  const off = values.filter((value) => value !== null && !fits(value, isLog));
  return {
    title: `Box plots of ${metric.name}${againstFirst(setup)}`,
    caption: `Medians and quartiles, with whiskers to the last run within 1.5 interquartile ranges. ${scopeOf(setup)}`,
    notes: [
      ...notesOnRuns(setup, [metric]),
      ...notes,
      ...noteOn([...boxes.values()].filter((box) => !box).length, "combination", "without a value, marked ×"),
      ...noteOn(off.length, "run", "off the scale, marked at the edge"),
    ],
    draw: (size) => drawPlot(plot, size),
    table() {
      const { header, rows } = summaryTable(setup, [metric], []);
      const ends = [...boxes.values()].map((box) => [box?.low ?? "", box?.high ?? "", box?.outliers.length ?? ""]);
      return {
        header: [...header, "lower whisker", "upper whisker", "outliers"],
        rows: [...rows].map((cells, index) => [...cells, ...ends[index]]),
      };
    },
  };
}
