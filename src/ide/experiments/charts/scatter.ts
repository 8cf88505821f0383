import { tag } from "../../export/svg";
import type { Setup } from "./choices";
import { type Chart, drawPlot, type Plot, type Target } from "./drawing";
import { fits, numberScale } from "./scales";
import { legendOfSeries, point, seriesOf } from "./series";
import { runsTable } from "./tables";
import { describeRun, noteOn, notesOnRuns, scopeOf } from "./wording";

/** Beyond this many runs, the marks are half as large, and only one of a series is drawn on each pixel. */
const CROWD = 1000;

export function scatterChart(setup: Setup): Chart {
  const { metric, against, isLogAcross, isLogUp } = setup;
  const { series, notes } = seriesOf(setup);
  let off = 0;
  const dots = series.map(({ combinations }) =>
    combinations.flatMap((combination) =>
      combination.rows.flatMap((row) => {
        const [x, y] = [against.read(row), metric.read(row)];
        if (fits(x, isLogAcross) && fits(y, isLogUp)) return [{ x, y, row, combination }];
        if (x !== null && y !== null) off++;
        return [];
      }),
    ),
  );
  const all = dots.flat();
  const isCrowded = all.length > CROWD;
  const [scale, snap] = isCrowded ? [0.5, Math.round] : [1, (pixels: number) => pixels];
  const plot: Plot = {
    across: numberScale(
      against.title,
      all.map(({ x }) => x),
      isLogAcross,
    ),
    up: numberScale(
      metric.title,
      all.map(({ y }) => y),
      isLogUp,
    ),
    legend: legendOfSeries(series),
    marks(across, up) {
      const targets: Target[] = [];
      const paths = series.map(({ colour, shape }, index) => {
        const places = new Set<string>();
        for (const { row, combination, ...dot } of dots[index]) {
          const [x, y] = [across.place(dot.x), up.length - up.place(dot.y)];
          places.add(point(snap(x) / scale, snap(y) / scale));
          targets.push({
            x,
            y,
            row,
            combination,
            describe: () => describeRun(setup, combination, row, [metric, against]),
          });
        }
        const d = [...places].map((at) => `M${at}${shape}`).join("");
        return d && tag("path", { d, fill: colour, "fill-opacity": 0.65, transform: `scale(${scale})` });
      });
      return { content: paths.join(""), targets };
    },
  };
  return {
    title: `${metric.name} against ${against.name}`,
    caption: `A mark for each run. ${scopeOf(setup)}`,
    notes: [...notesOnRuns(setup, [metric, against]), ...notes, ...noteOn(off, "run", "off the scale, not drawn")],
    draw: (size) => drawPlot(plot, size),
    table: () => runsTable(setup, [against, metric]),
  };
}
