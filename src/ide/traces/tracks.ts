import type { RunRecord, Series } from "../../run/record";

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

/** Scopes, then each kernel with its tasks, then logs. */
export function tracksOf(record: RunRecord, folded: ReadonlySet<string>): Track[] {
  const keyOf = ({ info }: Series) => JSON.stringify([info.kind, info.path, info.name]);
  const plots = (kind: "signal" | "log") =>
    record.ofKind(kind).map((series): Track => ({ key: keyOf(series), kind: "plot", series }));
  const kernels = new Map<string, Series[]>();
  for (const series of record.ofKind("schedule")) {
    const key = JSON.stringify(series.info.path);
    if (!kernels.get(key)?.push(series)) kernels.set(key, [series]);
  }
  const schedules = [...kernels].flatMap(([key, tasks]): Track[] => [
    { key, kind: "kernel", tasks, isFolded: folded.has(key) },
    ...(folded.has(key) ? [] : tasks).map((series): Track => ({ key: keyOf(series), kind: "task", series })),
  ]);
  return [...plots("signal"), ...schedules, ...plots("log")];
}

/** The plots share what room the rows leave. */
export function plotHeight(tracks: readonly Track[], room: number): number {
  const plots = tracks.filter(({ kind }) => kind === "plot").length;
  const share = Math.floor((room - (tracks.length - plots) * ROW_HEIGHT) / Math.max(plots, 1));
  return Math.max(share, LEAST_PLOT_HEIGHT);
}
