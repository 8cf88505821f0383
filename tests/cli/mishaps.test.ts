// Ctrl+C, full disks, closed pipes and threads that die. A sweep's are in sweep.test.ts.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { writeTogether, writeWhole } from "../../src/cli/output";
import { CLI, scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";
import { simulinkFile } from "../support/simulink";
import { TANK, TANK_CODE } from "../support/truetime-project";

const folder = scratchFolder();

const at = (path) => join(folder, path);
const read = (path) => readFileSync(at(path), "utf8");
/** Runs a line of shell, in which `tickloom` is the command. */
const shell = (line, env = {}) =>
  spawnSync("sh", ["-c", `tickloom() { "$0" "$CLI" "$@"; }; ${line}`, process.execPath], {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, CLI, ...env },
    timeout: 50_000,
  });

/** A model that logs 7 at 0.25 s, and does this at 0.5 s. */
function save(name, body) {
  const code = `tt.createLog("l"); tt.createTask("a", 0.25, 1, function* () { tt.logValue("l", 7); });
    tt.createTask("b", 0.5, 1, function* () { ${body} });`;
  const blocks = [block("cpu", "kernel", { init: "cpu.ts" })];
  writeFileSync(at(name), JSON.stringify(model({ blocks, files: { "cpu.ts": init(code) } })));
  return name;
}

describe.skipIf(process.platform !== "linux")("the command line", () => {
  test("writes at Ctrl+C all that was recorded before an endless loop, and gives up a stalled reader at the second", async () => {
    const body = 'for (let n = 0; n < 5000; n++) console.log("x".repeat(400)); tell(); for (;;);';
    const preload = 'data:text/javascript,import fs from "fs"; globalThis.tell = () => fs.writeSync(2, "!")';
    const args = ["--import", preload, CLI, "run", save("endless.json", body), "--json", "--out", "kept"];
    const child = spawn(process.execPath, args, { cwd: folder });
    const exit = once(child, "exit");
    try {
      await once(child.stderr, "data");
      // As from a terminal and from npx.
      child.kill("SIGINT");
      child.kill("SIGINT");
      // Nothing takes the output, which is more than a pipe holds.
      await once(child.stdout, "readable");
      expect(read("kept/logs.csv")).toBe("log,time,value\ncpu/l,0.25,7\n");
      await vi.waitFor(() => expect(child.kill("SIGINT")).toBe(false), { timeout: 30_000, interval: 100 });
      expect(await exit).toEqual([130, null]);
    } finally {
      child.kill("SIGKILL");
    }
  });

  test("ends after one Ctrl+C in an endless loop", async () => {
    const preload = 'data:text/javascript,import fs from "fs"; globalThis.tell = () => fs.writeSync(2, "!")';
    const args = ["--import", preload, CLI, "run", save("spinning.json", "tell(); for (;;);"), "--json"];
    const child = spawn(process.execPath, args, { cwd: folder, timeout: 20_000, killSignal: "SIGKILL" });
    const exit = once(child, "exit");
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await exit).toEqual([130, null]);
  });

  test("says that a run is out of memory, and still writes its results", () => {
    const file = save("leak.json", "for (const kept = []; ; ) kept.push(new Array(10_000).fill(0.5));");
    const { status, stderr } = shell(`tickloom run ${file} --out leaked`, { NODE_OPTIONS: "--max-old-space-size=100" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*The run ran out of memory\..*\n$/)]);
    expect(read("leaked/logs.csv")).toMatch(/^log,time,value\n/);
  });

  test.each(["--help", "check m.json", "run m.json"])("says that the disk has no room for what %s prints", (words) => {
    save("m.json", "");
    const { status, stderr } = shell(`tickloom ${words} >/dev/full`);
    expect([status, stderr]).toEqual([1, "error: The output cannot be written: the disk is full.\n"]);
  });

  test("ends a trace that nobody reads any more", () => {
    const { stdout, stderr } = shell(
      "(tickloom run example:three-servos --trace 0.. --stop 1e6; echo $? >&2) | head -1",
    );
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^#0 .*\n$/),
      "error: The output cannot be written: its reader has gone.\n1\n",
    ]);
  });

  test("replaces no earlier result when the last file does not fit", () => {
    mkdirSync(at("earlier"));
    writeFileSync(at("earlier/logs.csv"), "good");
    const file = save("wordy.json", 'for (let n = 0; n < 100; n++) console.log("x".repeat(400));');
    const { status, stderr } = shell(`ulimit -f 16; tickloom run ${file} --out earlier`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The file "earlier.console.csv" cannot.*\n$/)]);
    expect([readdirSync(at("earlier")), read("earlier/logs.csv")]).toEqual([["logs.csv"], "good"]);
  });

  test("keeps the earlier model when an import does not fit", () => {
    for (const [name, contents] of Object.entries({
      "tank.slx": simulinkFile(TANK),
      "models/m": "good",
      ...TANK_CODE,
    })) {
      mkdirSync(join(at("lab"), name, ".."), { recursive: true });
      writeFileSync(join(at("lab"), name), contents);
    }
    const { status, stderr } = shell("ulimit -f 1; tickloom import lab/tank.slx --out lab/models/m");
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: The file "lab.models.m" cannot be written.*\n$/),
    ]);
    expect([readdirSync(at("lab/models")), read("lab/models/m")]).toEqual([["m"], "good"]);
  });

  test("says what to do if it was built without the IDE", () => {
    cpSync("dist/cli", at("bare/cli"), { recursive: true });
    writeFileSync(at("bare/package.json"), '{ "type": "module" }');
    const { status, stderr } = shell("tickloom run example:three-servos", { CLI: at("bare/cli/tickloom.js") });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: The IDE .* "npm run build".*\n$/)]);
  });
});

describe.skipIf(process.platform !== "linux")("a file that is replaced", () => {
  test("keeps its permissions, and the link that leads to it", () => {
    writeFileSync(at("private"), "old", { mode: 0o600 });
    symlinkSync(at("private"), at("alias"));
    writeWhole(at("alias"), ["n", "ew"]);
    const facts = [read("private"), statSync(at("private")).mode & 0o777, lstatSync(at("alias")).isSymbolicLink()];
    expect(facts).toEqual(["new", 0o600, true]);
  });

  test("stays a pipe, if it is one", async () => {
    expect(shell("mkfifo pipe").status).toBe(0);
    const reader = spawn("cat", [at("pipe")]);
    await writeTogether([[at("pipe"), ["text"]]]);
    expect([String(await once(reader.stdout, "data")), statSync(at("pipe")).isFIFO()]).toEqual(["text", true]);
  });
});
