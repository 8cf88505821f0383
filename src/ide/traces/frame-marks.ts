import { type FrameTable, isMishap, type NodeTraffic } from "../../run/frames/frame-table";
import type { Strip } from "./strip";
import { BAR_MARGIN } from "./task-bars";

/** With fewer pixels than this for each transmission, arrows would hide the bars. */
const ARROW_PIXELS = 14;
const MOST_ARROWS = 2000;
const BACKOFF_PIXELS = 4;

export function drawBackoffs(strip: Strip, { backoffStarts, backoffEnds }: NodeTraffic, colour: string): void {
  const { pen, span, across, reached, height, width } = strip;
  const [first, last] = span.map((time) => backoffStarts.lastAtOrBelow(time));
  if ((last - first) * BACKOFF_PIXELS > width) return;
  for (let row = Math.max(first, 0); row <= last; row++) {
    const [left, right] = [backoffStarts.at(row), Math.min(backoffEnds.at(row), reached)].map(across);
    const box = [left, BAR_MARGIN, right - left, height - 2 * BAR_MARGIN] as const;
    pen.fill(box, "panel");
    pen.fill(box, colour, { isHatched: true });
  }
}

/** An SVG path from one point to another, with a head. */
export function arrowPath(x1: number, y1: number, x2: number, y2: number): string {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const barb = (side: number) => `${x2 - 5 * dx + side * 3 * dy} ${y2 - 5 * dy - side * 3 * dx}`;
  return `M${x1} ${y1}L${x2} ${y2}M${barb(1)}L${x2} ${y2}L${barb(-1)}`;
}

/** The pieces that cross this node's row of the arrows from each frame's end to its addressees. */
export function drawDeliveries(strip: Strip, frames: FrameTable, node: number): void {
  const { span, width, height } = strip;
  const across = (time: number) => Math.round(((time - span[0]) / (span[1] - span[0])) * width) + 0.5;
  const level = (other: number) => (other - node + 0.5) * height;
  const [before, last] = span.map((time) => frames.starts.lastAtOrBelow(time));
  const first = Math.max(0, frames.starts.lastAtOrBelow(span[0] - frames.longestLife), before - MOST_ARROWS);
  if ((last - before) * ARROW_PIXELS > width) return;
  const paths = { delivered: "", lost: "", instant: "" };
  for (let [index, count] = [last, 0]; index >= first && count < MOST_ARROWS; index--) {
    const { message, start, stop, attempt } = frames.transmission(index);
    if (message.sender === node && attempt > 0 && stop === start)
      paths.instant += `M${across(start)} ${BAR_MARGIN}V${height - BAR_MARGIN}`;
    for (const outcome of attempt > 0 ? frames.outcomesOf(index) : []) {
      const isDelivered = outcome.fate === "delivered";
      if (!(isDelivered || (isMishap(message, outcome.fate) && stop > start))) continue;
      count++;
      if ((message.sender - node) * (outcome.node - node) > 0 || outcome.node === message.sender) continue;
      // With cut-through, a frame can arrive before its sender is done.
      const from = Math.min(Number.isNaN(stop) ? Infinity : stop, outcome.time);
      paths[isDelivered ? "delivered" : "lost"] += arrowPath(
        across(from),
        level(message.sender),
        across(outcome.time),
        level(outcome.node),
      );
    }
  }
  strip.pen.stroke(paths.instant, "network", 2);
  strip.pen.stroke(paths.delivered, "ok", 1.25);
  strip.pen.stroke(paths.lost, "error", 1, [2, 3]);
}
