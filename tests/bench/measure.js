import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROUNDS = 5;
const folder = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs a model in a fresh process. Its log "done" must end with `work`, or the figure would mean nothing. */
export function tickloom(model, work) {
  const file = join(folder, "model.tickloom.json");
  return () => {
    writeFileSync(file, JSON.stringify({ format: "tickloom/1", ...model }));
    const printed = execFileSync(process.execPath, ["dist/cli/tickloom.js", "run", file, "--json"], {
      maxBuffer: 2 ** 30,
      stdio: "pipe",
    });
    const { logs, wallSeconds } = JSON.parse(printed);
    const done = Object.entries(logs).reduce(
      (sum, [key, rows]) => sum + (key.endsWith("/done") ? rows.at(-1)[1] : 0),
      0,
    );
    if (done !== work) throw new Error(`The model did ${done} units of work, not ${work}.`);
    return work / wallSeconds;
  };
}

/** The peer, or undefined if it cannot be built. */
export function systemcPhold() {
  const program = join(folder, "phold");
  if (spawnSync("g++", ["-O2", "-std=c++17", "tests/bench/peers/phold.cc", "-lsystemc", "-o", program]).status !== 0) {
    console.log("The peer is left out: it needs g++ and SystemC (Debian's libsystemc-dev).\n");
    return undefined;
  }
  return () => {
    const printed = String(execFileSync(program, { stdio: ["ignore", "pipe", "ignore"] }));
    const [transitions, seconds] = printed.trim().split("\n").at(-1).split(" ");
    return transitions / seconds;
  };
}

/** The median rate of each contender. They take turns, so that a busy spell hits all alike. */
export function medianRates(contenders) {
  const rounds = Array.from({ length: ROUNDS }, () => contenders.map((run) => run?.()));
  return contenders.map((_, index) => rounds.map((rates) => rates[index]).sort((a, b) => a - b)[ROUNDS >> 1]);
}
