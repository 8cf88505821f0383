import { expect, test } from "vitest";
import { choicesOf } from "../../src/ide/metrics/choices";
import {
  freeInputName,
  freeMetricName,
  renameMetric,
  setMetric,
  withInput,
  withMeasure,
  withSource,
} from "../../src/ide/metrics/edits";
import { metricCells } from "../../src/ide/metrics/wording";
import { renameBlock } from "../../src/model/edits";
import { dissolveSubsystem, groupBlocks } from "../../src/model/grouping";
import { MEASURES } from "../../src/model/metrics";
import { parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";
import { validate } from "../../src/run/validate";
import { block, init, model, subsystem } from "../support/simulate";

const TOP = { ids: [] };
const plain = (metrics = {}) =>
  model({
    parameters: { k: 1 },
    blocks: [
      block("c", "constant"),
      block("cpu", "kernel", { init: "k.ts" }),
      block("bus", "network"),
      subsystem("s", { blocks: [block("c", "constant"), block("y", "outport")], wires: ["c.out > y.in"] }),
    ],
    files: { "k.ts": init("") },
    metrics,
  });
const errorsOf = (document) =>
  validate(parseModel(writeModel(document), "m.json")).findings.problems.filter(({ metric }) => metric !== undefined);

test("a change of source or measure leaves a metric that can be saved and run", () => {
  const texts = { signal: "c.out", log: "cpu/e", task: "cpu/t", network: "bus", formula: "2 * k" };
  const start = withSource({ max: 3, warmUp: 0.1 }, "signal", "c.out");
  const starts = [
    ...MEASURES.map((measure) => withMeasure(withMeasure(start, "settlingTime"), measure)),
    { ...withSource(start, "network", "bus"), node: 1 },
    withInput(withSource(start, "formula", "x^2"), "x", "c.out"),
    withInput(withMeasure(withInput({ formula: "k", max: 3 }, "x", "c.out"), "percentile"), "x", undefined),
  ];
  const all = starts.flatMap((one) => [
    one,
    ...Object.entries(texts).map(([kind, text]) => withSource(one, kind, text)),
  ]);
  expect(errorsOf(plain(Object.fromEntries(all.map((metric, index) => [`m${index}`, metric]))))).toEqual([]);
  expect(new Set(all.map(({ max }) => max))).toEqual(new Set([3]));
});

test("every signal on offer can be measured", () => {
  const { netlist } = validate(plain());
  const signals = choicesOf("signal", netlist, undefined);
  expect(signals).toEqual(expect.arrayContaining(["c.out", "s/c.out", "s.y"]));
  expect(
    errorsOf(plain(Object.fromEntries(signals.map((signal, n) => [`m${n}`, { signal, measure: "last" }])))),
  ).toEqual([]);
  expect(choicesOf("network", netlist, undefined)).toEqual(["bus"]);
});

test("a renamed metric keeps its place, and only formulas of metrics follow", () => {
  const ofSignals = { formula: "e^2", inputs: { e: "c.out" }, measure: "mean" };
  const before = plain({ e: { signal: "c.out", measure: "rms" }, sum: { formula: "e + 1e3 * exp(e)" }, ofSignals });
  const { metrics } = renameMetric("e", "error")(before);
  expect(Object.keys(metrics)).toEqual(["error", "sum", "ofSignals"]);
  expect([metrics.sum.formula, metrics.ofSignals]).toEqual(["error + 1e3 * exp(error)", ofSignals]);
});

test("the last metric takes the field with it", () => {
  expect(setMetric("a", undefined)(plain({ a: { formula: "1" } }))).not.toHaveProperty("metrics");
});

test("new names are free, and an input binds the formula's next name", () => {
  const document = plain({ tank: { formula: "1" } });
  const names = ["plant/tank.out", "k.out", "2nd stage.y"].map((signal) => freeMetricName(document, "signal", signal));
  expect(names).toEqual(["tank2", "k2", "m2nd_stage"]);
  const metric = { formula: "k * sin(t) * x^2 + u^2", inputs: { x: "c.out" } };
  expect(freeInputName(document, metric, "s.y")).toBe("u");
  expect(freeInputName(document, { formula: "1" }, "s.y")).toBe("s");
});

test("metrics follow blocks that are renamed, grouped and ungrouped", () => {
  const at = (c, cpu, bus, y) => ({
    a: { signal: `${c}.out` },
    b: { log: `${cpu}/c` },
    c: { task: `${cpu}/t` },
    d: { network: bus },
    e: { formula: "c", inputs: { c: `${c}.out`, y } },
  });
  const before = plain(at("c", "cpu", "bus", "s.y"));
  expect(renameBlock(TOP, "c", "d")(before).metrics).toEqual(at("d", "cpu", "bus", "s.y"));
  expect(renameBlock({ ids: ["s"] }, "y", "z")(before).metrics).toEqual(at("c", "cpu", "bus", "s.z"));
  const box = { x: 0, y: 0, width: 1, height: 1 };
  const grouped = groupBlocks(TOP, new Set(["c", "cpu", "bus"]), "g", box, [0, 0])(before);
  expect(grouped.metrics).toEqual(at("g/c", "g/cpu", "g/bus", "s.y"));
  expect(dissolveSubsystem(TOP, "g")(grouped).metrics).toEqual(before.metrics);
});

test.each([
  [{ value: 0.012, max: 0.01, isBroken: true }, ["12 ms", "at most 10 ms", "Broken"]],
  [{ value: 0.5, min: 0, max: 1, isBroken: false }, ["500 ms", "0 s to 1 s", "Met"]],
  [{ value: null, isBroken: false }, ["no value", "", ""]],
])("%j is put into words", (result, cells) => {
  const metric = { task: "cpu/t", statistic: "worstResponse" };
  expect(metricCells({ name: "r", ...result }, metric)).toEqual(["r", ...cells, "Worst response of cpu/t"]);
});
