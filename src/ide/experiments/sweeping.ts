import { own } from "../../model/document";
import { isError } from "../../model/problem";
import { planOf, runCount } from "../../run/sweep/plan";
import { runOnPool, type StartWorker, type SweepCommand, type SweepReport } from "../../run/sweep/pool";
import { headingOf, type RunRow } from "../../run/sweep/rows";
import { analyse } from "../document/analysis";
import { useDocument } from "../document/store";
import { reportFailure } from "../files/announcing";
import { commitTyping, useSaving } from "../files/autosave";
import { focusRefusedField } from "../inspector/refusal";
import { Sandbox } from "../run/sandbox";
import { revealProblem } from "../shell/navigation";
import { addResults, changeResults, findResults, holdsPreciousResults } from "./results";
import { useSweeping } from "./stores";

const TICK_MILLISECONDS = 250;
/** Tables and charts cost by the row, so the more there are, the less often they are drawn. */
const MILLISECONDS_PER_ROW = 0.3;
const MOST_WORKERS = 16;

addEventListener("beforeunload", (event) => {
  if (useSweeping.getState().sweeping || holdsPreciousResults()) event.preventDefault();
});

const startWorker: StartWorker = (onReport, onDeath) => {
  const sandbox = new Sandbox<SweepCommand, SweepReport>();
  sandbox.onReport = onReport;
  // The workers may share one process.
  sandbox.onFault = ({ reason, cure }) => onDeath(`This run, or one beside it, broke off: ${reason}. ${cure}`);
  return sandbox;
};

/** A core is left to the page, where there are enough. */
function workersFor(runs: number): number {
  const cores = navigator.hardwareConcurrency || 1;
  return Math.min(runs, MOST_WORKERS, cores > 2 ? cores - 1 : cores);
}

/** Does the runs that these results lack. */
export async function completeResults(resultsId: number): Promise<void> {
  const results = findResults(resultsId);
  if (!results?.sweep || useSweeping.getState().sweeping) return;
  const total = runCount(results.sweep.plan);
  const byIndex = new Array<RunRow | undefined>(total).fill(undefined);
  for (const row of results.rows) byIndex[row.index] = row;
  const wanted = [...byIndex.keys()].filter((index) => !byIndex[index]);
  const workers = workersFor(wanted.length);
  const controller = new AbortController();
  const began = performance.now();
  let [made, published, publishedAt, lastRowAt] = [0, 0, began, began];

  function publish(): void {
    if (made > published)
      changeResults(resultsId, { rows: byIndex.filter((row) => row !== undefined), isSaved: false });
    [published, publishedAt] = [made, performance.now()];
  }

  function tick(): void {
    const now = performance.now();
    const done = total - wanted.length + made;
    const expectedEnd = began + ((lastRowAt - began) * wanted.length) / made;
    const secondsLeft = made >= workers && expectedEnd > now ? (expectedEnd - now) / 1000 : undefined;
    useSweeping.setState({
      sweeping: { resultsId, done, total, workers, secondsLeft, cancel: () => controller.abort() },
    });
    if (now - publishedAt > done * MILLISECONDS_PER_ROW) publish();
  }

  function onRow(row: RunRow): void {
    byIndex[row.index] = row;
    made++;
    lastRowAt = performance.now();
  }

  changeResults(resultsId, { isForeign: false });
  tick();
  const timer = setInterval(tick, TICK_MILLISECONDS);
  try {
    await runOnPool({ ...results.sweep, wanted, jobs: workers, startWorker, onRow, signal: controller.signal });
  } catch (error) {
    reportFailure(error, "The sweep broke off");
  } finally {
    clearInterval(timer);
    publish();
    useSweeping.setState({ sweeping: undefined });
  }
}

export async function runExperiment(title: string): Promise<void> {
  commitTyping();
  const document = useDocument.getState();
  const { model } = document;
  const experiment = own(model.experiments, title);
  const modelKey = useSaving.getState().key;
  try {
    if (!experiment || focusRefusedField()) return;
    const plan = planOf(model, experiment);
    const error = (await analyse(document)).find(isError);
    if (useDocument.getState().id !== document.id || useSweeping.getState().sweeping) return;
    if (error) return revealProblem(error);
    useDocument.setState({ isForeign: false });
    const [heading, sweep] = [headingOf(model, plan), { model, plan }];
    await completeResults(addResults({ title, heading, rows: [], sweep, modelKey, isForeign: false, isSaved: true }));
  } catch (error) {
    reportFailure(error, "The experiment could not be started");
  }
}
