import type { ModelDocument } from "../../model/document";
import { formatDuration } from "../../text/quantities";
import { caseAt, type Case, type Plan } from "./plan";
import { type Heading, headingOf, rowWithoutResult, type RunRow } from "./rows";

export type SweepCommand =
  { kind: "sweep"; model: ModelDocument; heading: Heading; stopTime?: number } | { kind: "case"; run: Case };
export type SweepReport = { kind: "ready" } | { kind: "row"; row: RunRow };

/** Starts a worker that answers with `serveCases`, on either host. */
export type StartWorker = (
  onReport: (report: SweepReport) => void,
  onDeath: (cause: string) => void,
) => { send(command: SweepCommand): void; terminate(): void };

export interface PoolOptions {
  model: ModelDocument;
  plan: Plan;
  /** The indexes of the runs to do. They are taken as they are needed. */
  wanted: Iterable<number>;
  jobs: number;
  startWorker: StartWorker;
  /** In the order in which they end. If it throws, the sweep ends with that error. */
  onRow(row: RunRow): void;
  /** Ends the workers at once. Runs under way give no row. */
  signal?: AbortSignal;
}

/** With one run waiting behind the present one, a worker is never idle while a row travels. */
const RUNS_IN_HAND = 2;
/** A run waits only behind quick ones: behind a slow one it could wait while another worker is idle. */
const QUICK_SECONDS = 0.05;
const LONGEST_TIMER_MILLISECONDS = 0x7fffffff;

/** One worker after another: a new one replaces each that dies or passes the time limit. */
function work(options: PoolOptions, take: () => Case | undefined, signal: AbortSignal): Promise<void> {
  const { model, plan } = options;
  const heading = headingOf(model, plan);
  const inHand: Case[] = [];
  let worker: ReturnType<StartWorker> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let began = 0;

  function dismiss(): void {
    clearTimeout(timer);
    worker?.terminate();
    worker = undefined;
  }

  return new Promise<void>((resolve, reject) => {
    function fill(count: number): void {
      for (let run; inHand.length < count && (run = take());) {
        inHand.push(run);
        worker?.send({ kind: "case", run });
      }
    }

    function startClock(): void {
      const { timeLimit } = plan;
      began = performance.now();
      clearTimeout(timer);
      if (timeLimit === undefined) return;
      timer = setTimeout(
        () => giveUp("timeout", `It passed its time limit of ${formatDuration(timeLimit)}.`),
        Math.min(1000 * timeLimit, LONGEST_TIMER_MILLISECONDS),
      );
    }

    function finish(row: RunRow): void {
      inHand.shift();
      fill(row.wallSeconds < QUICK_SECONDS ? RUNS_IN_HAND : 1);
      try {
        options.onRow(row);
      } catch (error) {
        dismiss();
        return reject(error instanceof Error ? error : new Error(String(error)));
      }
      if (signal.aborted || inHand.length === 0) resolve();
      else if (worker) startClock();
      else hire();
    }

    function giveUp(status: "timeout" | "failed", message: string): void {
      dismiss();
      finish(
        rowWithoutResult(inHand[0], heading, { status, message, wallSeconds: (performance.now() - began) / 1000 }),
      );
    }

    function hire(): void {
      began = performance.now();
      const hired: ReturnType<StartWorker> = (worker = options.startWorker(
        (report) => worker === hired && (report.kind === "row" ? finish(report.row) : startClock()),
        (cause) => worker === hired && giveUp("failed", cause),
      ));
      hired.send({ kind: "sweep", model, heading, stopTime: plan.stopTime });
      for (const run of inHand) hired.send({ kind: "case", run });
    }

    signal.addEventListener("abort", () => (dismiss(), resolve()));
    if (!signal.aborted) fill(1);
    if (inHand.length > 0) hire();
    else resolve();
  }).finally(dismiss);
}

/** Runs cases on several workers. It ends when all have a row, or on the signal. */
export async function runOnPool(options: PoolOptions): Promise<void> {
  const indexes = options.wanted[Symbol.iterator]();
  function take(): Case | undefined {
    const next = indexes.next();
    return next.done ? undefined : caseAt(options.plan, next.value);
  }
  // A controller for each worker, since Node warns of a leak past ten listeners on one signal.
  const controllers = Array.from({ length: options.jobs }, () => new AbortController());
  const endAll = () => controllers.forEach((controller) => controller.abort());
  if (options.signal?.aborted) return;
  options.signal?.addEventListener("abort", endAll);
  try {
    await Promise.all(controllers.map(({ signal }) => work(options, take, signal)));
  } finally {
    endAll();
    options.signal?.removeEventListener("abort", endAll);
  }
}
