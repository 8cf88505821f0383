import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { ModelDocument } from "../../../src/model/document";
import type { Experiment } from "../../../src/model/experiments";
import { estimateIn, groupsOf } from "../../../src/run/sweep/grouping";
import { planOf, runCount } from "../../../src/run/sweep/plan";
import { runOnPool, type StartWorker } from "../../../src/run/sweep/pool";
import type { RunRow } from "../../../src/run/sweep/rows";
import { serveCases } from "../../../src/run/sweep/serve-cases";
import { block, model } from "../../support/simulate";

const source = (name: string) => readFileSync(`tests/conformance/cases/devs/mm1-queue/${name}`, "utf8");

/** An M/M/1 queue whose server takes 1 s on average. It starts empty, and the warm-up lets it forget that. */
const queue = model({
  parameters: { load: 0.5 },
  blocks: [
    block("arrivals", "atomic", { code: "arrivals.ts", arg: { rate: "=load" }, inputs: [], outputs: ["out"] }),
    block("queue", "atomic", { code: "queue.ts", arg: { rate: 1 }, inputs: ["in"], outputs: [] }),
  ],
  wires: ["arrivals.out > queue.in"],
  files: { "arrivals.ts": source("arrivals.ts"), "queue.ts": source("queue.ts") },
  metrics: { stay: { log: "queue/stay", measure: "mean", warmUp: 50 } },
}) as ModelDocument;
const meanStay = (load: number) => 1 / (1 - load);

const inThisThread: StartWorker = (report) => {
  const obey = serveCases(report);
  return { send: (command) => queueMicrotask(() => obey(command)), terminate() {} };
};

async function sweep(experiment: Experiment): Promise<RunRow[]> {
  const [plan, rows] = [planOf(queue, experiment), [] as RunRow[]];
  const wanted = Array(runCount(plan)).keys();
  await runOnPool({ model: queue, plan, wanted, jobs: 1, startWorker: inThisThread, onRow: (row) => rows.push(row) });
  expect(rows.filter(({ status }) => status !== "finished")).toEqual([]);
  return rows;
}

test("at each load, the interval of an M/M/1 queue's mean stay is narrow and holds 1 / (1 - load)", async () => {
  const groups = groupsOf(
    await sweep({ parameters: { load: [0.25, 0.5] }, seeds: { from: 1, to: 40 }, stopTime: 3000 }),
  );
  expect(groups).toHaveLength(2);
  for (const group of groups) {
    const [[low, high], stay] = [estimateIn(group, 0).interval!, meanStay(Number(group.values[0]))];
    expect(low).toBeLessThan(stay);
    expect(high).toBeGreaterThan(stay);
    expect(high - low).toBeLessThan(0.1 * stay);
  }
});

test("of 300 intervals, each from four seeds of its own, about 95% hold the queue's true mean", async () => {
  const [count, size, load] = [300, 4, 0.25];
  const rows = await sweep({ parameters: { load: [load] }, seeds: { from: 1, to: count * size }, stopTime: 800 });
  const intervals = Array.from(
    { length: count },
    (_, index) => estimateIn({ values: [load], rows: rows.slice(index * size, (index + 1) * size) }, 0).interval!,
  );
  const hits = intervals.filter(([low, high]) => low < meanStay(load) && meanStay(load) < high).length;
  // Binomial(300, 0.95) is within these bounds with a chance above 99%. Four seeds are few enough to show a wrong
  // quantile: the normal one, 1.96, would hold the mean 85.5% of the time, or in 257 intervals.
  expect(hits).toBeGreaterThanOrEqual(274);
  expect(hits).toBeLessThanOrEqual(294);
});
