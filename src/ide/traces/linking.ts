import { extentOf, type Progress } from "../../run/protocol";
import { useDocument } from "../document/store";
import { useRun } from "../run/store";
import { afterReport, NO_RUNS, type Run, useRuns } from "./runs";
import { bringIntoView, followRun, useView } from "./view";

type RunState = ReturnType<typeof useRun.getState>;

function parametersAsText(): Map<string, string> {
  const parameters = Object.entries(useDocument.getState().model.parameters ?? {});
  return new Map(parameters.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]));
}

function follow(progress: Progress, before: Progress | undefined): void {
  if (progress.status === "running" && before?.status === "paused") useView.setState({ isHeld: false });
  if (progress.status === "running" || before?.status === "running") followRun(progress.time, extentOf(progress));
}

function watchRuns(): () => void {
  let present: Omit<Run, "progress"> | undefined;

  function report(progress: Progress): void {
    const before = useRuns.getState().shown;
    if (!present || progress !== useRun.getState().progress) return;
    useRuns.setState((runs) => (present ? afterReport(runs, { ...present, progress }, performance.now()) : runs));
    if (useRuns.getState().shown?.record === present.record) follow(progress, before?.progress);
  }

  function onChange({ record, progress, revision, speed }: RunState, before?: RunState): void {
    if (record !== before?.record) {
      present = record && { record, revision, parameters: parametersAsText(), startedAt: performance.now() };
      if (!record) useRuns.setState({ shown: undefined, heldSince: undefined });
      // Whoever zooms in and then runs at full speed wants to see that same moment again.
      useView.setState(({ span }) => ({ isHeld: span !== undefined && speed === Infinity }));
    }
    if (present && revision !== present.revision) present = { ...present, revision, parameters: parametersAsText() };
    if (!progress || progress === before?.progress) return;
    // A run that is stopped only to make way for the next has been replaced by then, and is never shown.
    if (progress.status === "stopped") queueMicrotask(() => report(progress));
    else report(progress);
  }

  onChange(useRun.getState());
  return useRun.subscribe(onChange);
}

/** Keeps the timeline in step with the run, the document and the cursor, also while it is out of sight. */
export function linkTimeline(): () => void {
  const stops = [
    watchRuns(),
    useDocument.subscribe(({ id }, before) => id !== before.id && useRuns.setState(NO_RUNS)),
    useView.subscribe(({ cursor }, before) => {
      const { progress } = useRun.getState();
      if (cursor !== undefined && cursor !== before.cursor && progress) bringIntoView(cursor, extentOf(progress));
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
