import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROUNDS = 3;
const [LEAST_SPEED_UP, MOST_FIXED_MILLISECONDS, MOST_MEMORY_GROWTH] = [1.7, 5, 1.1];
/** Has the process say, as it ends, what all its threads have used. */
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

const folder = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** A whole command, from its start to runs.csv. Every run must finish, or the figures would mean nothing. */
function sweep(model, runs, jobs, ...flags) {
  const out = join(folder, "out");
  const words = ["sweep", model, "--seeds", `1..${runs}`, "--jobs", `${jobs}`, "--out", out, ...flags];
  const began = performance.now();
  const printed = execFileSync(process.execPath, ["--import", REPORT_USAGE, "dist/cli/tickloom.js", ...words], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const seconds = (performance.now() - began) / 1000;
  const finished = readFileSync(join(out, "runs.csv"), "utf8").match(/,finished,/g)?.length;
  if (finished !== runs) throw new Error(`${finished} of ${runs} runs of ${model} have finished.`);
  rmSync(out, { recursive: true });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.trim().split("\n").at(-1));
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

/** The median figures of each contender. They take turns, so that a busy spell hits all alike. */
function medians(...contenders) {
  const rounds = Array.from({ length: ROUNDS }, () => contenders.map((measure) => measure()));
  const median = (index, name) => rounds.map((round) => round[index][name]).sort((a, b) => a - b)[ROUNDS >> 1];
  return rounds[0].map((figures, index) =>
    Object.fromEntries(Object.keys(figures).map((name) => [name, Number(median(index, name).toFixed(2))])),
  );
}

function judge(isMet, text) {
  console.log(`${text}${isMet ? "" : " That MISSES the target."}\n`);
  if (!isMet) process.exitCode = 1;
}

function jobs() {
  const [one, two] = medians(...[1, 2].map((count) => () => sweep("example:can-loop", 300, count, "--stop", "20")));
  console.table({ "1 job": one, "2 jobs": two });
  const speedUp = one.seconds / two.seconds;
  judge(
    speedUp >= LEAST_SPEED_UP,
    `300 runs of the CAN loop, 20 s each: two jobs are ${speedUp.toFixed(2)} times as fast as one.`,
  );
}

/** A run that stops at 0 is all fixed cost: checking, compiling, starting, and storing its row. */
function fixedCostAndMemory() {
  const [few, many] = medians(...[1000, 10_000].map((runs) => () => sweep("example:can-loop", runs, 1, "--stop", "0")));
  console.table({ "1,000 runs": few, "10,000 runs": many });
  const milliseconds = (1000 * (many.seconds - few.seconds)) / 9000;
  judge(
    milliseconds < MOST_FIXED_MILLISECONDS,
    `A run of the CAN loop has a fixed cost of ${milliseconds.toFixed(2)} ms.`,
  );
  const growth = many.megabytes / few.megabytes;
  judge(growth <= MOST_MEMORY_GROWTH, `Ten times the runs take ${growth.toFixed(2)} times the memory.`);
}

fixedCostAndMemory();
jobs();
