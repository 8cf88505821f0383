import { describe, expect, test } from "vitest";
import { renameBlock } from "../../../src/model/edits";
import { dissolveSubsystem, groupBlocks } from "../../../src/model/grouping";
import { parseModel } from "../../../src/model/read";
import { writeModel } from "../../../src/model/write";
import { brokenLimits } from "../../../src/run/metrics/report";
import { validate } from "../../../src/run/validate";
import { network, wire } from "../../support/network";
import { block, finish, init, model, PLAYER } from "../../support/simulate";
import { measured } from "./support";

const CONTROLLER = `tt.createLog("error"); tt.createPeriodicTask("control", 0, 0.05, function* () {
  const error = 1 - tt.analogIn(1); tt.logValue("error", error); yield 0.02 * Math.random(); tt.analogOut(1, 20 * error); tt.sendMsg(2, error, 100); });`;
const LOOP = {
  ...network(wire("can"), [CONTROLLER, ""], {
    kernels: { 1: { inputs: 1, outputs: 1 } },
    blocks: [
      block("plant", "transferFunction", { num: [1], den: [1, 2, 1] }),
      block("both", "mux", { inputs: 2 }),
      block("scope", "scope"),
    ],
    wires: [
      "n1.out1 > plant.in",
      "plant.out > n1.in1",
      "plant.out > scope.in1",
      "plant.out > both.in1",
      "n1.out1 > both.in2",
    ],
  }),
  parameters: {
    settle: 0.25,
    Q: [
      [1, 0],
      [0, 1],
    ],
  },
};
const y = { signal: "plant.out", measure: "mean" };
const METRICS = {
  y: { ...y, warmUp: "=settle", max: "8 * settle" },
  error: { log: "n1/error", measure: "percentile", percent: 90 },
  cost: { formula: "abs(y) + u^2", inputs: { y: "plant.out", u: "n1.out1" }, measure: "integral" },
  response: { task: "n1/control", statistic: "worstResponse" },
  latency: { network: "net", statistic: "meanLatency" },
  delay: { formula: "response + latency" },
};

describe("metrics only look", () => {
  const values = () => measured(LOOP, METRICS);

  test.each([false, true])("and change no result (details: %s)", (recordDetails) => {
    const [bare, watched] = [LOOP, { ...LOOP, metrics: METRICS }].map((one) => finish(one, { recordDetails }));
    const { metrics, ...rest } = watched;
    expect(rest).toEqual(bare);
    expect(watched.record.series.map(({ info }) => info)).toEqual(bare.record.series.map(({ info }) => info));
    expect(Object.values(metrics).map(({ value }) => value)).toEqual(Object.values(values()));
    expect(Object.values(values())).not.toContain(null);
  });

  test("and are the same however the run is driven", () => {
    const inFits = measured(LOOP, METRICS, { tracksLines: true }, (simulation) => {
      for (let slice = 1; simulation.status === "running"; slice++) {
        simulation.useEngine(slice % 2 ? "hierarchical" : "flat");
        simulation.advance(7, slice * 0.0013);
        simulation.report();
      }
    });
    expect(inFits).toEqual(values());
  });

  test("and end with a run that has no stop time", () => {
    const open = model({
      stopTime: 0,
      settings: { stopTime: undefined },
      blocks: [block("player", "atomic", { code: "player.ts", outputs: ["out"], arg: [[3, [1, 2]]] })],
      files: { "player.ts": PLAYER },
    });
    const found = measured(open, {
      area: { formula: "t", inputs: {}, measure: "integral" },
      second: { signal: "player.out", element: 2, measure: "last" },
    });
    expect(found).toEqual({ area: expect.closeTo(4.5, 9), second: 2 });
  });

  test("and follow a tuned block", () => {
    const tuned = { ...model({ blocks: [block("c", "constant", { value: "=k" })] }), parameters: { k: 1 } };
    const found = measured(
      tuned,
      { mean: { signal: "c.out", measure: "mean" } },
      { edits: [{ time: 0.25, name: "k", value: 5 }] },
    );
    expect(found.mean).toBeCloseTo(4, 9);
  });
});

test("limits hold at their ends, and are broken by a missing value", () => {
  const { results } = measured(LOOP, {
    kept: { formula: "2", min: 2, max: 2 },
    low: { formula: "1", min: "8 * settle" },
    high: { formula: "0.1 + 0.2", max: 0.3 },
    none: { formula: "0 / 0" },
    bound: { formula: "min(none, 1)", max: 5 },
  });
  expect(brokenLimits(results).map(({ cause }) => cause)).toEqual([
    'Metric "low" is 1, below its min of 2.',
    'Metric "high" is 0.30000000000000004, above its max of 0.3.',
    'Metric "bound" has no value, so it does not keep its limits.',
  ]);
});

test("a run warns of names that its code never made, and of a warm-up that outlasts it", () => {
  const found = measured(LOOP, {
    task: { task: "n1/contorl", statistic: "misses" },
    log: { log: "n1/eror", measure: "mean" },
    alarms: { log: "n1/alarm", measure: "count" },
    late: { ...y, warmUp: 2 },
  });
  expect(found).toEqual({ task: null, log: null, alarms: 0, late: null });
  expect(found.message.split("\n")).toEqual([
    'Metric "task": "n1" has had no task "contorl". Did you mean "control"?',
    'Metric "log": "n1" has had no log "eror". Did you mean "error"?',
    expect.stringContaining("within the warm-up of 2 s"),
  ]);
});

describe("the checks", () => {
  const problemsOf = (metrics) => validate({ ...LOOP, metrics }).findings.problems;
  const x = { inputs: { x: "both.out" }, measure: "mean" };

  test.each([
    [{}, undefined, "nothing to measure"],
    [{ ...y, log: "n1/error" }, "log", 'It has "signal" and "log"'],
    [{ ...y, signal: "plnat.out" }, "signal", 'Did you mean "plant.out"?'],
    [{ ...y, signal: "n1/error" }, "signal", 'write "log"'],
    [{ log: "plant.out" }, "log", 'Write "signal"'],
    [{ log: "m1/error" }, "log", 'Did you mean "n1/error"?'],
    [{ signal: "plant.out" }, "measure", '"measure" is missing'],
    [{ ...y, measure: "RMS" }, "measure", 'Did you mean "rms"?'],
    [{ ...y, measure: "count" }, "measure", "smooth signal"],
    [{ ...y, measure: "percentile" }, "percent", "is missing"],
    [{ ...y, measure: "percentile", percent: 101 }, "percent", "from 0 to 100"],
    [{ ...y, measure: "settlingTime" }, "target", "is missing"],
    [{ ...y, band: 0.1 }, "band", 'only with the measure "settlingTime"'],
    [{ ...y, node: 1 }, "node", "does not go with a signal"],
    [{ ...y, signal: "both.out" }, "element", "from 1 to 2"],
    [{ ...y, signal: "both.out", element: 3 }, "element", "no element 3"],
    [{ ...y, warmUp: -1 }, "warmUp", "0 or more"],
    [{ ...y, warmUp: "=setle" }, "warmUp", 'Did you mean "settle"?'],
    [{ ...y, min: 2, max: 1 }, "min", "Swap them"],
    [{ task: "control", statistic: "load" }, "task", '"n1/control"'],
    [{ task: "n1/control", statistic: "mises" }, "statistic", 'Did you mean "misses"?'],
    [{ network: "nte", statistic: "sent" }, "network", 'Did you mean "net"?'],
    [{ network: "net", node: 3, statistic: "sent" }, "node", "from 1 to 2"],
    [{ ...x, formula: "quadratic(x, [1, 2, 3])" }, "formula", "a matrix of 2 × 2"],
    [{ ...x, formula: "quadratic(x, x)" }, "formula", "depend on no signal"],
    [{ ...x, formula: "x[1] - wanted" }, "formula", "Add it to the formula's inputs"],
    [{ ...x, formula: "x[1] +" }, "formula", "it ends where"],
    [{ ...x, formula: "t", inputs: { t: "plant.out" } }, "inputs", "is the time"],
    [{ formula: "2 * setle" }, "formula", 'Did you mean "settle"?'],
    [{ formula: "sqr(2)" }, "formula", 'Did you mean "sqrt"?'],
    [{ formula: "1", measure: "mean" }, "measure", "combines other metrics"],
    [{ formula: "m + 1" }, "formula", "the metric itself"],
  ])("refuse %j", (metric, param, words) => {
    const problems = problemsOf({ m: metric });
    expect(problems).toMatchObject([{ severity: "error", metric: "m", param }]);
    expect(`${problems[0].cause} ${problems[0].cure}`).toContain(words);
  });

  test("name a cycle once", () => {
    const problems = problemsOf({ a: { formula: "b" }, b: { formula: "c" }, c: { formula: "b" } });
    expect(problems.map(({ cause }) => cause)).toEqual(['Metric "b": "b" and "c" depend on one another.']);
  });

  test("warn of a misspelt field", () => {
    expect(problemsOf({ m: { ...y, warmup: 1 } })).toMatchObject([
      { severity: "warning", cure: 'Did you mean "warmUp"?' },
    ]);
  });

  test("leave to the run the ports that a setup script decides", () => {
    const scripted = model({
      setup: ["s.m"],
      blocks: [block("cpu", "kernel", { init: "k.ts", outputs: "=n" })],
      files: { "s.m": "n = 5;", "k.ts": init("tt.analogOut(5, 7);") },
    });
    const metrics = { m: { signal: "cpu.out5", measure: "last" } };
    expect(validate({ ...scripted, metrics }).findings.problems).toEqual([]);
    expect(measured(scripted, metrics).m).toBe(7);
  });

  test("leave to the run what a setup script gives", () => {
    const metrics = { m: { formula: "w * t", inputs: {}, measure: "mean", warmUp: "=w / 8" } };
    const scripted = { ...LOOP, setup: ["s.m"], files: { ...LOOP.files, "s.m": "w = 4;" } };
    expect(validate({ ...scripted, metrics }).findings.problems).toEqual([]);
    expect(measured(scripted, metrics).m).toBeCloseTo(3, 9);
  });
});

describe("in the document, metrics", () => {
  const document = { ...LOOP, metrics: METRICS };
  const TOP = { ids: [] };

  test("are written and read as they are", () => {
    expect(parseModel(writeModel(document), "m").metrics).toEqual(METRICS);
    expect(() => parseModel(writeModel({ ...LOOP, metrics: { m: { ...y, max: [1] } } }), "m")).toThrow(
      "a number or an expression",
    );
  });

  test("follow blocks that are renamed, grouped and ungrouped", () => {
    const renamed = renameBlock(TOP, "net", "bus")(renameBlock(TOP, "n1", "cpu")(document));
    const box = { x: 0, y: 0, width: 1, height: 1 };
    const grouped = groupBlocks(TOP, new Set(["cpu", "plant"]), "loop", box, [0, 0])(renamed);
    expect(grouped.metrics).toMatchObject({
      y: { signal: "loop/plant.out" },
      error: { log: "loop/cpu/error" },
      cost: { inputs: { y: "loop/plant.out", u: "loop/cpu.out1" } },
      response: { task: "loop/cpu/control" },
      latency: { network: "bus" },
    });
    expect(validate(grouped).findings.problems).toEqual([]);
    expect(dissolveSubsystem(TOP, "loop")(grouped).metrics).toEqual(renamed.metrics);
    expect(document.metrics.error.log).toBe("n1/error");
  });
});
