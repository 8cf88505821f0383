import { colourOf } from "../traces/colours";
import { drawSchedule, drawTraffic } from "../traces/draw-rows";
import { type Pen, type Strip, stripOf } from "../traces/strip";
import { READY_OPACITY } from "../traces/task-bars";
import { type Frame, nameOf, ROW_HEIGHT, seriesOf, type Track } from "../traces/tracks";
import { type Axis, borderOf, gridOf, legendOf } from "./axes";
import type { Panel } from "./plot-panel";
import { clipped, moved, text, widthOf } from "./svg";
import type { svgPen } from "./svg-pen";

const CROSS = "M7 -3l6 6m0 -6l-6 6";

function samplesOf(pen: Pen, isNetwork: boolean): Record<string, () => void> {
  const bar = (look: Parameters<Pen["fill"]>[2]) => () =>
    pen.fill([2, -5, 16, 10], isNetwork ? "network" : "muted", look);
  const [solid, pale, hatched] = [bar({}), bar({ opacity: READY_OPACITY }), bar({ isHatched: true })];
  const cross = () => pen.stroke(CROSS, "error", 1.75);
  const delivered = () => pen.stroke("M2 0H18m-5 -3l5 3l-5 3", "ok", 1.25);
  const release = () => pen.stroke("M12 6V-6m-2.5 3l2.5 -3l2.5 3", "muted", 1);
  const deadline = () => pen.stroke("M12 -6V6m-2.5 -3l2.5 3l2.5 -3", "muted", 1);
  return isNetwork
    ? { sending: solid, queued: pale, backoff: hatched, delivered, lost: cross }
    : { running: solid, ready: pale, waiting: hatched, release, deadline, miss: cross };
}

function drawRow(strip: Strip, track: Track, hasArrows: boolean): void {
  const all = seriesOf(track);
  if (track.kind === "node" || track.kind === "network") drawTraffic(strip, track.frames, all, hasArrows);
  else drawSchedule(strip, all, track.kind === "task" ? colourOf(strip.record, all[0]) : "kernel");
}

function labelOf(track: Track): string {
  if (track.kind === "task") return track.series.info.name ?? "";
  if (track.kind !== "node") return "all";
  const { node = 0 } = track.series.info;
  return `${node} ${track.frames.network.members[node - 1]}`;
}

/** A heading with its rows, or a row by itself. */
export function rowsPanel(
  [head, ...rest]: readonly Track[],
  frame: Frame,
  reached: number,
  across: Axis,
  pen: ReturnType<typeof svgPen>,
): Panel {
  const rows = rest.length > 0 ? rest : [head];
  const samples = Object.entries(samplesOf(pen, head.kind === "network" || head.kind === "node"));
  const legend = legendOf(
    samples.map(([label, draw]) => (draw(), { label, sample: pen.take() })),
    frame.width,
  );
  const title = "series" in head ? head.series.info.path.join("/") : nameOf(head);
  const height = rows.length * ROW_HEIGHT;
  const drawn = rows.map((row, index) => {
    drawRow(stripOf(pen, frame, ROW_HEIGHT, reached), row, rest.length > 0);
    const label = text(labelOf(row), -7, ROW_HEIGHT / 2, { "text-anchor": "end" });
    return moved(0, index * ROW_HEIGHT, label + clipped(frame.width, ROW_HEIGHT, pen.take()));
  });
  const heading = text(title, -7, 9, { "text-anchor": "end", "font-weight": 600 });
  return {
    margin: 16 + Math.max(widthOf(title), ...rows.map((row) => widthOf(labelOf(row)))),
    height: legend.height + height,
    draw: () =>
      heading +
      legend.content +
      moved(0, legend.height, gridOf(across, height) + drawn.join("") + borderOf(frame.width, height)),
  };
}
