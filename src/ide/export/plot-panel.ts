import type { Series } from "../../run/record";
import { colourOf } from "../traces/colours";
import { type Curve, curvesOf, levelsOf, type Look, textTimesOf } from "../traces/curves";
import type { Runs } from "../traces/runs";
import { isDrawable } from "../traces/scales";
import type { Frame } from "../traces/tracks";
import { type Axis, axisOf, borderOf, gridOf, leftAxis, legendOf, marginOf } from "./axes";
import { clipped, ink, moved, rounded, tag } from "./svg";

/** Print has finer pixels than a screen. */
const POINTS_PER_PIXEL = 3;
/** Programs that read SVG go wrong on coordinates far outside the page. */
const FAR = 1e6;

/** One part of a stack. It is drawn once the widest margin of all is known, with the time axis starting at x = 0. */
export interface Panel {
  margin: number;
  height: number;
  draw(margin: number): string;
}

function stroke(d: string, { colour, width, opacity, dashes }: Look): string {
  const look = {
    stroke: ink(colour),
    "stroke-width": width,
    opacity,
    "stroke-dasharray": dashes.join(" ") || undefined,
  };
  return tag("path", { d, fill: "none", ...look, "stroke-linejoin": "round" });
}

function drawCurve(curve: Curve, across: Axis, up: Axis): string {
  const { x, y, held, marks, colour } = curve;
  const near = (pixels: number) => rounded(Math.min(Math.max(pixels, -FAR), FAR));
  let [path, dots, isDown] = ["", "", false];
  x.forEach((time, row) => {
    const [cx, cy] = [near(across.place(time)), near(up.length - up.place(y[row]))];
    if (isDown && held) path += `H${cx}`;
    if (isDrawable(y[row])) path += !isDown ? `M${cx} ${cy}` : held ? `V${cy}` : `L${cx} ${cy}`;
    isDown = isDrawable(y[row]);
    if (isDown && row < marks) dots += tag("circle", { cx, cy, r: 2.5, fill: ink(colour) });
  });
  return stroke(path, curve) + dots;
}

export function plotPanel(
  series: Series,
  title: string,
  frame: Frame,
  runs: Runs,
  across: Axis,
  height: number,
): Panel {
  const fine = { ...frame, width: POINTS_PER_PIXEL * frame.width };
  const curves = curvesOf(series, fine, runs.shown?.progress.time ?? 0, runs);
  const [low, high] = levelsOf(curves, series.texts.size > 0);
  const room = (high - low) * 0.06;
  const up = axisOf(title, [low - room, high + room], height, 36);
  const entries = curves
    .map((curve) => ({ ...curve, isRun: curve.role === "previous" || curve.role === "pinned" }))
    .filter(({ isRun, label }, index) => !isRun || curves[index - 1].label !== label)
    .map((curve) => ({
      label: curve.label,
      sample: stroke("M0 0H20", curve.isRun ? { ...curve, colour: "muted" } : curve),
    }));
  const legend = legendOf(entries, frame.width);
  const diamonds = textTimesOf(series, frame).map(
    (time) => `M${rounded(across.place(time))} ${rounded(height - up.place(0) - 4)}l4 4l-4 4l-4 -4z`,
  );
  const lines =
    [...curves.filter(({ role }) => role !== "present"), ...curves.filter(({ role }) => role === "present")]
      .map((curve) => drawCurve(curve, across, up))
      .join("") +
    (diamonds.length > 0 ? tag("path", { d: diamonds.join(""), fill: ink(colourOf(frame.record, series)) }) : "");
  const plot = gridOf(across, height, up) + clipped(frame.width, height, lines) + borderOf(frame.width, height);
  return {
    margin: marginOf(up),
    height: legend.height + height,
    draw: (margin) => legend.content + moved(0, legend.height, plot + leftAxis(up, margin)),
  };
}
