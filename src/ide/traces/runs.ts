import { create } from "zustand";
import { hasEnded, type Progress } from "../../run/protocol";
import type { RunRecord, Series } from "../../run/record";
import { keyOf, plotsOf } from "./tracks";

/** A run that is replaced sooner was only passed through, as by a slider, and is nothing to compare with. */
const SETTLED_MILLISECONDS = 1000;
/** For so long the plots keep the last run while a new one is under way, so that quick reruns never show empty. */
const HOLD_MILLISECONDS = 400;

export interface Run {
  record: RunRecord;
  progress: Progress;
  /** The document's revision, and its parameters as text. */
  revision: number | undefined;
  parameters: ReadonlyMap<string, string>;
  /** By `performance.now`. */
  startedAt: number;
}

/** An earlier run. Only its plots are kept, so that the rest of its record can be freed. */
export interface KeptRun extends Pick<Run, "revision" | "parameters" | "startedAt"> {
  plots: ReadonlyMap<string, Series>;
  reached: number;
}

export interface PinnedRun extends KeptRun {
  /** From 1. It chooses the dashes. */
  number: number;
}

/** The columns of a CSV file. */
export interface Overlay {
  file: string;
  series: Series;
  /** The key of the plot that it lies on. Undefined is the first. */
  plot: string | undefined;
}

export interface Runs {
  /** The run on the timeline: the present one, or for a moment the one before. */
  shown: Run | undefined;
  /** When the first run started that is waiting to be shown. */
  heldSince: number | undefined;
  previous: KeptRun | undefined;
  pinned: readonly PinnedRun[];
  overlays: readonly Overlay[];
}

export const NO_RUNS: Runs = { shown: undefined, heldSince: undefined, previous: undefined, pinned: [], overlays: [] };

export const useRuns = create<Runs>(() => NO_RUNS);

/** The time that the run on show has reached. */
export function reachedOf({ shown }: Runs): number {
  return shown?.progress.time ?? 0;
}

function kept({ record, progress, revision, parameters, startedAt }: Run): KeptRun {
  const byKey = new Map(plotsOf(record).map((series) => [keyOf(series), series]));
  return { plots: byKey, reached: progress.time, revision, parameters, startedAt };
}

/** What the timeline shows once `run` has reported, at the time `now`. */
export function afterReport(runs: Runs, run: Run, now: number): Runs {
  const { shown, previous, heldSince = run.startedAt } = runs;
  if (!shown || shown.record === run.record) return { ...runs, shown: run };
  const { status, time } = run.progress;
  const isWorthShowing = status !== "running" || (time > 0 && now - heldSince >= HOLD_MILLISECONDS);
  if (!isWorthShowing) return { ...runs, heldSince };
  const hasSettled =
    heldSince - shown.startedAt >= SETTLED_MILLISECONDS || (!previous && hasEnded(shown.progress.status));
  // Running the same model again, as to step back, must not fade away what it is being compared with.
  const fades = hasSettled && shown.revision !== run.revision && shown.progress.time > 0;
  return { ...runs, shown: run, heldSince: undefined, previous: fades ? kept(shown) : previous };
}

export function isPinned({ pinned }: Runs, run: { startedAt: number } | undefined): boolean {
  return pinned.some(({ startedAt }) => startedAt === run?.startedAt);
}

/** Pins the run on show, or lets it go. */
export function togglePinnedRun(): void {
  const runs = useRuns.getState();
  const { shown, pinned } = runs;
  if (!shown) return;
  if (isPinned(runs, shown)) return unpinRun(shown);
  useRuns.setState({ pinned: [...pinned, { ...kept(shown), number: (pinned.at(-1)?.number ?? 0) + 1 }] });
}

export function unpinRun(run: { startedAt: number }): void {
  useRuns.setState(({ pinned }) => ({ pinned: pinned.filter(({ startedAt }) => startedAt !== run.startedAt) }));
}

/** Its name, and the parameters in which it differs from the run on show. */
export function describeRun(run: KeptRun | PinnedRun, shown: Run | undefined): string {
  const name = "number" in run ? `Pinned run ${run.number}` : "Previous run";
  const changes = [...run.parameters].filter(([key, value]) => shown?.parameters.get(key) !== value);
  return changes.length === 0 ? name : `${name}: ${changes.map(([key, value]) => `${key} = ${value}`).join(", ")}`;
}
