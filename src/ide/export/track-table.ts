import { FRAME_CSV_HEADER, frameCsvRows } from "../../run/frames/figures";
import type { FrameTable } from "../../run/frames/frame-table";
import type { LogValue, Series } from "../../run/record";
import { rowsOf } from "../../run/results";
import { labelOf } from "../traces/curves";
import { seriesOf, type Track } from "../traces/tracks";

export interface Table {
  header: readonly string[];
  rows: Iterable<readonly LogValue[]>;
}

function* stateRows(tasks: readonly Series[]): Generator<LogValue[]> {
  for (const task of tasks) for (const [time, state] of rowsOf(task)) yield [time, task.info.name ?? "", state];
}

function* sentBy(node: number | undefined, rows: Iterable<LogValue[]>): Generator<LogValue[]> {
  const sender = FRAME_CSV_HEADER.indexOf("sender");
  for (const row of rows) if (row[sender] === node) yield row;
}

export function framesTable(frames: FrameTable): Table {
  return { header: FRAME_CSV_HEADER, rows: frameCsvRows([frames.catchUp()]) };
}

/** All that a track has recorded, whatever part of it is on show. */
export function tableOf(track: Track): Table {
  const all = seriesOf(track);
  switch (track.kind) {
    case "plot":
      return {
        header: ["time (s)", ...all[0].columns.map((_, column) => labelOf(all[0], column))],
        rows: rowsOf(all[0]),
      };
    case "task":
    case "kernel":
      return { header: ["time (s)", "task", "state"], rows: stateRows(all) };
    case "node":
      return { header: FRAME_CSV_HEADER, rows: sentBy(all[0].info.node, frameCsvRows([track.frames.catchUp()])) };
    case "network":
      return framesTable(track.frames);
  }
}
