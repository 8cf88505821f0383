import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claimFolder } from "../../src/cli/sweep/claim-folder";
import { freeze } from "../../src/cli/sweep/freeze";
import { hashOfModel } from "../../src/cli/sweep/model-hash";
import { progressLine } from "../../src/cli/sweep/progress";
import { SweepFolder } from "../../src/cli/sweep/sweep-folder";
import { parseSeeds, parseValueList } from "../../src/cli/sweep/value-lists";
import { parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";
import { parseManifest } from "../../src/run/sweep/manifest";
import { caseAt } from "../../src/run/sweep/plan";
import { scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";

const root = scratchFolder();

describe("a list of values", () => {
  test.each([
    ["1, 2.5,-3e-2", [1, 2.5, -0.03]],
    ["CAN,Round Robin,$HOME,it's,5\" disk", ["CAN", "Round Robin", "$HOME", "it's", '5" disk']],
    ['"a,b","12",""," x ","1..2"', ["a,b", "12", "", " x ", "1..2"]],
    ['"hi" there,say "so', ['"hi" there', 'say "so']],
    ['[1,[2,3]],{"a":"],","b":2},true,null', [[1, [2, 3]], { a: "],", b: 2 }, true, null]],
    ["=max(1, 2),=1/3", ["=max(1, 2)", "=1/3"]],
    ["1..3,7,-1..-2", [1, 2, 3, 7, -1, -2]],
    ["0..0.3:0.1", [0, 0.1, 0.2, 0.3]],
    ["0..1:lin3,1e1..1e3:log3", [0, 0.5, 1, 10, 100, 1000]],
    ['5ms,2 s,"5ms","12:30"', [0.005, 2, "5ms", "12:30"]],
    ["0.1..2.1", [0.1, 1.1, 2.1]],
    ["../up", ["../up"]],
  ])("%s", (list, values) => expect(parseValueList(list, "It")).toEqual(values));

  test("holds any JSON values", () => {
    const listOf = (values) => values.map((value) => JSON.stringify(value)).join(",");
    const holds = (values) => void expect(listOf(parseValueList(listOf(values), "It"))).toBe(listOf(values));
    fc.assert(fc.property(fc.array(fc.jsonValue(), { minLength: 1 }), holds), { seed: 1 });
  });

  test.each([
    ["", "empty value"],
    ["1,2,", "empty value"],
    ["[1,2", "not closed"],
    ["1..", "no range"],
    ["1...5", "no range"],
    ["1:100", "no range"],
    ["0:0.1:0.5", "no range"],
    ["0..0.5", "steps of 1 from 0 miss 0.5"],
    ["0..1:log3", "reaches 0"],
    ["0..1:0", "never gets"],
    ["1..1e9", "a sweep can have"],
    ["one", '--seeds has "one"'],
  ])("refuses %j", (list, cause) => expect(() => parseSeeds(list)).toThrow(cause));
});

describe("a model's hash", () => {
  const gain = block("gain", "gain", { gain: "=k" });
  const base = model({
    parameters: { k: 1, j: 2 },
    blocks: [{ id: "inner", type: "subsystem", blocks: [gain] }],
    wires: ["a.out > b.in"],
    metrics: { y: { signal: "a.out", measure: "last" } },
    files: { "a.ts": "1;\n2;" },
  });

  test.each([
    { name: "New", description: "Words", notes: [{ text: "Hi", position: [0, 0] }], select: [] },
    { blocks: [{ type: "subsystem", id: "inner", blocks: [{ ...gain, position: [1, 2], facing: "up" }] }] },
    { wires: [{ to: "b.in", from: "a.out", via: [[1, 1]] }] },
    { parameters: { j: 2, k: 1 }, sliders: { k: { min: 0, max: 1 } }, experiments: { e: {} } },
    { files: { "a.ts": "1;\r\n2;" }, settings: { seed: 7, stopTime: 1 } },
    { metrics: { y: { measure: "last", signal: "a.out", unit: "m" } } },
  ])("ignores %j", (change) => expect(hashOfModel({ ...base, ...change })).toBe(hashOfModel(base)));

  test.each([
    { parameters: { k: 1, j: 2, position: 0 } },
    { blocks: [{ id: "inner", type: "subsystem", blocks: [block("gain", "gain", { gain: "=j" })] }] },
    { wires: [] },
    { select: ["inner"] },
    { files: { "a.ts": "1;\n3;" } },
    { settings: { stopTime: 2 } },
    { metrics: { y: { signal: "a.out", measure: "last", max: 1 } } },
  ])("includes %j", (change) => expect(hashOfModel({ ...base, ...change })).not.toBe(hashOfModel(base)));

  test("outlives saving", () => expect(hashOfModel(parseModel(writeModel(base), "saved"))).toBe(hashOfModel(base)));
});

test("a frozen model holds the files that its runs can reach, and no others", () => {
  const used = {
    "a.ts": `import "./lib/shared";\n${init('tt.callBlockSystem(1, [], "filter" + arg);')}`,
    "lib/shared.ts": "",
    "b.ts": `import "./only-b";\n${init("")}`,
    "only-b.ts": "",
    "filter2.tickloom.json": "{}",
    "node.m": "function node(n)\nhelper; feval(sprintf('law%d', n));",
    "helper.m": "function helper",
    "law1.m": "function law1\ndeeper;",
    "deeper.m": "function deeper",
    "given.m": "function given",
  };
  const folder = join(root, "files");
  for (const [name, text] of Object.entries({ ...used, "other.ts": "", "plots.m": "", "results.csv": "" })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const document = model({
    parameters: { code: "a.ts" },
    blocks: [block("one", "kernel", { init: "=code" }), block("two", "kernel", { init: "node.m", arg: "given" })],
  });
  const plan = { axes: [{ name: "code", values: ["a.ts", "b.ts", "lost.ts", "../outside.ts"] }], seeds: [1] };
  expect(freeze(document, folder, plan).files).toEqual(used);
});

describe("a sweep's folder", () => {
  const document = model({ parameters: { a: 0 }, metrics: { m: { formula: "a" } } });
  const plan = { axes: [{ name: "a", values: ["é", [2]] }], seeds: Array.from({ length: 40 }, (_, seed) => seed) };
  const rowAt = (index, more = {}) => ({
    ...caseAt(plan, index),
    ...{ status: "finished" as const, metrics: [index], endTime: 1, transitions: 2, wallSeconds: 0 },
    ...{ message: "", hasBrokenLimit: false, ...more },
  });

  test("takes rows from many writers in any order, and gives each once in the order of the plan", () => {
    const reader = claimFolder(join(root, "many"), document, plan);
    const special = [{ metrics: [-Infinity] }, { metrics: [null] }, { message: "long\n".repeat(50_000) }];
    const rows = Array.from({ length: 80 }, (_, index) => rowAt(index, special[index]));
    for (const row of [...rows.toReversed(), rows[5]]) {
      const writer = new SweepFolder(reader.path, reader.manifest);
      writer.store(row);
      writer.close();
    }
    expect(reader.done).toBe(0);
    reader.refresh();
    expect([reader.done, ...reader.missing()]).toEqual([80]);
    expect([...reader.rows()]).toMatchObject(rows);
  });

  test("passes over lines that are damaged or another model's, and waits for the end of the last", () => {
    const writer = claimFolder(join(root, "torn"), document, plan);
    for (const index of [0, 1, 2, 3]) writer.store(rowAt(index));
    writer.close();
    const file = join(writer.path, "rows", readdirSync(join(writer.path, "rows"))[0]);
    const [first, second, third, fourth] = readFileSync(file, "utf8").split("\n");
    const text = ["\0\0" + first.slice(9), second, third.replace(writer.manifest.modelHash, "0"), fourth, ""].join(
      "\n",
    );
    writeFileSync(file, text.slice(0, -20));
    const reader = SweepFolder.open(writer.path);
    expect([...reader.rows()].map(({ index }) => index)).toEqual([1]);
    writeFileSync(file, text);
    reader.refresh();
    expect([...reader.rows()].map(({ index }) => index)).toEqual([1, 3]);
  });

  test.each([
    [{ format: "tickloom-sweep/2" }, "Upgrade Tickloom"],
    [{ format: "tickloom/1" }, "does not describe a sweep"],
    [{ plan: { axes: [], seeds: [0.5] } }, '"plan.seeds.0" is missing or damaged'],
    [{ model: { format: "tickloom/1", blocks: 1 } }, 'sweep.json: "blocks" is 1'],
  ])("has a manifest that may not hold %j", (change, cause) => {
    const manifest = { format: "tickloom-sweep/1", version: "1", modelHash: "", plan, model: document };
    expect(parseManifest(`\uFEFF${JSON.stringify(manifest)}`, "sweep.json")).toEqual(manifest);
    expect(() => parseManifest(JSON.stringify({ ...manifest, ...change }), "sweep.json")).toThrow(cause);
  });
});

test("the time left follows from the runs since this start", () => {
  expect(progressLine(500, 2000, 0, 3)).toMatch(/^█{6}░{18} 25% {2}500 of 2,000 runs$/);
  expect(progressLine(500, 2000, 100, 2)).toMatch(/ 30 s left$/);
  expect(progressLine(500, 2000, 100, 500)).toMatch(/ 2 h 5 min left$/);
});
