import { useMemo } from "react";
import { create } from "zustand";
import type { Netlist } from "../../compile/netlist";
import { isError, problem, type Problem } from "../../model/problem";
import type { ModelDocument } from "../../model/document";
import { RunClient } from "../../run/client";
import type { Goal } from "../../run/debug/breakpoints";
import { frameTablesOf } from "../../run/frames/frame-table";
import { hasEnded, type Progress, type Speed } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { activeBreakpoints, useBreakpoints } from "../debugger/breakpoints";
import { withProbes } from "../diagram/probes";
import { analyse, netlistAsRun, useAnalysis } from "../document/analysis";
import { useDocument } from "../document/store";
import { announce } from "../files/announcing";
import { focusRefusedField } from "../inspector/refusal";
import { revealProblem } from "../shell/navigation";
import { showTab } from "../shell/workspace";
import { setCursor, useView } from "../traces/view";
import { Hurry } from "./hurry";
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
  /** The model as it ran, for replay. */
  model: ModelDocument | undefined;
  /** What replaced that model's stop time. */
  stopTime: number | undefined;
  speed: Speed;
  isSilent: boolean;
}

const NO_RUN = {
  record: undefined,
  progress: undefined,
  revision: undefined,
  netlist: undefined,
  model: undefined,
  stopTime: undefined,
  isSilent: false,
};

export const useRun = create<RunState>(() => ({ ...NO_RUN, speed: Infinity }));

let client: RunClient | undefined;
let tracksLines = false;
let starting: Promise<void> | undefined;
let wantsRerun = false;
/** A worker that is already up, while runs follow one another quickly. */
let spare: Sandbox | undefined;
const hurry = new Hurry();
let silenceTimer: ReturnType<typeof setTimeout> | undefined;

/** Widths, networks and places can depend on values that only the run knows. */
async function completeNetlist(transcript: NonNullable<Progress["transcript"]>): Promise<void> {
  const { model, record } = useRun.getState();
  const netlist = model && (await netlistAsRun(model, transcript));
  if (useRun.getState().record !== record) return;
  useRun.setState({ netlist });
  if (useRun.getState().revision === useDocument.getState().revision) useAnalysis.setState({ netlist });
}

function takeProgress(progress: Progress): void {
  if (progress.transcript) void completeNetlist(progress.transcript);
  const { speed, record, progress: shown } = useRun.getState();
  // Report by report, since all that comes between two updates would make a long task.
  if (record) frameTablesOf(record);
  const isHurried = speed === Infinity && progress.status === "running" && shown?.status === "running";
  hurry[isHurried ? "soon" : "now"](() => showProgress(progress));
}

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

function dropSpare(): void {
  spare?.terminate();
  spare = undefined;
}

function keepSpare(): void {
  spare = new Sandbox();
  spare.onFault = dropSpare;
}

function launch(model: ModelDocument, { goal, edits }: { goal?: Goal; edits?: Progress["edits"] }): RunClient {
  client?.abandon();
  const sandbox = spare ?? new Sandbox();
  spare = undefined;
  const run = (client = new RunClient(sandbox, takeProgress));
  sandbox.onReport = (report) => run.receive(report);
  sandbox.onFault = ({ reason, cure }) => {
    // It may have shared the process.
    dropSpare();
    run.abandon({ cause: `The run broke off: ${reason}.`, cure });
  };
  const breakpoints = activeBreakpoints();
  tracksLines = breakpoints.some(({ kind }) => kind === "line");
  const { stopTime } = useDocument.getState();
  useRun.setState({ record: run.record, model, stopTime });
  hurry.now(() => showProgress({ ...run.progress, stopTime: stopTime ?? model.settings?.stopTime ?? Infinity }));
  run.send({
    kind: "start",
    model,
    options: { recordDetails: true, tracksLines, edits, stopTime },
    speed: useRun.getState().speed,
    breakpoints,
    goal,
  });
  return run;
}

async function start({ goal, isQuiet = false }: { goal?: Goal; isQuiet?: boolean }): Promise<void> {
  const { id, model, revision, isForeign } = useDocument.getState();
  if (isForeign && isQuiet) return announce({ text: "This model came from outside, so it waits until you press Run." });
  if (isForeign) useDocument.setState({ isForeign: false });
  const error = (await analyse({ id, model, revision })).find(isError);
  if (useDocument.getState().id !== id || (!isQuiet && focusRefusedField())) return;
  if (error) return isQuiet ? undefined : revealProblem(error);

  useView.setState({ chosenTransmission: undefined });
  if ((useView.getState().cursor ?? 0) > (model.settings?.stopTime ?? Infinity)) setCursor(undefined);
  launch(withProbes(model), { goal });
  useRun.setState({ revision, netlist: useAnalysis.getState().netlist });
  if (isQuiet) keepSpare();
  else showTab("bottom", "timeline", { unless: ["console", "statistics", "messages"] });
}

function startOnce(options: Parameters<typeof start>[0]): Promise<void> {
  return (starting ??= start(options).finally(() => {
    starting = undefined;
    if (wantsRerun) rerun();
  }));
}

/** Whether the run can go on: it has not ended, and the model has not changed since. */
export function canResume(): boolean {
  const { progress, revision } = useRun.getState();
  return progress !== undefined && !hasEnded(progress.status) && revision === useDocument.getState().revision;
}

/** Resolves when the run is no longer running. */
export function whenAtRest(): Promise<void> {
  return new Promise((resolve) => {
    const stopWatching = useRun.subscribe(check);
    function check(): void {
      if (useRun.getState().progress?.status === "running") return;
      stopWatching();
      resolve();
    }
    check();
  });
}

async function resume(): Promise<void> {
  const { model, progress } = useRun.getState();
  // Code can be instrumented only from its start, so a first breakpoint in it takes a replay up to here.
  if (model && progress && !tracksLines && activeBreakpoints().some(({ kind }) => kind === "line")) {
    const replayed = launch(model, { goal: { transition: progress.transitions }, edits: progress.edits });
    await whenAtRest();
    if (client !== replayed) return;
  }
  client?.send({ kind: "resume" });
}

/** Goes on with a paused run, unless the model has changed since. Otherwise starts afresh. */
export function run(): void {
  void (canResume() && useRun.getState().progress?.status === "paused" ? resume() : startOnce({}));
}

/** Starts afresh, and leaves the views as they are. */
export function rerun(): void {
  wantsRerun = starting !== undefined;
  void startOnce({ isQuiet: true });
}

/** Takes the run, or a new one if that cannot go on, to the goal at full speed, and pauses it there. */
export async function runTo(goal: Goal): Promise<void> {
  if (canResume()) client?.send({ kind: "run to", goal });
  else await startOnce({ goal });
}

/** For a change that the document has just had too. */
export function tune(name: string, value: number): void {
  client?.send({ kind: "tune", name, value });
  useRun.setState({ revision: useDocument.getState().revision });
}

useBreakpoints.subscribe(() => client?.send({ kind: "breakpoints", breakpoints: activeBreakpoints() }));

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
    const isNewOfMetric = ({ metric, cause }: Problem) =>
      metric !== undefined && !checked.some((other) => other.cause === cause);
    const warnings = notices ? notices.split("\n").map((cause) => problem({ severity: "warning", cause })) : [];
    const found = isOutOfDate
      ? []
      : ofRun.filter((one) => isError(one) || one.time !== undefined || isNewOfMetric(one));
    // The same list, if it can be: a new one has the whole diagram drawn again.
    return found.length + warnings.length === 0 ? checked : [...found, ...checked, ...warnings];
  }, [checked, ofRun, notices, isOutOfDate]);
}
