import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseRunsCsv } from "../../src/run/sweep/runs-csv";
import { CLI, scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";
import { simulinkFile } from "../support/simulink";
import { TANK, TANK_CODE } from "../support/truetime-project";

const folder = scratchFolder();

const options = { cwd: folder, encoding: "utf8" } as const;
const sweep = (...args) => spawnSync(process.execPath, [CLI, "sweep", ...args], options);
const read = (...path) => readFileSync(join(folder, ...path), "utf8");
const rowsIn = (out, file = "runs.csv") => parseRunsCsv(read(out, file), file).rows;
const untimed = (out) => read(out, "runs.csv").replace(/,[^,\n]*$/gm, "");
const contentsOf = (out) =>
  readdirSync(join(folder, out), { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, out, name)).isFile())
    .map((name) => [name, read(out, name)]);
/** One for each run that has been done, also if it was done twice. */
const storedLines = (out) =>
  readdirSync(join(folder, out, "rows")).flatMap((name) => read(out, "rows", name).split("\n").slice(0, -1));

function save(path, contents) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), contents);
}

/** A model whose metric is what the code gives to `result`. The code has the parameter `a` as `arg`. */
function project(name, body, more = {}) {
  save(`${name}/cpu.ts`, init(`tt.createLog("y"); const result = (y) => tt.logValue("y", y);\n${body}`));
  const parts = { parameters: { a: 0 }, blocks: [block("cpu", "kernel", { init: "cpu.ts", arg: "=a" })] };
  save(
    `${name}/m.json`,
    JSON.stringify(model({ ...parts, metrics: { y: { log: "cpu/y", measure: "last" } }, ...more })),
  );
  return `${name}/m.json`;
}

/** Starts a sweep in which the global `hangs` is set, and signals it when it has stored so many rows. */
async function interrupt(args, out, rows, signal) {
  const preload = "data:text/javascript,globalThis.hangs = true";
  const child = spawn(process.execPath, ["--import", preload, CLI, "sweep", ...args, "--out", out], options);
  const closed = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  try {
    await vi.waitFor(() => expect(storedLines(out)).toHaveLength(rows), { timeout: 50_000 });
  } finally {
    child.kill(signal);
  }
  const [status] = await closed;
  return { status, stderr };
}

test("one job, two jobs, and a sweep that is killed and started again give the same rows", async () => {
  const file = project("same", "while (globalThis.hangs && arg === 20); result(arg + Math.random());");
  const args = [file, "--set", "a=10..30:10", "--seeds", "1..4"];
  expect(sweep(...args, "--jobs", "1", "--out", "one")).toMatchObject({ status: 0, stderr: "" });
  expect(rowsIn("one").map(({ values, seed, metrics }) => [values[0], seed, Math.floor(metrics[0]!)])).toEqual(
    [10, 20, 30].flatMap((a) => [1, 2, 3, 4].map((seed) => [a, seed, a])),
  );
  expect(new Set(rowsIn("one").map(({ metrics }) => metrics[0])).size).toBe(12);
  sweep(...args, "--jobs", "2", "--out", "two");
  expect(untimed("two")).toBe(untimed("one"));

  await interrupt([...args, "--jobs", "2"], "killed", 4, "SIGKILL");
  expect(existsSync(join(folder, "killed/runs.csv"))).toBe(false);
  expect(sweep(...args, "--jobs", "2", "--out", "killed").stdout).toMatch(/^Found 4 of 12 runs done/);
  expect(untimed("killed")).toBe(untimed("one"));
  expect(storedLines("killed")).toHaveLength(12);
});

test("Ctrl+C ends endless code, keeps what is done and says how to go on", async () => {
  const args = [project("halted", "while (globalThis.hangs && arg === 3); result(arg);"), "--set", "a=1..3"];
  const { status, stderr } = await interrupt(args, "halt", 2, "SIGINT");
  expect([status, stderr]).toEqual([130, expect.stringContaining('2 of 3 runs are kept in "halt". The same command')]);
  expect(rowsIn("halt", "runs.partial.csv")).toHaveLength(2);
  expect(sweep(...args, "--out", "halt").status).toBe(0);
  expect(readdirSync(join(folder, "halt")).sort()).toEqual(["rows", "runs.csv", "sweep.json"]);
});

test("a run that throws or eats all memory is a row that says so, and the sweep goes on", () => {
  const body = `if (arg === "throws") throw new Error("Oh, no");
    for (const kept = []; arg === "leaks"; ) kept.push(new Array(10_000).fill(0.5));
    result(1);`;
  const args = [project("faults", body), "--set", "a=throws,leaks,=nothing,fine", "--jobs", "1", "--out", "faulty"];
  const { status, stdout } = spawnSync(process.execPath, ["--max-old-space-size=100", CLI, "sweep", ...args], options);
  expect([status, stdout]).toEqual([0, expect.stringContaining("1 finished, 2 failed, 1 invalid")]);
  expect(rowsIn("faulty").map(({ status, message }) => `${status}: ${message}`)).toEqual([
    expect.stringMatching(/^failed: .*cpu.ts:3.*Oh, no/),
    expect.stringMatching(/^failed: The run ran out of memory/),
    expect.stringMatching(/^invalid: .*"nothing"/),
    "finished: ",
  ]);
  expect(sweep(...args, "--strict").status).toBe(1);
});

test("endless code times out, and is tried again only when it is given more time", () => {
  const limited = (limit) => sweep(project("endless", "for (;;);"), "--time-limit", limit, "--out", "late").status;
  expect([limited("20ms"), limited("20ms"), storedLines("late").length]).toEqual([1, 1, 1]);
  limited("30ms");
  expect(rowsIn("late")).toMatchObject([{ status: "timeout", message: "It passed its time limit of 30 ms." }]);
});

test("texts reach the runs as they are, and seeds that change nothing are pointed out", () => {
  const texts = ["a b", 'say "hi", twice', "$HOME `id`", "it's", "12"];
  const file = project("texts", `result(${JSON.stringify(texts)}.indexOf(arg));`);
  const list = 'a=a b,"say \\"hi\\", twice",$HOME `id`,it\'s,"12"';
  const { stderr } = sweep(file, "--set", list, "--seeds", "5,6", "--out", "text");
  expect(stderr).toMatch(/^warning: The seeds change nothing/);
  expect(rowsIn("text").map(({ values, metrics }) => [...values, ...metrics])).toEqual(
    texts.flatMap((text, index) => [0, 1].map(() => [text, index])),
  );
});

test("the summary has Student's interval", () => {
  const { stdout } = sweep(project("mean", "result(Math.random());"), "--seeds", "1,2", "--out", "means");
  const [a, b] = rowsIn("means").map(({ metrics }) => metrics[0]!);
  // With one degree of freedom, t is Cauchy's distribution.
  const half = (Math.tan(0.475 * Math.PI) * Math.abs(a - b)) / 2;
  expect(stdout).toContain(`\n${Number(((a + b) / 2).toPrecision(5))} ± ${Number(half.toPrecision(2))}\n`);
});

test("the model's only experiment is the default, and flags replace the parts of a named one", () => {
  const wide = { parameters: { a: { from: 1, to: 2 } }, seeds: [8, 9], stopTime: 3 };
  const runs = (out) => rowsIn(out).map(({ values, seed, endTime }) => [...values, seed, endTime].join());
  sweep(project("only", "result(arg);", { experiments: { wide } }), "--out", "e1");
  expect(runs("e1")).toEqual(["1,8,3", "1,9,3", "2,8,3", "2,9,3"]);
  const file = project("several", "result(arg);", { experiments: { wide, other: {} } });
  expect(sweep(file, "--out", "e2")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"wide" and "other"'),
  });
  sweep(file, "--experiment", "wide", "--seeds", "4", "--stop", "2", "--out", "e2");
  expect(runs("e2")).toEqual(["1,4,2", "2,4,2"]);
  sweep(file, "--set", "a=7", "--out", "e3");
  expect(runs("e3")).toEqual(["7,1,1"]);
});

test("a sweep can grow, but refuses another model, a smaller plan and a stranger's folder, and changes nothing", () => {
  const file = project("grows", "result(arg);");
  sweep(file, "--set", "a=2,3", "--out", "kept");
  project("grows", "result(arg);", { notes: [{ text: "New", position: [0, 0] }] });
  const args = [file, "--set", "a=1..3", "--seeds", "1,2", "--out", "kept"];
  expect(sweep(...args).stdout).toMatch(/^Found 2 of 6 runs done/);
  expect(rowsIn("kept").map(({ metrics }) => metrics[0])).toEqual([1, 1, 2, 2, 3, 3]);

  function refuses(cause, ...flags) {
    const before = [contentsOf("kept"), contentsOf("grows")];
    expect(sweep(...args, ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect([contentsOf("kept"), contentsOf("grows")]).toEqual(before);
  }
  refuses("also has the seed 2", "--seeds", "1,3");
  refuses("has the model's stop time", "--stop", "5");
  refuses("is no sweep's, and is not empty", "--out", "grows");
  project("grows", "result(2 * arg);");
  refuses('another model: they differ in "cpu.ts"');
  save("kept/sweep.json", read("kept/sweep.json").replace("tickloom-sweep/1", "tickloom-sweep/2"));
  refuses("Upgrade Tickloom");
});

test.each([
  ["(", [], "Syntax error"],
  ["", ["--set", "b=1,2"], 'no parameter "b"'],
  ["", ["--jobs", "0"], "from 1 to"],
])("a sweep that cannot start makes no folder: %j %j", (body, flags, cause) => {
  const ending = sweep(project("bad", body), ...flags, "--out", "never");
  expect(ending).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(folder, "never"))).toBe(false);
});

test.skipIf(process.platform === "win32")("a disk that takes no more is a plain message, and loses no row", () => {
  const args = [project("full", "result(Math.random());"), "--seeds", "1..60", "--out", "disk"];
  const cramped = spawnSync(
    "sh",
    ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, "sweep", ...args],
    options,
  );
  const kept = storedLines("disk").length;
  expect(cramped.status).toBe(1);
  expect(cramped.stderr).toMatch(
    new RegExp(`^error: The file .* cannot be written: .* ${kept} of 60 runs are kept.*\n$`),
  );
  expect(sweep(...args).status).toBe(0);
  expect([rowsIn("disk").length, storedLines("disk").length]).toEqual([60, 60]);
});

test("a TrueTime diagram's variables can be swept", () => {
  const files = { ...TANK_CODE, "tank.slx": simulinkFile({ ...TANK, stopTime: "level" }), "low.m": "gain = 1;" };
  for (const [name, contents] of Object.entries(files)) save(`tank/${name}`, contents);
  expect(
    sweep("tank/tank.slx", "--setup", "low.m", "--set", "gain=1,2", "--set", "level=4", "--out", "slx").status,
  ).toBe(0);
  expect(rowsIn("slx").map(({ values, status, endTime }) => [...values, status, endTime].join())).toEqual([
    "1,4,finished,4",
    "2,4,finished,4",
  ]);
});

// The folder is as the first release of the format left it, with a torn line. It must never be made anew.
test("a folder of tickloom-sweep/1 opens and goes on", () => {
  cpSync("tests/cli/sweep-1", join(folder, "old"), { recursive: true });
  const { status, stdout } = sweep("old/ramp.tickloom.json", "--out", "old/results");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Found 3 of 6 runs done/)]);
  expect(rowsIn("old/results").map(({ values, seed, metrics }) => [...values, seed, ...metrics])).toEqual(
    [1, 2, 3].flatMap((slope) => [1, 2].map((seed) => [slope, seed, expect.closeTo(2 * slope)])),
  );
  expect(storedLines("old/results")).toHaveLength(6);
});
