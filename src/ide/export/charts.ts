import type { Series } from "../../run/record";
import type { Histogram } from "../../run/sample";
import { xyCurve } from "../traces/xy-curve";
import { type Axis, AXIS_HEIGHT, axisOf, borderOf, bottomAxis, gridOf, leftAxis, marginOf, timeAxisOf } from "./axes";
import { type Figure, figureOf, ink, moved, rounded, tag, text } from "./svg";

const MARGIN = 24;

function chartOf(across: Axis, up: Axis, marks: string): Figure {
  const [left, width, height] = [marginOf(up), across.length, up.length];
  const axes = borderOf(width, height) + leftAxis(up, left) + bottomAxis(across, height);
  return figureOf(
    left + width + MARGIN,
    MARGIN + height + AXIS_HEIGHT,
    moved(left, MARGIN, gridOf(across, height, up) + marks + axes),
  );
}

/** A series' second column against its first. */
export function xyFigure(series: Series, colour: string, equalScales: boolean): Figure {
  const [size, room] = [320, 12];
  const { path, ranges } = xyCurve(series, { width: size, height: size, equalScales });
  const [across, up] = ranges.map(([low, high], column) => {
    const extra = ((high - low) * room) / size;
    return axisOf(series.info.columns[column].label, [low - extra, high + extra], size + 2 * room, 60);
  });
  const look = { fill: "none", stroke: ink(colour), "stroke-width": 1.5, "stroke-linejoin": "round" };
  return chartOf(across, up, moved(room, room, tag("path", { d: path, ...look })));
}

/** Of durations. A finite bound is a dashed line. */
export function histogramFigure(
  { from, binWidth, counts }: Histogram,
  title: string,
  colour: string,
  bound = Infinity,
): Figure {
  const [width, height] = [400, 220];
  const high = Math.max(from + binWidth * (counts.length - 1), bound < Infinity ? bound : from);
  const room = (high - from) / 12 || high / 2 || 0.001;
  const time = timeAxisOf(title, [from - room, high + room], width);
  const across = { ...time, ticks: time.ticks.filter(({ label }) => Number(label) >= 0) };
  const count = axisOf("Count", [0, 1.05 * Math.max(...counts, 1)], height, 40);
  const up = { ...count, ticks: count.ticks.filter(({ label }) => Number.isInteger(Number(label))) };
  const bar = binWidth > 0 ? Math.max(0.85 * (across.place(from + binWidth) - across.place(from)), 2) : 16;
  const bars = counts.map((count, bin) => {
    const [x, tall] = [across.place(from + bin * binWidth) - bar / 2, up.place(count)];
    return count > 0 ? tag("rect", { x, y: height - tall, width: bar, height: tall, fill: ink(colour) }) : "";
  });
  const x = rounded(across.place(bound));
  const line = tag("path", { d: `M${x} 0V${height}`, stroke: ink("text"), "stroke-dasharray": "5 3" });
  return chartOf(
    across,
    up,
    bars.join("") + (bound < Infinity ? line + text("bound", x, -10, { "text-anchor": "middle" }) : ""),
  );
}
