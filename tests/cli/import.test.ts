import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderAround } from "../../src/cli/model-folder";
import { importModel } from "../../src/import";
import { CLI, scratchFolder } from "../support/command-line";
import { block, line, simulinkFile } from "../support/simulink";
import { TANK, TANK_CODE } from "../support/truetime-project";

const folder = scratchFolder();

const tickloom = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: "utf8" });
const lastLevel = ({ stdout }) => JSON.parse(stdout).signals.Level.at(-1)[1];

function project(name, sketch = TANK, more = {}) {
  for (const [path, contents] of Object.entries({ "tank.slx": simulinkFile(sketch), ...TANK_CODE, ...more })) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), contents);
  }
  return `${name}/tank.slx`;
}

test("an imported model runs without its sources, and --set holds a variable against the script", () => {
  const { status, stdout, stderr } = tickloom("import", project("plain"), "--out", "new/tank.tickloom.json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^plain\/tank.slx: 4 converted, 0 skipped, 0 refused\nSetup script: constants.m\n/);
  const held = tickloom("run", "plain/tank.slx", "--json", "--set", "level=1");
  expect(held.stderr).toMatch(/^warning: constants.m: /);
  expect(lastLevel(held)).toBeCloseTo(2 * 3 * 1);
  expect(tickloom("run", "plain/tank.slx", "--set", "levle=1").stderr).toContain('Did you mean "level"?');
  rmSync(join(folder, "plain"), { recursive: true });
  expect(lastLevel(tickloom("run", "new/tank.tickloom.json", "--json"))).toBeCloseTo(2 * 5 * 3);
});

test("--setup is found from the diagram's folder, and an endless diagram needs --stop", () => {
  const diagram = project("open", { ...TANK, stopTime: "inf" }, { "runs/low.m": "level = 1; gain = 2;" });
  const run = (...flags) => tickloom("run", diagram, "--json", "--setup", "runs/low.m", ...flags);
  expect(run()).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--stop") });
  expect(lastLevel(run("--stop", "4"))).toBeCloseTo(4 * 2 * 1);
});

test("--set gives a variable that nothing assigns, and reaches the stop time", () => {
  const diagram = project("lacking", { ...TANK, stopTime: "2 * span" });
  expect(lastLevel(tickloom("run", diagram, "--json", "--set", "span==1/4"))).toBeCloseTo(0.5 * 5 * 3);
});

test("all refusals are told at once, and the model is written all the same", () => {
  const diagram = project("refused", {
    blocks: [
      block("S-Function", "Pump", { FunctionName: "pump" }),
      block("Gain", "Valve", { Gain: "nobody" }),
      block("Scope", "Level"),
    ],
    lines: [line("Pump", "Valve"), line("Valve", "Level")],
  });
  for (const args of [["run"], ["check"], ["import", "--out", "refused.json"]]) {
    const { status, stderr } = tickloom(...args, diagram);
    expect([status, stderr.match(/^error: \w+/gm).sort()]).toEqual([2, ["error: Pump", "error: Valve"]]);
  }
  expect(JSON.parse(readFileSync(join(folder, "refused.json"), "utf8")).blocks[0].type).toBe("placeholder");
});

test("import does not write over its input, or read through a link that leads out", () => {
  const diagram = project("linked");
  linkSync(join(folder, diagram), join(folder, "alias.json"));
  for (const out of ["linked/constants.m", "alias.json"])
    expect(tickloom("import", diagram, "--out", out).stderr).toContain("which is a diagram or a code file");
  writeFileSync(join(folder, "private.m"), "level = 1;");
  symlinkSync("../private.m", join(folder, "linked/other.m"));
  expect(tickloom("check", diagram)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("outside the model's folder"),
  });
});

test("the folders that are not searched are named", () => {
  const diagram = join(folder, project("wide", TANK, { "near/a.m": "", "near/far/b.m": "" }));
  symlinkSync("near", join(folder, "wide/alias"));
  const noticesWith = (most) =>
    importModel(folderAround(diagram, most), { diagram: "tank.slx" })
      .entries.map(({ cause }) => cause)
      .filter((cause) => cause.startsWith("No code"));
  expect(noticesWith(1000)).toEqual([expect.stringMatching(/"alias\/", since links/)]);
  expect(noticesWith(2)[1]).toMatch(/"near\/", since the listing stops after 2 /);
});

test("Ctrl+C ends a setup script that never does", async () => {
  const diagram = project("endless", TANK, { "constants.m": "level = 1; gain = 1;\nwhile true\nend" });
  const tellsWhenListening =
    'data:text/javascript,process.on("newListener", (name) => name === "SIGINT" && setTimeout(console.log, 0, "!"))';
  const child = spawn(process.execPath, ["--import", tellsWhenListening, CLI, "run", diagram], { cwd: folder });
  const exit = once(child, "exit");
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await exit).toEqual([130, null]);
});
