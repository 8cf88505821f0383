import type { FrameTable } from "../../run/frames/frame-table";
import { framesBehind } from "../../run/frames/lookup";
import type { RunRecord, Series, SeriesInfo } from "../../run/record";
import { groupKeyOf } from "./view";

/** One row of the timeline. */
export type Track = { key: string } & (
  | { kind: "plot" | "task"; series: Series }
  | { kind: "kernel"; tasks: Series[]; isFolded: boolean }
  | { kind: "node"; series: Series; frames: FrameTable }
  | { kind: "network"; nodes: Series[]; frames: FrameTable; isFolded: boolean }
);

/** What each track is given to draw with. */
export interface Frame {
  record: RunRecord;
  span: readonly [number, number];
  width: number;
}

/** As in timeline.css. */
export const HEADER_WIDTH = 240;
export const ROW_HEIGHT = 22;
const LEAST_PLOT_HEIGHT = 70;

/** Names a track in every run of a model. */
export function keyOf({ info }: { info: Pick<SeriesInfo, "kind" | "path" | "name"> }): string {
  return JSON.stringify([info.kind, info.path, info.name]);
}

function groupOf(record: RunRecord, schedules: Series[], folded: ReadonlySet<string>): Track[] {
  const key = groupKeyOf(schedules[0].info.path);
  const [isFolded, frames] = [folded.has(key), framesBehind(record, schedules[0])];
  const rows = (isFolded ? [] : schedules).map((series) => ({ key: keyOf(series), series }));
  return frames
    ? [
        { key, kind: "network", nodes: schedules, frames, isFolded },
        ...rows.map((row): Track => ({ ...row, kind: "node", frames })),
      ]
    : [{ key, kind: "kernel", tasks: schedules, isFolded }, ...rows.map((row): Track => ({ ...row, kind: "task" }))];
}

/** Scopes, then each network with its nodes and each kernel with its tasks, then logs. */
export function tracksOf(record: RunRecord, folded: ReadonlySet<string>): Track[] {
  const plots = (kind: "signal" | "log") =>
    record.ofKind(kind).map((series): Track => ({ key: keyOf(series), kind: "plot", series }));
  const groups = record.groupsOfKind("schedule").flatMap((schedules) => groupOf(record, schedules, folded));
  return [...plots("signal"), ...groups, ...plots("log")];
}

export function networksOf(record: RunRecord | undefined): (Track & { kind: "network" })[] {
  return (record ? tracksOf(record, new Set()) : []).filter((track) => track.kind === "network");
}

/** The plots share what room the rows leave. */
export function plotHeight(tracks: readonly Track[], room: number): number {
  const plots = tracks.filter(({ kind }) => kind === "plot").length;
  const share = Math.floor((room - (tracks.length - plots) * ROW_HEIGHT) / Math.max(plots, 1));
  return Math.max(share, LEAST_PLOT_HEIGHT);
}
