import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROUNDS = Number(process.env.ROUNDS ?? 5);
export const COMMAND = join(import.meta.dirname, "../../dist/cli/tickloom.js");
export const scratchFolder = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Writes a model whose code is in `files`, and gives the file's path. */
export function writeModel(model) {
  const file = join(scratchFolder, "model.tickloom.json");
  writeFileSync(file, JSON.stringify({ format: "tickloom/1", ...model }));
  return file;
}

/** Runs a model, or an example given as "example:NAME", in a fresh process. Gives the results, and the seconds of the whole command. */
export function runModel(model) {
  const source = typeof model === "string" ? model : writeModel(model);
  const began = performance.now();
  const printed = execFileSync(process.execPath, [COMMAND, "run", source, "--json"], {
    maxBuffer: 2 ** 30,
    stdio: "pipe",
  });
  const commandSeconds = (performance.now() - began) / 1000;
  return { ...JSON.parse(printed), commandSeconds };
}

/** The sum of the last entries of the logs named "done". It must be `expected`, or a rate would mean nothing. */
export function workDone({ logs }, expected) {
  const counts = Object.entries(logs).filter(([key]) => key.endsWith("/done"));
  const done = counts.reduce((sum, [, rows]) => sum + rows.at(-1)[1], 0);
  if (done !== expected) throw new Error(`The model did ${done} units of work, not ${expected}.`);
  return done;
}

/** A contender for `medianRates` that runs a model, which must log that it has done `work`. */
export const tickloom = (model, work) => () => {
  const results = runModel(model);
  return workDone(results, work) / results.wallSeconds;
};

/** The median rate of each contender. They take turns, so that a busy spell hits all alike. */
export function medianRates(contenders) {
  const rounds = Array.from({ length: ROUNDS }, () => contenders.map((run) => run()));
  return contenders.map((_, index) => median(rounds.map((rates) => rates[index])));
}
