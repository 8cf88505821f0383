import type { Column } from "../../run/column";
import type { JobTable } from "../../run/tasks/job-table";
import type { Strip } from "./strip";

/** With fewer pixels than this for each job, arrows would hide the bars. */
const ARROW_PIXELS = 16;
/** Crosses that would be closer than this are drawn as one. */
const CROSS_PIXELS = 14;

/** ↑ where a job arrives and ↓ at its deadline. Where they meet, they make one double arrow. */
export function drawArrows(strip: Strip, jobs: JobTable): void {
  const { span, across, height, width, reached } = strip;
  const [before, last] = span.map((time) => jobs.arrivals.lastAtOrBelow(time));
  if ((last - before) * ARROW_PIXELS > width) return;
  const arrow = (time: number, tip: number, barb: number) =>
    `M${Math.round(across(time)) + 0.5} ${height - tip}V${tip}m-2.5 ${barb}l2.5 ${-barb}l2.5 ${barb}`;
  // Deadlines in view can belong to jobs that arrived long before it.
  const first = Math.max(0, Math.min(before, jobs.deadlines.lastAtOrBelow(span[0])));
  const isInView = (time: number) => time >= span[0] && time <= Math.min(span[1], reached);
  let path = "";
  for (let job = first; job <= last; job++) {
    const [arrival, deadline] = [jobs.arrivals.at(job), jobs.deadlines.at(job)];
    if (isInView(arrival)) path += arrow(arrival, 1.5, 3);
    if (isInView(deadline)) path += arrow(deadline, height - 1.5, -3);
  }
  strip.pen.stroke(path, "muted", 1);
}

/** The places of the crosses for these ascending times. It skips ahead, so a million cost no more than fit. */
function placesOf({ span, across, width }: Strip, times: Column): number[] {
  const gap = ((span[1] - span[0]) * CROSS_PIXELS) / width;
  const places: number[] = [];
  for (let row = times.lastAtOrBelow(span[0] - gap) + 1; row < times.length && times.at(row) <= span[1];) {
    places.push(across(times.at(row)));
    row = Math.max(row + 1, times.lastAtOrBelow(times.at(row) + gap) + 1);
  }
  return places;
}

/** A red ✕ at each of the moments, at any zoom. */
export function drawCrosses(strip: Strip, ascending: readonly Column[], others: readonly number[] = []): void {
  const { span, across } = strip;
  const inView = others.filter((time) => time >= span[0] && time <= span[1]);
  const places = [
    ...ascending.flatMap((times) => placesOf(strip, times)),
    ...new Set(inView.map((time) => Math.round(across(time)))),
  ];
  let [path, last] = ["", -Infinity];
  for (const x of places.sort((a, b) => a - b)) {
    if (x - last < CROSS_PIXELS - 1) continue;
    path += `M${x - 3} 1.5l6 6m0 -6l-6 6`;
    last = x;
  }
  // The rim keeps it legible on a bar.
  strip.pen.stroke(path, "panel", 4.5);
  strip.pen.stroke(path, "error", 1.75);
}

export function drawMisses(strip: Strip, tables: readonly JobTable[]): void {
  drawCrosses(
    strip,
    tables.map(({ missedDeadlines }) => missedDeadlines),
    tables.flatMap((jobs) => jobs.overdue(strip.reached)),
  );
}
