import { own } from "../../model/document";
import { setParameter } from "../../model/edits";
import { applyEdit } from "../document/store";
import { canResume, rerun, tune, useRun } from "../run/store";

/** A run that has shown its first results for this long is broken off for the slider's newer value. */
const PATIENCE_MILLISECONDS = 600;
/** A model that is not valid starts no run at all. */
const STARTING_MILLISECONDS = 1500;
/** How long a finished run stays on show before the next, for the plots to be drawn. */
const SHOWING_MILLISECONDS = 60;

/** Whether a change would go into the run under way. One at full speed is over too soon for that, and starts afresh. */
export function isTunedLive(name: string): boolean {
  const { model, progress, speed } = useRun.getState();
  return canResume() && own(model?.sliders, name) !== undefined && (progress?.status === "paused" || speed < Infinity);
}

let rerunState: "idle" | "busy" | "busy, and wanted again" = "idle";

/** Reruns now, or when the last rerun has been seen. */
function rerunSoon(): void {
  if (rerunState !== "idle") return void (rerunState = "busy, and wanted again");
  rerunState = "busy";
  const { record: previous } = useRun.getState();
  let timer = setTimeout(release, STARTING_MILLISECONDS);
  let hasResults = false;
  const stopWatching = useRun.subscribe(({ record, progress }, before) => {
    if (record === previous || progress === before.progress) return;
    const isRunning = progress?.status === "running";
    if (isRunning && (hasResults || progress.transitions === 0)) return;
    hasResults = true;
    clearTimeout(timer);
    timer = setTimeout(release, isRunning ? PATIENCE_MILLISECONDS : SHOWING_MILLISECONDS);
  });
  function release(): void {
    stopWatching();
    const isWanted = rerunState === "busy, and wanted again";
    rerunState = "idle";
    if (isWanted) rerunSoon();
  }
  rerun();
}

/** One drag, or one press of a key. It is undone as one, and a run that it has started is not then tuned by it. */
export interface Gesture {
  id: string;
  isLive: boolean;
}

export function beginGesture(name: string): Gesture {
  return { id: `tune ${name} ${performance.now()}`, isLive: isTunedLive(name) };
}

/** Changes one of the model's parameters, and has the results follow. */
export function slideTo(name: string, value: number, gesture: Gesture): void {
  gesture.isLive &&= isTunedLive(name);
  applyEdit(setParameter({ ids: [] }, name, value), { gesture: gesture.id });
  if (gesture.isLive) tune(name, value);
  else rerunSoon();
}
