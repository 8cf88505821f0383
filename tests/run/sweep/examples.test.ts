import { expect, test } from "vitest";
import { loadModelFile } from "../../../src/cli/load-model";
import { folderReader } from "../../../src/cli/model-folder";
import { planOf, runCount } from "../../../src/run/sweep/plan";
import { headingOf } from "../../../src/run/sweep/rows";
import { runCase } from "../../../src/run/sweep/serve-cases";

function experimentOf(example, name) {
  const { model, folder } = loadModelFile(`public/examples/${example}/model.tickloom.json`, []);
  const plan = planOf(model, model.experiments[name]);
  const heading = headingOf(model, plan);
  function metricsOf(given, seed, stopTime = plan.stopTime) {
    const values = plan.axes.map((axis) => given[axis.name] ?? axis.values[0]);
    const row = runCase({ model, heading, stopTime }, { index: 0, values, seed }, folderReader(folder));
    expect(row.status, row.message).toBe("finished");
    return Object.fromEntries(heading.metrics.map((metric, index) => [metric, row.metrics[index]]));
  }
  return { plan, metricsOf };
}

test("in the CAN loop's experiment, other traffic delays the loop on CAN, and not in TDMA's own slots", () => {
  const { plan, metricsOf } = experimentOf("can-loop", "Cost against load");
  expect(runCount(plan)).toBe(3 * 6 * 100);
  // Three tasks of 0.1, 0.5 and 0.1 ms, and two frames of 80 bits at 80 kbit/s.
  const idle = metricsOf({ protocol: "can", load: 0 }, 1);
  expect(idle.latency).toBeCloseTo(0.0027, 12);
  expect(metricsOf({ protocol: "can", load: 0.5 }, 1).cost).toBeGreaterThan(idle.cost);
  expect(metricsOf({ protocol: "tdma", load: 0.5 }, 1).cost).toBe(metricsOf({ protocol: "tdma", load: 0 }, 1).cost);
  // Without other traffic, only the phase differs from seed to seed.
  expect(metricsOf({ protocol: "can", load: 0 }, 2).cost).not.toBe(idle.cost);
});

test("in the tunnel's experiment, every report arrives without loss, and not all with it", () => {
  const { metricsOf } = experimentOf("tunnel", "Delivery against loss");
  // Nine motes report every two seconds.
  expect(metricsOf({ loss: 0 }, 1, 20)).toMatchObject({ received: 90, delivery: 100 });
  expect(metricsOf({ loss: 0.5 }, 1, 20).delivery).toBeLessThan(100);
});

test("a row says why a metric with a mistyped task has no value", () => {
  const { model, folder } = loadModelFile("public/examples/three-servos/model.tickloom.json", []);
  const metrics = { late: { task: "cpu/pdi1", statistic: "misses" }, fine: { task: "cpu/pid3", statistic: "misses" } };
  const job = { model: { ...model, metrics }, heading: { parameters: [], metrics: ["late", "fine"] }, stopTime: 0.02 };
  const row = runCase(job, { index: 0, values: [], seed: 1 }, folderReader(folder));
  expect(row).toMatchObject({ status: "finished", metrics: [null, 0] });
  expect(row.message).toBe('Metric "late": "cpu" has had no task "pdi1". Did you mean "pid1"?');
});
