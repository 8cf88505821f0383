import type { FrameTable } from "../../run/frames/frame-table";
import { framesBehind } from "../../run/frames/lookup";
import { type RunRecord, type Series, type SeriesInfo, seriesKey } from "../../run/record";
import { groupKeyOf } from "./view";

/** One row of the timeline. `group` is the key of the heading that it stands under. */
export type Track = { key: string; group?: string } & (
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

function groupOf(record: RunRecord, schedules: Series[]): Track[] {
  const key = groupKeyOf(schedules[0].info.path);
  const [isFolded, frames] = [false, framesBehind(record, schedules[0])];
  const rows = schedules.map((series) => ({ key: keyOf(series), group: key, series }));
  return frames
    ? [
        { key, kind: "network", nodes: schedules, frames, isFolded },
        ...rows.map((row): Track => ({ ...row, kind: "node", frames })),
      ]
    : [{ key, kind: "kernel", tasks: schedules, isFolded }, ...rows.map((row): Track => ({ ...row, kind: "task" }))];
}

export function plotsOf(record: RunRecord): Series[] {
  return [...record.ofKind("signal"), ...record.ofKind("log")];
}

/** Never empty. */
export function seriesOf(track: Track): Series[] {
  return track.kind === "kernel" ? track.tasks : track.kind === "network" ? track.nodes : [track.series];
}

export function nameOf(track: Track): string {
  return "series" in track ? seriesKey(track.series.info) : seriesOf(track)[0].info.path.join("/");
}

/** Scopes, then each network with its nodes and each kernel with its tasks, then logs. */
function tracksOf(record: RunRecord): Track[] {
  const plots = (kind: "signal" | "log") =>
    record.ofKind(kind).map((series): Track => ({ key: keyOf(series), kind: "plot", series }));
  const groups = record.groupsOfKind("schedule").flatMap((schedules) => groupOf(record, schedules));
  return [...plots("signal"), ...groups, ...plots("log")];
}

interface Arrangement {
  folded: ReadonlySet<string>;
  pinned: ReadonlySet<string>;
  order: readonly string[];
}

/** The tracks as the user has arranged them. Rows go with their heading, unless they are pinned themselves. */
export function stacksOf(record: RunRecord, { folded, pinned, order }: Arrangement): { top: Track[]; rest: Track[] } {
  const ranks = new Map(order.map((key, rank) => [key, rank]));
  const rankOf = ({ key }: Track) => ranks.get(key) ?? order.length;
  const heads: Track[] = [];
  const rows = new Map<string, Track[]>();
  for (const track of tracksOf(record).sort((a, b) => rankOf(a) - rankOf(b))) {
    if (track.group === undefined)
      heads.push("isFolded" in track ? { ...track, isFolded: folded.has(track.key) } : track);
    else if (pinned.has(track.key)) heads.push({ ...track, group: undefined });
    else if (!folded.has(track.group) && !rows.get(track.group)?.push(track)) rows.set(track.group, [track]);
  }
  const stack = (isTop: boolean) =>
    heads.filter(({ key }) => pinned.has(key) === isTop).flatMap((head) => [head, ...(rows.get(head.key) ?? [])]);
  return { top: stack(true), rest: stack(false) };
}

export function networksOf(record: RunRecord | undefined): (Track & { kind: "network" })[] {
  return (record ? tracksOf(record) : []).filter((track) => track.kind === "network");
}

/** The plots share what room the rows leave. */
export function plotHeight(tracks: readonly Track[], room: number): number {
  const plots = tracks.filter(({ kind }) => kind === "plot").length;
  const share = Math.floor((room - (tracks.length - plots) * ROW_HEIGHT) / Math.max(plots, 1));
  return Math.max(share, LEAST_PLOT_HEIGHT);
}
