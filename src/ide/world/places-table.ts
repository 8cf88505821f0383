import type { LogValue } from "../../run/record";
import type { Replay } from "../../run/world/replay";
import type { Table } from "../export/track-table";

function* placeRows(replay: Replay): Generator<LogValue[]> {
  for (const thing of replay.layout.things) {
    const trail = replay.trailOf(thing);
    const places = trail.length === 0 && thing.hasStart ? [{ ...thing.start, time: 0 }] : trail;
    for (const { time, x, y } of places) yield [time, thing.name, thing.kind, x, y];
  }
}

/** Where each thing starts, and every other place that the run has recorded for it. */
export function placesTable(replay: Replay): Table {
  return { header: ["time (s)", "name", "kind", "x (m)", "y (m)"], rows: placeRows(replay) };
}
