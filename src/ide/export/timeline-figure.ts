import { reachedOf, type Runs } from "../traces/runs";
import { type Frame, nameOf, type Track } from "../traces/tracks";
import { AXIS_HEIGHT, bottomAxis, timeAxisOf } from "./axes";
import { plotPanel } from "./plot-panel";
import { rowsPanel } from "./rows-panel";
import { type Figure, figureOf, moved } from "./svg";
import { svgPen } from "./svg-pen";

/** With its margins, about the width of a page's text. */
const WIDTH = 600;
const GAP = 8;
const RIGHT_MARGIN = 24;

/** Tracks above one time axis, over the span that is on show. */
export function timelineFigure(tracks: readonly Track[], { record, span }: Omit<Frame, "width">, runs: Runs): Figure {
  const frame = { record, span, width: WIDTH };
  const across = timeAxisOf("Time", span, WIDTH);
  const pen = svgPen();
  const groups: Track[][] = [];
  for (const track of tracks) {
    const last = groups.at(-1);
    if (last && track.group === last[0].key) last.push(track);
    else groups.push([track]);
  }
  const panels = groups.map((group) =>
    group[0].kind === "plot"
      ? plotPanel(group[0].series, nameOf(group[0]), frame, runs, across, groups.length === 1 ? 260 : 130)
      : rowsPanel(group, frame, reachedOf(runs), across, pen),
  );
  const margin = Math.max(RIGHT_MARGIN, ...panels.map((panel) => panel.margin));
  let [bottom, content] = [0, ""];
  for (const panel of panels) {
    content += moved(0, bottom + GAP, panel.draw(margin));
    bottom += GAP + panel.height;
  }
  return figureOf(
    margin + WIDTH + RIGHT_MARGIN,
    bottom + AXIS_HEIGHT,
    moved(margin, 0, content + bottomAxis(across, bottom)),
  );
}
