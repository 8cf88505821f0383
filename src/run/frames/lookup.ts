import type { RunRecord, Series } from "../record";
import { type FrameTable, framesOf } from "./frame-table";

/** The frames of the network that a node's schedule belongs to, if the run has recorded them. */
export function framesBehind(record: RunRecord, schedule: Series): FrameTable | undefined {
  if (schedule.info.node === undefined) return undefined;
  // They are declared right after the schedules of their nodes.
  let index = schedule.index;
  while (record.series.at(index + 1)?.info.node === (record.series[index].info.node ?? 0) + 1) index++;
  const series = record.series.at(index + 1);
  return series && framesOf(series);
}

/** The node's transmission that is under way at `time`, or else the one that it waits to begin, or else its latest. */
export function transmissionAt(frames: FrameTable, node: number, time: number): number | undefined {
  const { starts, transmissions } = frames.nodes[node];
  const row = starts.lastAtOrBelow(time);
  const [latest, next] = [row, row + 1].map((place) =>
    place >= 0 && place < starts.length ? frames.transmission(transmissions.at(place)) : undefined,
  );
  return (next && next.message.time <= time && !(latest && !(latest.stop < time)) ? next : latest)?.index;
}

/** The same, but only if it lies within `reach` of the time. */
export function transmissionNear(frames: FrameTable, node: number, time: number, reach: number): number | undefined {
  return [time, time + reach]
    .map((probe) => transmissionAt(frames, node, probe))
    .find((index) => {
      const transmission = index === undefined ? undefined : frames.transmission(index);
      return transmission && !(transmission.stop < time - reach);
    });
}
