import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CLI, scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";
import { Cluster, slurmObstacle } from "../support/slurm";

const folder = scratchFolder();

// It stops with its text as the reason, and so tells what has reached it. With the text "stall" it never ends.
const CODE = `import { stop } from "tickloom";
${init(`while (arg === "stall");
  tt.createLog("told");
  tt.createPeriodicTask("teller", Math.random(), 9, function* () { tt.logNow("told"); stop(arg); });`)}`;
writeFileSync(
  join(folder, "m.json"),
  JSON.stringify(
    model({
      blocks: [block("cpu", "kernel", { init: "cpu.ts", arg: "=text" })],
      parameters: { text: "" },
      metrics: { told: { log: "cpu/told", measure: "last" } },
      files: { "cpu.ts": CODE },
    }),
  ),
);

const sweep = (out, ...flags) => [process.execPath, CLI, "sweep", "m.json", "--out", out, ...flags];
const withoutSlurm = ([program, ...args], PATH = folder) =>
  spawnSync(program, args, { cwd: folder, encoding: "utf8", env: { PATH } });

function rowsIn(out, file = "runs.csv") {
  const { data } = Papa.parse(readFileSync(join(folder, out, file), "utf8"), { header: true, skipEmptyLines: true });
  return data.map(({ wallSeconds, ...row }) => row);
}

function logsIn(out) {
  const place = join(folder, out, "slurm");
  return readdirSync(place).flatMap((name) => (name.endsWith(".log") ? [readFileSync(join(place, name), "utf8")] : []));
}

test.each([
  [["--slurm"], "Slurm's sbatch is not on the PATH. Run this on a cluster's login node, or leave out --slurm"],
  [["--detach"], "--detach is for a sweep on Slurm. Add --slurm."],
  [["--", "--time=5"], "What follows the -- is for a sweep on Slurm."],
  [["--slurm", "--set", "text=two", "words"], 'sweep takes one model, and is also given "words".'],
  [["--slurm", "--", "--array=1-5"], 'The option "--array=1-5" cannot be passed to sbatch'],
])("%j is refused", (flags, message) => {
  expect(withoutSlurm(sweep("refused", ...flags))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

// A real controller that is down takes too long to give up on.
test.skipIf(process.platform === "win32")("while squeue fails, a wait goes on, and nothing more is submitted", () => {
  const mocks = join(folder, "mocks");
  const mock = (name, body) => writeFileSync(join(mocks, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  mkdirSync(mocks);
  mock("sbatch", 'echo >>submissions; echo "7;far"');
  // It fails twice, and then has forgotten the job.
  mock(
    "squeue",
    'echo "$*" >arguments; [ -e 2 ] && echo "Invalid job id" >&2 || echo down >&2; [ -e 1 ] && : >2; : >1; exit 1',
  );
  const run = () => withoutSlurm(sweep("mocked", "--slurm"), mocks);
  expect(run().stderr).toMatch(
    /^warning: squeue cannot say .*: down. The wait goes on.\nerror: Job 7 has ended with 1 run/,
  );
  rmSync(join(folder, "2"));
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining("Nothing more is submitted") });
  expect(readFileSync(join(folder, "submissions"), "utf8")).toBe("\n");
  expect(readFileSync(join(folder, "arguments"), "utf8")).toContain("--jobs=7 --clusters=far");
});

const obstacle = slurmObstacle();
if (obstacle) process.stderr.write(`Skipped the sweeps on Slurm: ${obstacle}.\n`);

describe.skipIf(obstacle)("on a real Slurm", () => {
  let cluster;
  beforeAll(() => (cluster = new Cluster()).start(), 60_000);
  afterAll(() => cluster.stop(), 60_000);

  test("a sweep gives the rows of a local one, and odd values, paths and options arrive as they are", () => {
    const texts = ["two  words", `it's "so"`, "$HOME $(id) `id`", "100% %j %A_%a", "a\\b;*"];
    const plan = ["--set", `text=${texts.map((value) => JSON.stringify(value)).join(",")}`, "--seeds", "1..2"];
    const [out, name] = [`it's "out" $HOME 5% %j`, `my $USER's "job"`];
    const options = ["--", "--job-name", name, "--cpus-per-task=2"];
    const { status, stdout, stderr } = cluster.run(sweep(out, ...plan, "--slurm", "--tasks", "2", ...options), folder);
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/error|warning/)]);
    expect(stdout).toMatch(/^Submitted job 1: 10 runs in 2 tasks\.\n.*10 runs .*: 10 stopped early/);

    expect(withoutSlurm(sweep("local", ...plan)).status).toBe(0);
    expect(rowsIn(out)).toEqual(rowsIn("local"));
    expect(rowsIn(out).map(({ message }) => message)).toEqual(
      texts.flatMap((value) => Array(2).fill(expect.stringContaining(value))),
    );
    for (const { told, endTime } of rowsIn(out)) expect(Number(told)).toBeCloseTo(Number(endTime), 9);
    expect(logsIn(out)).toEqual(Array(2).fill(expect.stringContaining("has 5 runs to do, 2 at a time")));
    expect(cluster.run(["squeue", "--noheader", "--states=all", "--format=%j"]).stdout).toContain(name);

    const gathering = cluster.run(sweep(out, ...plan, "--slurm", "--detach"), folder);
    expect([gathering.status, gathering.stdout]).toEqual([
      0,
      expect.stringMatching(/^Found 10 of 10 runs done\.\n.*10 stopped early/),
    ]);
  });

  test("a job is submitted once, outlives Ctrl+C, and what a killed task leaves is redone", async () => {
    const out = "back\\slash %j";
    const command = (...flags) => sweep(out, "--set", "text=quick,stall", "--slurm", ...flags);
    async function waitingCommand(...flags) {
      const child = cluster.spawn(command(...flags), folder);
      const printed = { stdout: "", stderr: "" };
      for (const name in printed) child[name].on("data", (piece) => (printed[name] += piece));
      const ending = once(child, "close").then(([status]) => ({ status, stderr: printed.stderr }));
      await expect.poll(() => printed.stdout, { timeout: 30_000 }).toContain("so nothing is submitted now");
      return { child, printed, ending };
    }
    await cluster.untilIdle();
    const [, id] = /^Submitted job (\d+): 2 runs in 2 tasks/.exec(cluster.run(command("--detach"), folder).stdout);

    const interrupted = await waitingCommand();
    interrupted.child.kill("SIGINT");
    expect(await interrupted.ending).toEqual({
      status: 130,
      stderr: expect.stringContaining(
        `Job ${id} goes on. The same command gathers its results, and "scancel ${id}" ends it.`,
      ),
    });

    const bereft = await waitingCommand();
    await expect.poll(() => logsIn(out).join(), { timeout: 30_000 }).toMatch(/^(?=.*Task 0 is done)(?=.*Task 1 on)/s);
    cluster.run(["scancel", id]);
    expect(await bereft.ending).toEqual({
      status: 1,
      stderr: expect.stringContaining(
        `Job ${id} has ended with 1 run missing. Its logs say why: they are in "${out}/slurm"`,
      ),
    });
    expect(logsIn(out).join()).toContain("CANCELLED");
    expect([existsSync(join(folder, out, "runs.csv")), rowsIn(out, "runs.partial.csv").length]).toEqual([false, 1]);

    const again = cluster.run(command("--detach", "--", "--hold"), folder);
    expect([again.stdout, again.stderr]).toEqual([
      expect.stringMatching(/Submitted job \d+: 1 run in 1 task\./),
      expect.stringContaining(`warning: Job ${id} has ended with 1 run missing.`),
    ]);

    // A command with another plan waits for that job too, and then submits its own.
    const limited = await waitingCommand("--time-limit", "0.1");
    await expect.poll(() => limited.printed.stderr, { timeout: 30_000 }).toMatch(/is pending. Slurm's reason: JobHeld/);
    cluster.run(["scancel", "--state=PENDING", "--name=tickloom"]);
    expect((await limited.ending).status).toBe(0);
    expect(rowsIn(out).map((row) => [row.text, row.status])).toEqual([
      ["quick", "stopped"],
      ["stall", "timeout"],
    ]);
  }, 120_000);

  test("a refusal is given in sbatch's words", () => {
    expect(cluster.run(sweep("large", "--seeds", "1..1002", "--slurm", "--tasks", "1002"), folder)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Invalid job array specification\n.*may need fewer --tasks/),
    });
  });
});
