import type { FrameTable } from "../../run/frames/frame-table";
import type { Series } from "../../run/record";
import { jobsOf } from "../../run/tasks/job-table";
import { drawBackoffs, drawDeliveries } from "./frame-marks";
import { drawArrows, drawCrosses, drawMisses } from "./job-marks";
import type { Strip } from "./strip";
import { drawOutages, drawTasks } from "./task-bars";

function asRecorded(strip: Strip, { cutAt }: Series): Strip {
  return { ...strip, reached: Math.min(strip.reached, cutAt) };
}

/** One task, or a kernel's tasks together. */
export function drawSchedule(whole: Strip, tasks: readonly Series[], colour: string): void {
  const strip = asRecorded(whole, tasks[0]);
  const tables = tasks.flatMap((task) => jobsOf(strip.record, task) ?? []);
  if (drawTasks(strip, tasks, colour)) for (const jobs of tables) drawArrows(strip, jobs);
  drawOutages(strip, tasks[0]);
  drawMisses(strip, tables);
}

/** One node, or a network's nodes together. Arrows need the other nodes' rows around this one. */
export function drawTraffic(whole: Strip, frames: FrameTable, nodes: readonly Series[], hasArrows: boolean): void {
  const strip = asRecorded(whole, nodes[0]);
  const numbers = nodes.map(({ info }) => info.node ?? 0);
  const traffic = numbers.map((node) => frames.catchUp().nodes[node]);
  if (drawTasks(strip, nodes, "network")) drawBackoffs(strip, traffic[0], "network");
  if (hasArrows) drawDeliveries(strip, frames, numbers[0]);
  drawCrosses(
    strip,
    traffic.map(({ failures }) => failures),
  );
}
