import type { ModelDocument } from "../../model/document";
import type { FileReader } from "../../model/file-names";
import { formatProblem, isError } from "../../model/problem";
import { NO_RECORD } from "../../sim/ports/budget";
import { describeStop, type Progress } from "../protocol";
import { Simulation, wallMilliseconds } from "../simulation";
import { type Case, modelOfCase } from "./plan";
import type { SweepCommand, SweepReport } from "./pool";
import type { RowStatus, RunRow } from "./rows";

type Job = Extract<SweepCommand, { kind: "sweep" }>;

function statusOf({ status, stopReason, time, stopTime }: Progress): RowStatus {
  if (status === "failed" || status === "invalid") return status;
  return stopReason?.path.length && (time < stopTime || stopTime === Infinity) ? "stopped" : "finished";
}

/** What code leaves on the global object would reach the worker's next run, and make results depend on the order. */
function leavingNoGlobals<Result>(action: () => Result): Result {
  const before = new Set(Reflect.ownKeys(globalThis));
  try {
    return action();
  } finally {
    for (const name of Reflect.ownKeys(globalThis)) if (!before.has(name)) Reflect.deleteProperty(globalThis, name);
  }
}

function simulate(model: ModelDocument, stopTime: number | undefined, readFile?: FileReader): Progress {
  // Metrics are computed as the run goes, so nothing needs recording.
  const simulation = new Simulation(model, { stopTime, readFile, limits: NO_RECORD });
  try {
    simulation.advance();
    return simulation.report();
  } finally {
    simulation.dispose();
  }
}

export function runCase({ model, heading, stopTime }: Job, run: Case, readFile?: FileReader): RunRow {
  const began = wallMilliseconds();
  const end = leavingNoGlobals(() => simulate(modelOfCase(model, heading.parameters, run), stopTime, readFile));
  const status = statusOf(end);
  const broken = end.metrics?.filter(({ isBroken }) => isBroken) ?? [];
  const remarks = [
    ...end.problems.filter(isError).slice(0, 1).map(formatProblem),
    ...(status === "stopped" ? [describeStop(end)] : []),
    // Only a run can find that a metric names a task or a log that is not there.
    ...end.problems.filter((found) => !isError(found) && found.metric !== undefined).map(formatProblem),
    ...broken.map(({ name }) => `"${name}" is outside its limits.`),
  ];
  return {
    ...run,
    status,
    metrics: heading.metrics.map((_, index) => end.metrics?.[index].value ?? null),
    endTime: end.time,
    transitions: end.transitions,
    wallSeconds: (wallMilliseconds() - began) / 1000,
    message: remarks.join(" "),
    hasBrokenLimit: broken.length > 0,
  };
}

/** The side of a sweep that is in a worker. Returns the function that takes its commands. */
export function serveCases(
  send: (report: SweepReport) => void,
  readFile?: FileReader,
): (command: SweepCommand) => void {
  let job: Job | undefined;
  return (command) => {
    if (command.kind === "sweep") {
      job = command;
      send({ kind: "ready" });
    } else if (job) send({ kind: "row", row: runCase(job, command.run, readFile) });
  };
}
