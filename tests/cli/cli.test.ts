import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";

const folder = scratchFolder();

const tickloom = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: "utf8" });

function save(name, contents) {
  writeFileSync(join(folder, name), typeof contents === "string" ? contents : JSON.stringify(model(contents)));
  return name;
}

const kernel = (body, more = {}) => ({
  blocks: [block("cpu", "kernel", { init: "cpu.ts", arg: "=a" })],
  parameters: { a: 0 },
  files: { "cpu.ts": init(body) },
  ...more,
});

test("run prints a short summary", () => {
  const { status, stdout, stderr } = tickloom("run", "example:three-servos");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^Three servos: finished at 2 s, after [\d,]+ transitions/);
  // The two more urgent tasks take 2/4 and 2/5 of the processor.
  expect(stdout).toMatch(/cpu\/pid1 +10.0% .* ∞\ncpu\/pid2 +40.0% .* 4 ms +4 ms\ncpu\/pid3 +50.0% +501 +0 /);
});

test("run reports metrics, and fails if a limit is broken", () => {
  const file = save("metrics.json", {
    parameters: { level: 2 },
    blocks: [block("c", "constant", { value: "=level" })],
    metrics: { mean: { signal: "c.out", measure: "mean", unit: "V", max: 3 }, none: { formula: "0 * mean / 0" } },
  });
  const kept = tickloom("run", file);
  expect([kept.status, kept.stderr]).toEqual([0, ""]);
  expect(kept.stdout).toMatch(/\nmean +2 +V +3 +kept\nnone +none\n$/);
  const { status, stdout, stderr } = tickloom("run", file, "--set", "level=4", "--json", "--out", "measured");
  expect([status, stderr]).toEqual([1, 'error: Metric "mean" is 4, above its max of 3.\n']);
  expect(JSON.parse(stdout).metrics).toEqual({
    mean: { value: 4, max: 3, isBroken: true },
    none: { value: null, isBroken: false },
  });
  expect(readFileSync(join(folder, "measured/metrics.csv"), "utf8")).toBe(
    "metric,value,unit,min,max,broken\nmean,4,V,,3,true\nnone,,,,,false\n",
  );
});

test("--json prints one object; of a repeated flag the last wins, but every --set counts", () => {
  const file = save(
    "flags.json",
    kernel("console.log(arg, Math.random());", { parameters: { a: "=[b, c]", b: 0, c: 0 } }),
  );
  const run = (...flags) => JSON.parse(tickloom("run", file, "--json", ...flags).stdout);
  const results = run(
    "--stop",
    "9",
    "--stop",
    "250ms",
    "--seed",
    "1",
    "--seed",
    "5",
    "--set",
    "b=x y",
    "--set",
    "c==2^3",
  );
  expect(Object.keys(results)).toEqual([
    "endTime",
    "transitions",
    "wallSeconds",
    "signals",
    "logs",
    "schedule",
    "console",
  ]);
  expect(results.endTime).toBe(0.25);
  const draw = ({ console }) => console[0][2].split("] ")[1];
  expect(results.console[0][2]).toMatch(/^\["x y", 8\] /);
  expect(draw(results)).toBe(draw(run("--seed", "5")));
  expect(draw(results)).not.toBe(draw(run()));
});

test("--set gives a duration's seconds only to a model that cannot start with the text", () => {
  const logged = (body) => {
    const { stdout, stderr } = tickloom("run", save("h.json", kernel(body)), "--set", "a=5ms", "--json");
    return [JSON.parse(stdout).console[0][2], stderr];
  };
  expect(logged('tt.createPeriodicTask("t", 0, arg, () => -1); console.log(arg);')).toEqual(["0.005", ""]);
  expect(logged("console.log(arg);")).toEqual(["5ms", expect.stringMatching(/^warning: .* write a=0.005\.\n$/)]);
});

test("the summary has each node's statistics, and --out has the frames even with --json", () => {
  expect(tickloom("run", "example:can-loop", "--set", "load=0").stdout).toMatch(
    /bus\/node1 +100 +100 +0 +0 +1 ms +1 ms +1 ms\n/,
  );
  expect(tickloom("run", "example:can-loop", "--set", "load=0", "--json", "--out", "frames").status).toBe(0);
  const lines = readFileSync(join(folder, "frames/frames.csv"), "utf8").split("\n");
  const payload = '"{ value: 0, stamp: { name: ""latency"", time: 0 } }"';
  expect(lines[1]).toBe(`bus,1,1,2,80,2,0,0.0001,1,0.0001,0.0011,delivered,true,0.0011,0.001,,,delivered,${payload}`);
});

test("--out writes CSV in which names stay text, and stay in the folder", () => {
  const file = save("csv.json", {
    blocks: [
      block("=1+1", "constant", { value: [-1, 2] }),
      block("../y", "scope", { sampleTime: 0.5 }),
      block("../Y", "scope"),
      block("cpu", "kernel", { init: "k.ts" }),
    ],
    wires: ["=1+1.out > ../y.in1"],
    files: {
      "k.ts": init(
        `console.log('@a,"b"'); tt.createLog("l"); tt.createTask("t", 0, 1, function* () { yield 0.25; tt.logValue("l", -3); });`,
      ),
    },
  });
  expect(tickloom("run", file, "--out", "out/deep").status).toBe(0);
  const files = Object.fromEntries(
    readdirSync(join(folder, "out/deep")).map((name) => [name, readFileSync(join(folder, "out/deep", name), "utf8")]),
  );
  const { "trace.json": trace, ...tables } = files;
  expect(JSON.parse(trace).traceEvents).toContainEqual(
    expect.objectContaining({ name: "running", ts: 0, dur: 250_000 }),
  );
  expect(tables).toEqual({
    "signal-_y.csv": `time,"'=1+1[1]","'=1+1[2]"\n0,-1,2\n0.5,-1,2\n1,-1,2\n`,
    "signal-_Y-2.csv": "time,in1\n0,0\n",
    "logs.csv": "log,time,value\ncpu/l,0.25,-3\n",
    "schedule.csv": "task,time,state\ncpu/t,0,running\ncpu/t,0.25,idle\n",
    "console.csv": `block,time,text\ncpu,0,"'@a,""b"""\n`,
  });
});

describe.each([
  ["broken JSON", '{\n"format": "tickloom/1",,\n}', 2, /bad.json:2:24/],
  ["an unknown type", { blocks: [block("x", "integrater")] }, 2, /x: .*"integrater"/],
  ["a wire to nowhere", { blocks: [block("t", "clock")], wires: ["t.out > y.in"] }, 2, /t: .*no block "y"/],
  [
    "a width mismatch",
    {
      blocks: [block("v", "constant", { value: [1, 2] }), block("k", "gain", { gain: [1, 2, 3] })],
      wires: ["v.out > k.in"],
    },
    2,
    /k: The widths differ/,
  ],
  [
    "two outputs on one input",
    {
      blocks: [block("a", "clock"), block("b", "clock"), block("y", "scope")],
      wires: ["a.out > y.in1", "b.out > y.in1"],
    },
    2,
    /y: .*"a.out" and "b.out"/,
  ],
  ["a syntax error", kernel("let 1;"), 2, /cpu, cpu.ts:2: Syntax error/],
  [
    "an exception",
    kernel('tt.createTask("t", 0.5, 1, () => {\nthrow new Error("boom"); });'),
    1,
    /cpu, task "t", cpu.ts:3, t = 0.5 s: Error: boom/,
  ],
])("%s", (_, contents, exitStatus, message) => {
  test("ends run with one line and the right status, and leaves the file alone", () => {
    const before = readFileSync(join(folder, save("bad.json", contents)), "utf8");
    const { status, stderr } = tickloom("run", "bad.json");
    expect([status, stderr.trim().split("\n")]).toEqual([exitStatus, [expect.stringMatching(message)]]);
    expect(readFileSync(join(folder, "bad.json"), "utf8")).toBe(before);
  });

  test("is found by check, unless it takes running the code", () => {
    const { status, stderr } = tickloom("check", save("bad.json", contents));
    expect([status, stderr]).toEqual(exitStatus === 2 ? [2, expect.stringMatching(message)] : [0, ""]);
  });
});

test.each([
  [["run", "nothing.json"], /nothing.json: .*does not exist/],
  [["run", "."], /it is a folder/],
  [["run", "example:three-servo"], /Did you mean "three-servos"/],
  [["run", "example:three-servos", "--set", "polcy=x"], /Did you mean "policy"/],
  [["run", "example:three-servos", "--set", "policy"], /name=value/],
  [["run", "example:three-servos", "--stop", "soon"], /--stop.*number of seconds/],
  [["run", "example:three-servos", "--engine", "fast"], /flat, hierarchical/],
  [["run", "example:three-servos", "--out", CLI], /cannot be made/],
  [["run"], /missing required argument/],
  [["rnu", "model.json"], /no command "rnu"/],
])("the call %j is not valid", (args, message) => {
  const { status, stdout, stderr } = tickloom(...args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
});

test("code is read from the model's folder, but not through a link that leaves it", () => {
  mkdirSync(join(folder, "project"));
  save("outside.ts", init(""));
  save("project/inside.ts", init(""));
  symlinkSync(join(folder, "outside.ts"), join(folder, "project/link.ts"));
  const run = (file) => tickloom("run", save("project/m.json", { blocks: [block("cpu", "kernel", { init: file })] }));
  expect(run("inside.ts").status).toBe(0);
  expect(run("link.ts")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cpu: .*"link.ts" is a link to a place outside/),
  });
});

test("printed text cannot steer the terminal", () => {
  expect(tickloom("run", save("escape.json", kernel('console.log("\\x1b[2J");'))).stdout).toContain("\\u001b[2J");
});

test("the server serves the IDE and nothing else, and says so if its port is taken", async () => {
  const server = spawn(process.execPath, [CLI, "--port", "0", "--no-open"]);
  try {
    const [address, port] = /http:\/\/127.0.0.1:(\d+)\//.exec(String((await once(server.stdout, "data"))[0]));
    expect(await (await fetch(`${address}?example=three-servos`)).text()).toContain("<title>Tickloom</title>");
    expect((await fetch(`${address}..%2fcli/tickloom.js`)).status).toBe(404);
    expect(tickloom("--port", port, "--no-open")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("in use"),
    });
  } finally {
    server.kill();
  }
});
