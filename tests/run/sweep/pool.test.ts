import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { runOnPool } from "../../../src/run/sweep/pool";
import { model } from "../../support/simulate";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Workers that take 5 s to start, and then do with each seed what `script` says: take so many seconds, or die. */
function sweep(script, { jobs = 1, timeLimit = undefined, signal = undefined, onRow = (_row) => {} } = {}) {
  const [rows, alive] = [[], new Set()];
  function startWorker(report, die) {
    let work = Promise.resolve();
    const wait = (seconds) => new Promise((resolve) => seconds < Infinity && setTimeout(resolve, 1000 * seconds));
    async function obey({ kind, run }) {
      const step = kind === "sweep" ? 5 : script[run.seed];
      await wait(step === "die" ? 0 : step);
      if (step === "die") die("It ran out of memory.");
      else
        report(
          kind === "sweep"
            ? { kind: "ready" }
            : { kind: "row", row: { ...run, status: "finished", wallSeconds: step } },
        );
    }
    const worker = {
      send: (command) => (work = work.then(() => obey(command))),
      terminate: () => alive.delete(worker),
    };
    alive.add(worker);
    return worker;
  }
  const seeds = [...script.keys()];
  const done = runOnPool({
    ...{ model: model({}), plan: { axes: [], seeds, timeLimit }, wanted: seeds, jobs, startWorker, signal },
    onRow: (row) => (rows.push(`${row.seed} ${row.status}`), onRow(row)),
  });
  return { rows, alive, done };
}

test("a run that hangs or kills its worker is a row, and the run that waited behind it is done once", async () => {
  const { rows, alive, done } = sweep([0.01, Infinity, 0.01, 0.01, "die", 0.01], { timeLimit: 1 });
  await vi.runAllTimersAsync();
  await done;
  expect(rows).toEqual(["0 finished", "1 timeout", "2 finished", "3 finished", "4 failed", "5 finished"]);
  expect(alive.size).toBe(0);
});

test("the time limit counts neither a worker's start nor the runs before", async () => {
  const { rows } = sweep([0.9, 0.01, 0.9, 0.9], { timeLimit: 1 });
  await vi.runAllTimersAsync();
  expect(rows).toEqual(["0 finished", "1 finished", "2 finished", "3 finished"]);
});

test("two workers do four slow runs in the time of two", async () => {
  const { rows } = sweep([10, 10, 10, 10], { jobs: 2 });
  await vi.advanceTimersByTimeAsync(25_001);
  expect(rows).toHaveLength(4);
});

test("no more workers start than there are runs", () => {
  expect(sweep([1, 1], { jobs: 8 }).alive.size).toBe(2);
});

test("cancelling ends the workers, and gives no more rows", async () => {
  const cancel = new AbortController();
  const { rows, alive, done } = sweep([1, Infinity, 2, 1], {
    jobs: 2,
    signal: cancel.signal,
    onRow: () => cancel.abort(),
  });
  await vi.runAllTimersAsync();
  await done;
  expect([rows, alive.size]).toEqual([["0 finished"], 0]);
});

test("a row that cannot be stored ends the whole sweep", async () => {
  const onRow = () => {
    throw new Error("The disk is full.");
  };
  const { alive, done } = sweep([1, Infinity, 1], { jobs: 2, onRow });
  await Promise.all([expect(done).rejects.toThrow("The disk is full."), vi.runAllTimersAsync()]);
  expect(alive.size).toBe(0);
});
