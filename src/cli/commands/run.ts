import { isError, ModelError, problem } from "../../model/problem";
import { brokenLimits } from "../../run/metrics/report";
import type { EngineKind } from "../../run/protocol";
import { resultsJson } from "../../run/results";
import { ExitStatus, printProblems } from "../exit";
import { furtherProblems } from "../further-problems";
import { loadModel, type ModelFlags } from "../load-model";
import { prepareFolder, write, writeResultFiles } from "../output";
import { clearProgress, showProgress } from "../progress-bar";
import { runInWorker } from "../run-in-worker";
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

export async function run(given: string, flags: RunFlags): Promise<ExitStatus> {
  // A reader that has gone, such as head, is reported when the results are written.
  if (flags.trace) process.stdout.on("error", () => {});
  const loaded = await loadModel(given, flags);
  printProblems(loaded.problems);
  if (loaded.problems.some(isError)) {
    printProblems(await furtherProblems(loaded));
    return ExitStatus.Invalid;
  }
  if (loaded.isImported && (flags.stop ?? loaded.model.settings?.stopTime) === undefined)
    throw new ModelError({ file: given, cause: "The diagram's stop time is inf.", cure: "Give one with --stop." });
  if (flags.out !== undefined) prepareFolder(flags.out);
  const messages: object[] = [];
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once("SIGINT", interrupt);
  const outcome = await runInWorker(
    loaded,
    {
      stopTime: flags.stop,
      seed: flags.seed,
      engine: flags.engine,
      trace: flags.trace,
      recordDetails: !flags.json || flags.out !== undefined,
    },
    {
      signal: interruption.signal,
      onProgress: showProgress,
      onTraced(traced) {
        if (flags.json) {
          if (messages.length <= MOST_MESSAGES) for (const row of traceRows(traced)) messages.push(row);
        } else if (traced.messages.length > 0) {
          clearProgress();
          process.stdout.write(traceLines(traced));
        }
      },
    },
  );
  process.off("SIGINT", interrupt);
  const { progress, record } = outcome;
  if (messages.splice(MOST_MESSAGES).length > 0)
    record.notices.push(
      `The results keep the first ${MOST_MESSAGES.toLocaleString("en")} messages of the trace. Give --trace a shorter range, or leave --json out.`,
    );
  clearProgress();
  printProblems([...progress.problems, ...record.notices.map((cause) => problem({ severity: "warning", cause }))]);
  if (progress.status === "invalid") return ExitStatus.Invalid;

  // A run that failed or was interrupted still gives what it had recorded, which is how one finds out why.
  if (flags.out !== undefined) await writeResultFiles(record, progress, loaded.model, flags.out);
  const text = flags.json
    ? resultsJson(progress, record, flags.trace && messages)
    : [summarise(loaded.model.name ?? given, outcome, loaded.model)];
  await write(text, process.stdout, "The output");
  if (progress.status === "stopped") return ExitStatus.Interrupted;
  const broken = brokenLimits(progress.metrics ?? []);
  printProblems(broken);
  return progress.status === "failed" || broken.length > 0 ? ExitStatus.Failed : ExitStatus.Done;
}
