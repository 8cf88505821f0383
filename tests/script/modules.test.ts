import { expect, test, vi } from "vitest";
import { block, finish, init, model, simulate } from "../support/simulate";

const withFiles = (files, ids = ["cpu"]) =>
  model({ blocks: ids.map((id) => block(id, "kernel", { init: Object.keys(files)[0] })), files });
const printed = (document) => finish(document).console.map((row) => row[2]);

test("modules import one another, are shared by a run's blocks, and start afresh in each run", () => {
  const document = withFiles(
    {
      "main.ts": `import { next } from "./lib/counter.js"; import type { Gone } from "./types-only";\n${init("console.log(next());")}`,
      "lib/counter.ts":
        'import { STEP } from "../step"; let count: number = 0; export const next = () => (count += STEP);',
      "step.ts": "export const STEP = 2;",
    },
    ["a", "b"],
  );
  expect([printed(document), printed(document)]).toEqual([
    ["2", "4"],
    ["2", "4"],
  ]);
});

test("one export may declare several names", () => {
  const document = withFiles({
    "main.ts": `import { a, b, c, d } from "./names";\n${init("console.log(a.length, b[0], c, d);")}`,
    "names.ts": "export const a: number[] = [1, 2], /* , */ b = [(3)];\nexport let { c } = { c: 4 },\n  d = c + 1;",
  });
  expect(printed(document)).toEqual(["2 3 4 5"]);
});

test.each([
  [
    "a duplicate let",
    { "a.ts": `let x = 1;\r\nlet x = 2;\r\n${init("")}` },
    /^cpu, a.ts:2: Syntax error: Identifier 'x'/,
  ],
  ["a top-level await", { "a.ts": `\nawait 1;\n${init("")}` }, /^cpu, a.ts:2: Syntax error/],
  [
    "a syntax error in an import",
    { "a.ts": `import "./b";\n${init("")}`, "b.ts": "\n\nconst = 1;" },
    /^cpu, b.ts:3: Syntax error/,
  ],
  [
    "a missing import",
    { "a.ts": `\nimport { f } from "./nowhere"; f();\n${init("")}` },
    /^cpu, a.ts:2: The file ".\/nowhere" is missing/,
  ],
  [
    "an import of a package",
    { "a.ts": `import fs from "node:fs"; fs.x();\n${init("")}` },
    /^cpu, a.ts:1: .*imports "node:fs"/,
  ],
  ["an import from outside", { "a.ts": `import "../b";\n${init("")}` }, /^cpu, a.ts:1: .*outside the model's folder/],
  ["a namespace", { "a.ts": `\nnamespace N { export const x = 1; }\n${init("")}` }, /^cpu, a.ts:2: .*namespace/],
  ["an async function", { "a.ts": init("const f = async () => 1;") }, /^cpu, a.ts:2: .*async function/],
  [
    "an import of data",
    { "a.ts": `import "./d.json";\n${init("")}`, "d.json": "1" },
    /^cpu, a.ts:1: .*not a code file/,
  ],
  ["a name that the loader needs", { "a.ts": `\nconst require = 1;\n${init("")}` }, /^cpu, a.ts:2: Syntax error/],
  ["no default export", { "a.ts": "export function init() {}" }, /^cpu, a.ts: The file has no default export/],
  ["a default export that is no function", { "a.ts": "export default 5;" }, /^cpu, a.ts: The default export is 5/],
])("%s makes the model invalid", (_, files, message) => {
  const results = simulate(withFiles(files));
  expect([results.status, results.message]).toEqual(["invalid", expect.stringMatching(message)]);
});

test.each([
  [
    "the innermost line of the user's",
    {
      "a.ts": `import { f } from "./my (old) lib";\n${init("f();")}`,
      "my (old) lib.ts": "interface I {\n  x: 1;\n}\nexport function f() {\n  JSON.parse('{');\n}",
    },
    /^cpu, my \(old\) lib.ts:5, t = 0 s: SyntaxError/,
  ],
  [
    "the task's own line, for a thrown text",
    { "a.ts": init('\ntt.createTask("t", 0.5, 1, () => { throw "boom"; });') },
    /^cpu, task "t", a.ts:3, t = 0.5 s: The code throws "boom"/,
  ],
  [
    "the line of a runaway recursion",
    { "a.ts": init("const f = () => f(); f();") },
    /^cpu, a.ts:2, t = 0 s: RangeError/,
  ],
  [
    "the line of a real timer",
    { "a.ts": init("setTimeout(() => {}, 1);") },
    /^cpu, a.ts:2, t = 0 s: setTimeout belongs to real time/,
  ],
  ["the line of a promise", { "a.ts": init("Promise.resolve().then(() => {});") }, /^cpu, a.ts:2, t = 0 s: A promise/],
])("a failure names %s", (_, files, message) => {
  const results = simulate(withFiles(files));
  expect([results.status, results.message]).toEqual(["failed", expect.stringMatching(message)]);
});

test("code sees the simulation's time, and nothing of the host's", () => {
  const code =
    'console.log(Date.now(), new Date(), globalThis.performance.now(), new Date(5).getTime(), typeof process, typeof crypto, { a: [1, "b"] })';
  expect(printed(withFiles({ "a.ts": init(`tt.createTask("t", 0.5, 1, () => (${code}, -1));`) }))).toEqual([
    '500 1970-01-01T00:00:00.500Z 500 5 undefined undefined { a: [1, "b"] }',
  ]);
  expect(Date.now()).toBeGreaterThan(1e12);
});

test.each([
  ["lacks a function", "{ initial: 0, timeAdvance: () => 1 }", /lacks "output", "internal" and "external"/],
  [
    "gives no time advance",
    "{ initial: 0, timeAdvance: () => NaN, output() {}, internal() {}, external() {} }",
    /time advance is NaN/,
  ],
])("an atomic model that %s is told so", (_, made, message) => {
  expect(
    simulate(
      model({ blocks: [block("a", "atomic", { code: "a.ts" })], files: { "a.ts": `export default () => (${made});` } }),
    ).message,
  ).toMatch(message);
});

test("the host's time zone does not show in a date", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const code =
    "console.log(new Date().getHours(), new Date(1970, 0, 2).getTime(), Date(), new Date().constructor.now());";
  const lines = printed(withFiles({ "a.ts": init(code) }));
  vi.unstubAllEnvs();
  expect(lines).toEqual(["0 86400000 Thu, 01 Jan 1970 00:00:00 GMT 0"]);
});

test("a time advance a last bit below zero is zero", () => {
  const made =
    '{ initial: 0.3 - 0.1 - 0.1 - 0.1, timeAdvance: (left) => left, output: () => console.log("due"), internal: () => Infinity, external() {} }';
  expect(
    printed(
      model({ blocks: [block("a", "atomic", { code: "a.ts" })], files: { "a.ts": `export default () => (${made});` } }),
    ),
  ).toEqual(["due"]);
});
