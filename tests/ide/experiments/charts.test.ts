import { parseXml, XmlElement } from "@rgrove/parse-xml";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf } from "../../../src/ide/experiments/charts/boxes";
import { chartOf } from "../../../src/ide/experiments/charts/chart-of";
import { type Choices, NONE, setupOf } from "../../../src/ide/experiments/charts/choices";
import { paperFigure, targetsAt } from "../../../src/ide/experiments/charts/drawing";
import { chartDataOf } from "../../../src/ide/experiments/charts/data";
import { csvText } from "../../../src/run/csv";
import { madeUpRows } from "../../support/rows";

const DRAWN = ["means", "boxes", "scatter", "shares", "heat"] as const;
const SIZE = { width: 640, height: 320 };

function sweep(parameters, seeds: number, result, metrics = ["cost"]) {
  const rows = madeUpRows(parameters, seeds, result);
  const results = chartDataOf({ parameters: Object.keys(parameters), metrics }, rows, new Map([["cost", "J"]]));
  const setup = (choices: Choices = {}) => setupOf(results, choices);
  return { rows, setup, chart: (choices?: Choices) => chartOf(setup(choices))! };
}
const ofValues = (values) => sweep({ load: [1] }, values.length, (_, seed) => ({ metrics: [values[seed - 1]] }));
const records = ({ header, rows }) =>
  [...rows].map((cells) => Object.fromEntries(header.map((name, column) => [name, cells[column]])));
const elementsOf = (element): XmlElement[] =>
  element.children.filter((child) => child instanceof XmlElement).flatMap((child) => [child, ...elementsOf(child)]);
const textsOf = (chart) => elementsOf(parseXml(paperFigure(chart).svg)).filter(({ name }) => name === "text");

/** The seeds 1 to 3 add -1, 0 and 1, so the mean is load times gain, and its standard error 1/√3. */
const grid = sweep({ gain: [1, 10], protocol: ["can", "tdma"], load: [4, 1, 2] }, 3, ([gain, , load], seed) => ({
  metrics: [gain * load + seed - 2],
}));

test("by default the numbers go across, the names make the series, and the rest is fixed, never pooled", () => {
  expect(grid.setup()).toMatchObject({ kind: "means", across: { name: "load" }, second: { name: "protocol" } });
  const chart = grid.chart({ fixed: new Map([["gain", "10"]]) });
  expect(chart.caption).toContain("3 runs for each combination; gain = 10.");
  expect(records(chart.table())).toHaveLength(6);
  expect(records(chart.table())[0]).toMatchObject({
    ...{ gain: 10, protocol: "can", load: 4, "cost (J): n": 3, "cost (J): mean": 40 },
    "cost (J): 95% high": expect.closeTo(40 + 4.303 / Math.sqrt(3), 2),
  });
  expect(grid.chart({ second: NONE, fixed: new Map([["gain", NONE]]) }).caption).toContain("gain = 1; protocol = can");
});

test("a sweep's first runs get the axes that all will get, and an expression one equals sign", () => {
  const first = sweep({ protocol: ["can"], load: [0], phase: ["=uniform(0, h)"] }, 2, () => ({ metrics: [1] }));
  expect(first.setup()).toMatchObject({ across: { name: "load" }, second: { name: "protocol" } });
  expect(first.chart().caption).toContain("; phase = uniform(0, h).");
  const twins = sweep({ gain: [1, "=1", "h", "=h"] }, 1, () => ({ metrics: [1] }));
  expect(twins.setup().across?.levels.map(({ label }) => label)).toEqual(["1", '"=1"', "h", '"=h"']);
});

test("a mark lies where the axes say, on even and on log axes", () => {
  for (const isLog of [false, true]) {
    const chart = grid.chart({ second: NONE, isLogAcross: isLog, isLogUp: isLog });
    const [a, b, c] = chart.draw(SIZE).targets;
    const ratio = isLog ? 1 : 2;
    expect([(c.x - b.x) / (b.x - a.x), (c.y - b.y) / (b.y - a.y)]).toEqual([
      expect.closeTo(ratio),
      expect.closeTo(ratio),
    ]);
    const labels = textsOf(chart).filter(({ text }) => text === "2");
    const origin = /translate\(([\d.]+) ([\d.]+)\)/.exec(labels[0].parent!["attributes"].transform)!;
    expect(Number(origin[2]) + Number(labels[0].attributes.y) - 4).toBeCloseTo(b.y, 1);
    expect(Number(origin[1]) + Number(labels[1].attributes.x)).toBeCloseTo(b.x, 1);
  }
});

test("values spaced by ratio get a log axis", () => {
  const isLog = (h) => sweep({ h }, 1, () => ({})).setup().isLogAcross;
  expect([isLog([0.01, 0.1, 1]), isLog([1, 2, 5, 10, 20]), isLog([1, 11, 21, 31]), isLog([0, 1, 100])]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a click finds the run under it, or all the combinations whose means lie there", () => {
  const means = grid.chart().draw(SIZE).targets;
  const found = targetsAt(means, means[0].x + 3, means[0].y);
  expect(found.map(({ combination }) => combination.values)).toEqual([
    [1, "can", 1],
    [1, "tdma", 1],
  ]);
  expect(targetsAt(means, -50, -50)).toEqual([]);
  const { rows, chart } = ofValues([1, 9, 2]);
  const dots = chart({ kind: "scatter" }).draw(SIZE).targets;
  expect(targetsAt(dots, dots[0].x, Math.min(...dots.map(({ y }) => y))).map(({ row }) => row)).toEqual([rows[1]]);
});

test("whiskers end at the last run within 1.5 interquartile ranges", () => {
  // The quartiles are 3 and 7, so the fences are -3 and 13.
  const { shown, metric } = ofValues([-3.1, 2, 3, 4, 5, 6, 7, 13, 13.1]).setup();
  const outliers = [{ value: -3.1 }, { value: 13.1 }];
  expect(boxOf(shown[0], metric)).toMatchObject({ low: 2, lower: 3, median: 5, upper: 7, high: 13, outliers });
});

test("what a chart leaves out is said, also in the file", () => {
  const results = [{ metrics: [null] }, { metrics: [Infinity] }, { metrics: [5], status: "failed" }, { metrics: [0] }];
  const { chart } = sweep({ load: [1], gain: [1] }, 4, (_, seed) => results[seed - 1]);
  for (const kind of ["means", "boxes", "scatter", "heat"] as const) {
    const words = textsOf(chart({ kind })).map(({ text }) => text);
    expect(words.join(" ")).toContain(
      "1 run left out for having failed. 1 run left out for having no value of cost. 1 run with an infinite cost.",
    );
  }
  expect(chart({ kind: "scatter", isLogUp: true }).notes).toContain("2 runs off the scale, not drawn.");
  expect(records(chart({ kind: "shares" }).table())[0]).toMatchObject({ "failed or stopped early: share": 0.25 });
  expect(ofValues([1, 100]).chart({ isLogUp: true }).notes).toEqual(["1 interval cut off at the edge."]);
  expect(ofValues([1]).chart().notes).toEqual(["1 mean of one run, without an interval."]);
  expect(ofValues([1, 1]).chart().notes.join()).toContain("Every seed gave the same value");
});

test.each(DRAWN)("names and values stay text in the SVG and the CSV of %s", (kind) => {
  const { chart } = sweep({ "=a<b>": ['"><script>', "@x&y"], load: [1, 2] }, 2, () => ({ metrics: [1] }), ["<i>"]);
  const elements = elementsOf(parseXml(paperFigure(chart({ kind })).svg));
  expect(elements.filter(({ name }) => !["svg", "g", "rect", "path", "text"].includes(name))).toEqual([]);
  expect(elements[0].text).toContain('"><script>');
  const { header, rows } = chart({ kind }).table();
  expect([...csvText(header, rows)].join("")).toMatch(/^"'=a<b>",load,.*\n"'@x&y",1,/s);
});

test("any part of any sweep gives a chart whose marks are all within it", () => {
  const value = fc.oneof(fc.double(), fc.integer({ min: -2, max: 3 }), fc.constantFrom(null, Infinity, 1 + 1e-11));
  const levels = fc.uniqueArray(
    fc.oneof({ arbitrary: fc.double({ noNaN: true, noDefaultInfinity: true }), weight: 5 }, fc.string()),
    {
      minLength: 1,
      maxLength: 3,
      selector: (level) => JSON.stringify(level),
    },
  );
  const choices = fc.record({ kind: fc.constantFrom(...DRAWN), isLogAcross: fc.boolean(), isLogUp: fc.boolean() });
  const cases = [fc.array(levels, { maxLength: 3 }), fc.array(value, { minLength: 1 }), choices, fc.nat(40)] as const;
  const property = fc.property(...cases, (axes, values, chosen, skipped) => {
    const parameters = Object.fromEntries(axes.map((axis, index) => [`p${index}`, axis]));
    const rows = madeUpRows(parameters, 4, () => ({})).map((row) => ({
      ...row,
      metrics: [values[row.index % values.length]],
    }));
    const results = chartDataOf(
      { parameters: Object.keys(parameters), metrics: ["cost"] },
      rows.slice(skipped % rows.length),
    );
    const chart = chartOf(setupOf(results, chosen));
    if (!chart) return;
    const { content, targets, width, height } = chart.draw(SIZE);
    expect(content).not.toMatch(/<[^>]*(NaN|Infinity|undefined)/);
    expect(targets.filter(({ x, y }) => !(x >= 0 && x <= width && y >= 0 && y <= height))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a scatter of many runs keeps each within reach, and its file small", () => {
  const { chart } = sweep({ load: [1, 2] }, 10_000, (_, seed) => ({ metrics: [seed] }));
  expect(chart({ kind: "scatter" }).draw(SIZE).targets).toHaveLength(20_000);
  expect(paperFigure(chart({ kind: "scatter" })).svg.length).toBeLessThan(50_000);
});
