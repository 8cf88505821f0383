import { isError, problem } from "../../model/problem";
import { brokenLimits } from "../../run/metrics/report";
import type { EngineKind, Report } from "../../run/protocol";
import { resultsJson } from "../../run/results";
import { withDurationsIfNeeded } from "../durations";
import { ExitStatus, printProblems, warn } from "../exit";
import { furtherProblems } from "../further-problems";
import { interruptible } from "../interruption";
import { type LoadedModel, loadModel, type ModelFlags, requireStopTime } from "../load-model";
import { prepareFolder, print, unprintable } from "../output";
import { clearProgress, showProgress } from "../progress-bar";
import { writeResultFiles } from "../result-files";
import { type Outcome, runInWorker } from "../run-in-worker";
import { summarise } from "../summary";
import { traceLines, traceRows } from "../trace-text";

/** With --json they are kept until the end. */
const MOST_MESSAGES = 200_000;

export interface RunFlags extends ModelFlags {
  stop?: number;
  seed?: number;
  engine: EngineKind;
  json?: boolean;
  out?: string;
  trace?: [from: number, to: number];
}

/** Runs a model, and prints or keeps its trace. */
async function simulate(loaded: LoadedModel, flags: RunFlags): Promise<Outcome & { messages: object[] }> {
  const { stop: stopTime, seed, engine, trace, json, out } = flags;
  const messages: object[] = [];
  const unread = new AbortController();
  function onTraced(traced: NonNullable<Report["traced"]>): void {
    if (json) {
      if (messages.length <= MOST_MESSAGES) for (const row of traceRows(traced)) messages.push(row);
    } else if (traced.messages.length > 0) {
      clearProgress();
      // Once a reader such as head has gone, only --out is a reason to go on.
      process.stdout.write(traceLines(traced), (error) => error && out === undefined && unread.abort(error));
    }
  }
  const options = { stopTime, seed, engine, trace, recordDetails: !json || out !== undefined };
  const outcome = await interruptible((interruption) => {
    const signal = AbortSignal.any([interruption, unread.signal]);
    return runInWorker(loaded, options, { signal, onProgress: showProgress, onTraced });
  });
  clearProgress();
  if (unread.signal.aborted) throw unprintable(unread.signal.reason);
  if (messages.splice(MOST_MESSAGES).length > 0)
    outcome.record.notices.push(
      `The results keep the first ${MOST_MESSAGES.toLocaleString("en")} messages of the trace. Give --trace a shorter range, or leave --json out.`,
    );
  return { ...outcome, messages };
}

const hasStarted = ({ progress: { status, time } }: Outcome) => time > 0 || !["invalid", "failed"].includes(status);

export async function run(given: string, flags: RunFlags): Promise<ExitStatus> {
  const { out } = flags;
  const loaded = await loadModel(given, flags);
  printProblems(loaded.problems);
  if (loaded.problems.some(isError)) {
    printProblems(await furtherProblems(loaded));
    return ExitStatus.Invalid;
  }
  requireStopTime(given, loaded, flags.stop);
  if (out !== undefined) prepareFolder(out);
  const { result, texts } = await withDurationsIfNeeded(loaded, flags.set, (some) => simulate(some, flags), hasStarted);
  const { progress, record, messages } = result;
  for (const [name, seconds] of texts)
    warn(`--set has given "${name}" a text.`, `For the duration, write ${name}=${seconds}.`);
  printProblems([...progress.problems, ...record.notices.map((cause) => problem({ severity: "warning", cause }))]);
  if (progress.status === "invalid") return ExitStatus.Invalid;

  // A run that failed or was interrupted still gives what it had recorded, which is how one finds out why.
  // A first Ctrl+C lets the files be finished.
  if (out !== undefined) await interruptible(() => writeResultFiles(record, progress, loaded.model, out));
  await print(
    flags.json
      ? resultsJson(progress, record, flags.trace && messages)
      : [summarise(loaded.model.name ?? given, result, loaded.model)],
  );
  if (progress.status === "stopped") return ExitStatus.Interrupted;
  const broken = brokenLimits(progress.metrics ?? []);
  printProblems(broken);
  return progress.status === "failed" || broken.length > 0 ? ExitStatus.Failed : ExitStatus.Done;
}
