import { shareIn } from "../../../run/sweep/grouping";
import { type Axis, borderOf } from "../../export/axes";
import { ink, moved, tag, text, widthOf } from "../../export/svg";
import type { Setup } from "./choices";
import { type Chart, drawPlot, type Plot, type Target } from "./drawing";
import { type Combination, nameOf, OUTCOME_WORDS, type Parameter } from "./data";
import { fits, nameScale, numberScale } from "./scales";
import { parameterScale } from "./series";
import { estimateFor, summaryTable } from "./tables";
import { describeEstimate, describeShare, figure, noteOn, notesOnRuns, notesOnShare, scopeOf } from "./wording";

/** From light to dark, so that it also reads in grey. */
const RAMP = [
  [253, 243, 196],
  [150, 212, 170],
  [52, 160, 184],
  [38, 92, 164],
  [24, 28, 88],
];
const [BAR_GAP, BAR_WIDTH, BAR_STEPS] = [14, 12, 64];

const labelOf = (value?: number) => (value === undefined ? "×" : figure(value, 3));

function colourAt(share: number): string {
  const place = share * (RAMP.length - 1);
  const [from, to] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
  return `rgb(${from.map((part, index) => Math.round(part + (place % 1) * (to[index] - part))).join(",")})`;
}

function colourBar({ title, length, ticks }: Axis, labelWidth: number): string {
  const height = length / BAR_STEPS;
  const steps = Array.from({ length: BAR_STEPS }, (_, step) =>
    tag("rect", { y: step * height, width: BAR_WIDTH, height, fill: colourAt(1 - (step + 0.5) / BAR_STEPS) }),
  );
  return (
    tag("g", { "shape-rendering": "crispEdges" }, steps.join("")) +
    borderOf(BAR_WIDTH, length) +
    ticks.map(({ at, label }) => text(label, BAR_WIDTH + 5, length - at)).join("") +
    text(title, -length / 2, BAR_WIDTH + labelWidth + 18, { "text-anchor": "middle", transform: "rotate(-90)" })
  );
}

/** What the colours stand for. */
function shadingOf(setup: Setup) {
  const { shade, metric } = setup;
  if (shade === "mean" || shade === "median")
    return {
      title: `${shade === "mean" ? "Mean" : "Median"} ${metric.title}`,
      isLog: setup.isLogUp,
      spans: [],
      notes: notesOnRuns(setup, [metric]),
      table: () => summaryTable(setup, [metric], []),
      read: (combination: Combination) => {
        const estimate = estimateFor(combination, metric);
        return { value: estimate[shade], describe: () => describeEstimate(estimate) };
      },
    };
  return {
    title: `Runs that ${OUTCOME_WORDS[shade]} (%)`,
    isLog: false,
    spans: [0, 100],
    notes: notesOnShare(setup, shade),
    table: () => summaryTable(setup, [], [shade]),
    read: (combination: Combination) => {
      const share = shareIn(combination, shade);
      return { value: share.value && 100 * share.value, describe: () => describeShare(share) };
    },
  };
}

export function heatMap(setup: Setup, first: Parameter, second: Parameter): Chart {
  const { title, isLog, spans, notes, table, read } = shadingOf(setup);
  const [across, columnOf] = parameterScale(setup, false);
  const [, rowOf] = parameterScale({ ...setup, across: second }, false);
  const cells = setup.shown.map((combination) => ({ combination, ...read(combination) }));
  const shades = numberScale(title, [...cells.map(({ value }) => value), ...spans], isLog, 0);

  function plotOf(bar: Axis): Plot {
    const labelWidth = Math.max(0, ...bar.ticks.map(({ label }) => widthOf(label)));
    return {
      across,
      up: nameScale(
        second.name,
        second.levels.map(({ label }) => label),
      ),
      aside: BAR_GAP + BAR_WIDTH + labelWidth + 8,
      marks(axis, up) {
        const [width, height] = [axis.length / first.levels.length, up.length / second.levels.length];
        const hasRoom = height > 13 && cells.every(({ value }) => widthOf(labelOf(value)) + 4 < width);
        const targets: Target[] = [];
        const drawn = cells.map(({ combination, value, describe }) => {
          const [x, y] = [axis.place(columnOf(combination)), up.length - up.place(rowOf(combination))];
          const name = () => `${nameOf(setup.results, combination)}: ${describe()}`;
          targets.push({ x, y, reach: [width / 2, height / 2], combination, describe: name });
          const share = fits(value, isLog) ? bar.place(value) / bar.length : undefined;
          const [fill, pen] =
            share === undefined ? [ink("border"), ink("text")] : [colourAt(share), share > 0.62 ? "white" : "black"];
          return (
            tag("rect", { x: x - width / 2, y: y - height / 2, width, height, fill }) +
            (hasRoom ? text(labelOf(value), x, y, { "text-anchor": "middle", "font-size": 11, fill: pen }) : "")
          );
        });
        const map = tag("g", { "shape-rendering": "crispEdges" }, drawn.join(""));
        return { content: map + moved(axis.length + BAR_GAP, 0, colourBar(bar, labelWidth)), targets };
      },
    };
  }
  const grey = cells.filter(({ value }) => !fits(value, isLog));
  return {
    title: `${title} over ${first.name} and ${second.name}`,
    caption: scopeOf(setup),
    notes: [
      ...notes,
      ...noteOn(grey.length, "cell", "in grey, without a value or off the scale"),
      ...noteOn(first.levels.length * second.levels.length - cells.length, "cell", "blank, without runs"),
    ],
    draw: (size) => drawPlot(plotOf(shades(size.height, 48)), size),
    table,
  };
}
