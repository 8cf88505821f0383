import type { FrameTable } from "../../run/frames/frame-table";
import type { Bar, Sequence } from "../../run/frames/sequence";
import type { Series } from "../../run/record";
import { formatTime } from "../../text/quantities";
import { arrowPath } from "../traces/frame-marks";
import {
  across,
  BAR_HEIGHT,
  crossPath,
  gapBefore,
  instantsOf,
  LANE_HEIGHT,
  levelOf,
  SLOT_WIDTH,
  stretchesOf,
  waitsOf,
} from "../traces/sequence-layout";
import type { Pen } from "../traces/strip";
import { legendOf } from "./axes";
import { clipped, type Figure, figureOf, ink, moved, tag, text, widthOf } from "./svg";
import { svgPen } from "./svg-pen";

const MARGIN = 12;
const RULER_HEIGHT = 32;
const LEAST_WIDTH = 320;

function drawStretch(pen: Pen, x: number, y: number, width: number, isSending: boolean): void {
  const box: Parameters<Pen["fill"]>[0] = [x, y - BAR_HEIGHT / 2, width, BAR_HEIGHT];
  // Pale must cover what lies under it.
  if (!isSending) pen.fill(box, "panel");
  pen.fill(box, "network", { opacity: isSending ? 1 : 0.25 });
}

function drawBar(pen: Pen, bar: Bar, lanes: readonly number[]): void {
  const y = levelOf(lanes, bar.transmission.message.sender);
  for (const { x, width, isSending } of stretchesOf(bar)) drawStretch(pen, x, y, width, isSending);
  for (const { slot, node, fate } of bar.outcomes) {
    const [from, x, to] = [across(Math.min(bar.stop, slot)), across(slot), levelOf(lanes, node)];
    if (fate === "delivered") pen.stroke(arrowPath(from, y, x, to), "ok", 1.5);
    else {
      pen.stroke(`M${from} ${y}L${x} ${to}`, "error", 1, [2, 3]);
      pen.stroke(crossPath(x, to), "error", 1.5);
    }
  }
}

function ring(cx: number, cy: number): string {
  return tag("circle", { cx, cy, r: 3.5, fill: ink("panel"), stroke: ink("network"), "stroke-width": 1.5 });
}

/** A narrow instant has its unit under its number. */
function gapLabel(gap: string, x: number, isNarrow: boolean): string {
  const lines = isNarrow ? gap.split(/\s/) : [gap];
  const look = { "text-anchor": "middle", "font-size": 11, fill: ink("muted") };
  return lines.map((line, row) => text(line, x, RULER_HEIGHT / 2 + 13 * (row - (lines.length - 1) / 2), look)).join("");
}

function signs(): { label: string; sample: string }[] {
  const pen = svgPen();
  const drawn = (draw: () => void) => (draw(), pen.take());
  return [
    { label: "sent", sample: ring(9, 0) },
    { label: "waiting", sample: drawn(() => drawStretch(pen, 0, 0, 18, false)) },
    { label: "sending", sample: drawn(() => drawStretch(pen, 0, 0, 18, true)) },
    { label: "delivered", sample: drawn(() => pen.stroke(arrowPath(0, 0, 18, 0), "ok", 1.5)) },
    { label: "lost", sample: drawn(() => pen.stroke(crossPath(9, 0), "error", 1.5)) },
  ];
}

/** The stretch of a network's events that is on show. */
export function sequenceFigure(
  frames: FrameTable,
  nodes: readonly Series[],
  sequence: Sequence,
  lanes: readonly number[],
): Figure {
  const instants = instantsOf(sequence);
  const [width, height] = [Math.max(sequence.slots.length * SLOT_WIDTH, LEAST_WIDTH), lanes.length * LANE_HEIGHT];
  const pen = svgPen();
  for (const { first, count } of instants.filter((_, index) => index % 2 === 0))
    pen.fill([first * SLOT_WIDTH, -RULER_HEIGHT, count * SLOT_WIDTH, RULER_HEIGHT + height], "field");
  for (const node of lanes) pen.stroke(`M0 ${levelOf(lanes, node)}h${width}`, "border", 1);
  for (const bar of sequence.bars.toReversed()) drawBar(pen, bar, lanes);
  for (const node of lanes)
    for (const x of waitsOf(nodes[node - 1], instants)) drawStretch(pen, x, levelOf(lanes, node), SLOT_WIDTH, false);
  const rings = sequence.sent.map(({ slot, node }) => ring(across(slot), levelOf(lanes, node)));
  const gaps = instants.map(({ first, count }, index) =>
    index === 0 ? "" : gapLabel(gapBefore(instants, index), (first + count / 2) * SLOT_WIDTH, count === 1),
  );
  const picture = moved(0, RULER_HEIGHT, pen.take() + rings.join("")) + gaps.join("");

  const start = instants.length > 0 ? `from ${formatTime(instants[0].time)}` : "no frames";
  const title = `${frames.series.info.path.join("/")}, ${start}`;
  const names = lanes.map((node) => `${node} ${frames.network.members[node - 1]}`);
  const left = Math.max(...[title, ...names].map(widthOf)) + MARGIN;
  const headers = names.map((name, lane) => text(name, 0, RULER_HEIGHT + levelOf(lanes, lanes[lane])));
  const bottom = RULER_HEIGHT + height;
  const legend = legendOf(signs(), width);
  const content =
    text(title, 0, RULER_HEIGHT / 2, { "font-weight": 600 }) +
    headers.join("") +
    moved(left, 0, clipped(width, bottom, picture) + moved(0, bottom + 8, legend.content));
  return figureOf(left + width + 2 * MARGIN, bottom + 8 + legend.height + 2 * MARGIN, moved(MARGIN, MARGIN, content));
}
