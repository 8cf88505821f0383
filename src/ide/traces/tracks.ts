import type { RunRecord, Series, SeriesInfo } from "../../run/record";
import { groupKeyOf } from "./view";

/** One row of the timeline. */
export type Track = { key: string } & (
  { kind: "plot" | "task"; series: Series } | { kind: "kernel"; tasks: Series[]; isFolded: boolean }
);

/** What each track is given to draw with. */
export interface Frame {
  record: RunRecord;
  span: readonly [number, number];
  width: number;
}

export const ROW_HEIGHT = 22;
const LEAST_PLOT_HEIGHT = 70;

/** Names a track in every run of a model. */
export function keyOf({ info }: { info: Pick<SeriesInfo, "kind" | "path" | "name"> }): string {
  return JSON.stringify([info.kind, info.path, info.name]);
}

/** Scopes, then each kernel with its tasks, then logs. */
export function tracksOf(record: RunRecord, folded: ReadonlySet<string>): Track[] {
  const plots = (kind: "signal" | "log") =>
    record.ofKind(kind).map((series): Track => ({ key: keyOf(series), kind: "plot", series }));
  const schedules = record.groupsOfKind("schedule").flatMap((tasks): Track[] => {
    const key = groupKeyOf(tasks[0].info.path);
    const rows = (folded.has(key) ? [] : tasks).map((series): Track => ({ key: keyOf(series), kind: "task", series }));
    return [{ key, kind: "kernel", tasks, isFolded: folded.has(key) }, ...rows];
  });
  return [...plots("signal"), ...schedules, ...plots("log")];
}

/** The plots share what room the rows leave. */
export function plotHeight(tracks: readonly Track[], room: number): number {
  const plots = tracks.filter(({ kind }) => kind === "plot").length;
  const share = Math.floor((room - (tracks.length - plots) * ROW_HEIGHT) / Math.max(plots, 1));
  return Math.max(share, LEAST_PLOT_HEIGHT);
}
