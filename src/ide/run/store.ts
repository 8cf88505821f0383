import { useMemo } from "react";
import { create } from "zustand";
import type { Netlist } from "../../compile/netlist";
import { isError, problem, type Problem } from "../../model/problem";
import { RunClient } from "../../run/client";
import { hasEnded, type Progress, type Speed } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { analyse, useAnalysis } from "../document/analysis";
import { useDocument } from "../document/store";
import { focusRefusedField } from "../inspector/refusal";
import { revealProblem } from "../shell/navigation";
import { showTab } from "../shell/workspace";
import { setCursor, useView } from "../traces/view";
import { Sandbox } from "./sandbox";

/** A worker reports many times a second, unless code of the user's never returns. */
const SILENCE_MILLISECONDS = 3000;

interface RunState {
  /** Grows in place. Views draw from it when `progress` changes; its data is never React state. */
  record: RunRecord | undefined;
  progress: Progress | undefined;
  /** The document's revision that ran. */
  revision: number | undefined;
  /** And its netlist, by which the record is read whatever has been edited since. */
  netlist: Netlist | undefined;
  speed: Speed;
  isSilent: boolean;
}

const NO_RUN = { record: undefined, progress: undefined, revision: undefined, netlist: undefined, isSilent: false };

export const useRun = create<RunState>(() => ({ ...NO_RUN, speed: Infinity }));

let client: RunClient | undefined;
let isStarting = false;
let silenceTimer: ReturnType<typeof setTimeout> | undefined;

function showProgress(progress: Progress): void {
  useRun.setState({ progress, isSilent: false });
  clearTimeout(silenceTimer);
  if (progress.status === "running")
    silenceTimer = setTimeout(() => useRun.setState({ isSilent: true }), SILENCE_MILLISECONDS);
  if (!hasEnded(progress.status)) return;
  const failure = progress.problems.find(isError);
  // A deadlock is only a warning, but one that must not be overlooked.
  if (!failure) return void (progress.problems.some(({ task }) => task !== undefined) && showTab("bottom", "problems"));
  if (failure.time !== undefined) setCursor(failure.time);
  revealProblem(failure);
}

async function start(): Promise<void> {
  const { id, model, revision } = useDocument.getState();
  const error = (await analyse({ id, model, revision })).find(isError);
  if (useDocument.getState().id !== id || focusRefusedField()) return;
  if (error) return revealProblem(error);

  client?.abandon();
  const sandbox = new Sandbox();
  const run = (client = new RunClient(sandbox, showProgress));
  sandbox.onReport = (report) => run.receive(report);
  sandbox.onFault = (message) =>
    run.abandon({ cause: `The run broke off: ${message}.`, cure: "Run again, or reload the page." });
  useView.setState({ chosenTransmission: undefined });
  useRun.setState({ record: run.record, revision, netlist: useAnalysis.getState().netlist });
  const stopTime = model.settings?.stopTime ?? Infinity;
  if ((useView.getState().cursor ?? 0) > stopTime) setCursor(undefined);
  showProgress({ ...run.progress, stopTime });
  showTab("bottom", "timeline", { unless: ["console", "statistics"] });
  run.send({ kind: "start", model, options: { recordDetails: true }, speed: useRun.getState().speed });
}

/** Goes on with a paused run, unless the model has changed since. Otherwise starts afresh. */
export function run(): void {
  const { progress, revision } = useRun.getState();
  if (progress?.status === "paused" && revision === useDocument.getState().revision) client?.send({ kind: "resume" });
  else if (!isStarting) {
    isStarting = true;
    void start().finally(() => (isStarting = false));
  }
}

export function pause(): void {
  client?.send({ kind: "pause" });
}

export function stop(): void {
  client?.send({ kind: "stop" });
}

export function setSpeed(speed: Speed): void {
  useRun.setState({ speed });
  client?.send({ kind: "speed", speed });
}

export function forgetRun(): void {
  client?.abandon();
  useRun.setState(NO_RUN);
}

export function useIsOutOfDate(): boolean {
  const ran = useRun(({ revision }) => revision);
  return useDocument(({ revision }) => ran !== undefined && revision !== ran);
}

const NO_PROBLEMS: Problem[] = [];

/** What checking finds now, then what went wrong in the run, for as long as the model is the one that ran. */
export function useProblems(): Problem[] {
  const checked = useAnalysis(({ problems }) => problems);
  const ofRun = useRun(({ progress }) => (progress && hasEnded(progress.status) ? progress.problems : NO_PROBLEMS));
  const notices = useRun(({ record }) => record?.notices.join("\n"));
  const isOutOfDate = useIsOutOfDate();
  return useMemo(() => {
    const warnings = notices ? notices.split("\n").map((cause) => problem({ severity: "warning", cause })) : [];
    return [
      ...(isOutOfDate ? [] : ofRun.filter((found) => isError(found) || found.time !== undefined)),
      ...checked,
      ...warnings,
    ];
  }, [checked, ofRun, notices, isOutOfDate]);
}
