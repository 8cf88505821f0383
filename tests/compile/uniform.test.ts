import { describe, expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { outlineAt } from "../../src/compile/outline";
import { requireSameMeaning } from "../../src/ide/editing/same-meaning";
import { formatProblem } from "../../src/model/problem";
import { block, finish, init, model, subsystem, withWires } from "../support/simulate";

const DRAW = "=uniform(0, 1)";
const constant = (id, value: unknown = DRAW) => block(id, "constant", { value });
const seeded = (seed, diagram) => model({ settings: { seed }, ...diagram });

/** The values of the constants, by path. */
function drawn(document): Record<string, number[]> {
  const { netlist, findings } = checkDiagram(document);
  expect(findings.problems.map(formatProblem)).toEqual([]);
  return Object.fromEntries(netlist.parts.map(({ path, params }) => [path.join("/"), params.value as number[]]));
}

describe("over seeds and blocks", () => {
  const [SEEDS, COPIES] = [100, 100];
  const copies = { ...subsystem("s", { blocks: [constant("c", "=uniform(2, 6)")] }), params: { count: COPIES } };
  const table = Array.from({ length: SEEDS }, (_, seed) =>
    Object.values(drawn(seeded(seed, { blocks: [copies] }))).map(([value]) => (value - 2) / 4),
  );
  const all = table.flat();

  test("the draws are uniform", () => {
    const sorted = all.toSorted((a, b) => a - b);
    expect([sorted[0] >= 0, sorted[all.length - 1] < 1, new Set(all).size]).toEqual([true, true, SEEDS * COPIES]);
    const gaps = sorted.map((u, rank) => Math.max(u - rank / all.length, (rank + 1) / all.length - u));
    // Kolmogorov's distribution passes 1.95 with the probability 0.001.
    expect(Math.max(...gaps) * Math.sqrt(all.length)).toBeLessThan(1.95);
  });

  test.each([
    ["seeds", 1, 0],
    ["copies", 0, 1],
  ])("those of consecutive %s are independent", (_, down, across) => {
    const cells = new Array(25).fill(0);
    for (let seed = 0; seed < SEEDS; seed += 1 + down)
      for (let copy = 0; copy < COPIES; copy += 1 + across)
        cells[5 * Math.floor(5 * table[seed][copy]) + Math.floor(5 * table[seed + down][copy + across])]++;
    const expected = all.length / 2 / 25;
    // Chi-squared with 24 degrees of freedom passes 51.18 with the probability 0.001.
    expect(cells.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0)).toBeLessThan(51.18);
  });
});

test("each call, element, param, cell and parameter has its own draw", () => {
  const { netlist } = checkDiagram(
    model({
      parameters: { a: DRAW, value: DRAW, pair: { x: DRAW, y: DRAW } },
      blocks: [
        constant("value", [DRAW, DRAW, "=a", "=value"]),
        constant("calls", "=[uniform(0, 1), uniform(0, 1)]"),
        constant("elements", "=uniform(zeros(3), 1)"),
        block("limits", "saturation", { lower: DRAW, upper: "=uniform(0, 1) + 1" }),
      ],
    }),
  );
  const [value, calls, elements, limits] = netlist.parts.map(({ params }) => params);
  const pair = Object.values(netlist.parts[0].scope.lookUp("pair"));
  const draws = [value.value, calls.value, elements.value, limits.lower, limits.upper - 1, pair].flat();
  expect(new Set(draws.map((draw) => draw.toFixed(10))).size).toBe(13);
});

test("a parameter is one draw for all that use it, in each copy of its subsystem", () => {
  const inner = { parameters: { own: DRAW }, blocks: [constant("c", "=[own, own, shared]")] };
  const values = drawn(
    model({ parameters: { shared: DRAW }, blocks: [{ ...subsystem("s", inner), params: { count: 2 } }] }),
  );
  const [first, second] = [values["s1/c"], values["s2/c"]];
  expect([first[1], second[1], second[2]]).toEqual([first[0], second[0], first[2]]);
  expect(second[0]).not.toBe(first[0]);
});

test("other blocks, other parameters and a branch not taken change no draw", () => {
  const value = "=[on ? uniform(0, 1) : 0, uniform(0, 1), p]";
  const alone = drawn(model({ parameters: { p: DRAW, on: false }, blocks: [constant("c", value)] }));
  const among = drawn(
    model({ parameters: { q: DRAW, p: DRAW, on: true }, blocks: [constant("b"), constant("c", value)] }),
  );
  expect(among.c.slice(1)).toEqual(alone.c.slice(1));
});

test("grouping is not refused for the new draws that it brings", () => {
  const [flat, grouped] = [[constant("c")], [subsystem("s", { blocks: [constant("c")] })]];
  expect(() => requireSameMeaning(model({ blocks: flat }), model({ blocks: grouped }))).not.toThrow();
});

describe("in a run", () => {
  const printing = (code, arg, rest = {}) =>
    model({
      blocks: [block("cpu", "kernel", { init: "k.ts", arg })],
      files: { "k.ts": init(`tt.createPeriodicTask("t", 0, 0.6, () => (console.log(JSON.stringify(${code})), -1));`) },
      ...rest,
    });
  const printed = (document, options = {}) =>
    finish(document, options).console.flatMap(([, path, text]) => (path === "cpu" ? [JSON.parse(text)] : []));

  test("the seed of the options replaces the model's, and the page shows what the run gets", () => {
    const inner = { ...subsystem("s", { blocks: [constant("c"), block("y", "scope")], wires: ["c.out > y.in1"] }) };
    const blocks = [{ ...inner, params: { count: 2 } }];
    const first = (document, options = {}) => finish(document, options).signals["s1/y"][0][1];
    const shown = outlineAt(seeded(7, { blocks }), ["s"]).blocks[0].params.value[0];
    expect([first(seeded(7, { blocks })), first(seeded(1, { blocks }), { seed: 7 })]).toEqual([shown, shown]);
    expect(first(seeded(1, { blocks }))).not.toBe(shown);
  });

  test("Math.random is not disturbed", () => {
    expect(printed(printing("Math.random()", DRAW))).toEqual(printed(printing("Math.random()", 0)));
  });

  test("tuning draws nothing anew, and stretches a draw whose end it moves", () => {
    const document = printing('[tt.parameter("p"), tt.parameter("q")]', 0, {
      parameters: { k: 1, p: DRAW, q: "=uniform(0, k)" },
    });
    const [[p, q], after] = printed(document, { seed: 9, edits: [{ time: 0.3, name: "k", value: 2 }] });
    expect(after).toEqual([p, 2 * q]);
  });

  test("a diagram that code calls draws from the run's seed, and sees the model's draws", () => {
    const blocks = [constant("own"), constant("shared", "=p"), block("a", "outport"), block("b", "outport")];
    const document = printing('[...tt.callBlockSystem(2, [], "d"), arg]', "=p", {
      parameters: { p: DRAW },
      definitions: { d: withWires({ blocks, wires: ["own.out > a.in", "shared.out > b.in"] }) },
    });
    const [[first, again], [other]] = [5, 6].map((seed) => printed(document, { seed }));
    expect([again, first[1]]).toEqual([first, first[2]]);
    expect(other[0]).not.toBe(first[0]);
  });

  test("a formula may draw a constant", () => {
    const blocks = [block("f", "formula", { formula: "uniform(3, 4) + t" }), block("y", "scope", { sampleTime: 1 })];
    const [[, start], [, end]] = finish(model({ blocks, wires: ["f.out > y.in1"] })).signals.y;
    expect([Math.floor(start), end]).toEqual([3, start + 1]);
  });
});

test("equal ends give that number", () => {
  expect(drawn(model({ blocks: [constant("c", "=uniform(0.3, 0.3)")] })).c).toEqual([0.3]);
});

test.each([
  ["uniform(2, 1)", /^c: .*from 2 to 1\. Give uniform the lower end first\./],
  ["uniform(0, inf)", /from 0 to Infinity\. Give uniform two finite ends\./],
  ["uniform(0 / 0, 1)", /two finite ends/],
  ["uniform(1)", /gives uniform 1 argument\. Give it 2\./],
  ["uniform('a', 1)", /uses .*a.* as a number/],
  ["unifrom(0, 1)", /Did you mean "uniform"\?/],
])("%s is refused", (text, message) => {
  const { findings } = checkDiagram(model({ blocks: [constant("c", `=${text}`)] }));
  expect(findings.problems.map(formatProblem)).toEqual([expect.stringMatching(message)]);
});
