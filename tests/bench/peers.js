// The C++ simulators that Tickloom is measured beside. Each program prints, last, its work and its seconds, and may add figures of its own.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder } from "./measure.js";

const NS3_MODULES = ["aodv", "wifi", "internet", "mobility", "propagation", "network", "core"];

export const SYSTEMC = { name: "SystemC", debianPackage: "libsystemc-dev", flags: ["-O2", "-lsystemc"] };
export const ODEINT = { name: "odeint", debianPackage: "libboost-dev", flags: ["-O3", "-DNDEBUG"] };
export const NS3 = {
  name: "ns-3",
  debianPackage: "libns3-dev",
  flags: ["-O2", ...NS3_MODULES.map((module) => `-lns3-${module}`)],
};

const programs = new Map();

function build({ name, debianPackage, flags }, source) {
  const program = join(scratchFolder, source);
  const command = ["-std=c++17", join(import.meta.dirname, "peers", `${source}.cc`), ...flags, "-o", program];
  if (spawnSync("g++", command).status === 0) return program;
  console.log(`${name} is skipped: ${source}.cc did not build. It needs g++ and Debian's ${debianPackage}.`);
  return undefined;
}

/** A peer's `run` gives its rate and the further figures that it printed, or undefined if it cannot be built. */
export function peer(library, source, argumentsOf) {
  function run(round) {
    if (!programs.has(source)) programs.set(source, build(library, source));
    const program = programs.get(source);
    if (!program) return undefined;
    const printed = execFileSync(program, argumentsOf(round).map(String), { stdio: ["ignore", "pipe", "ignore"] });
    const [work, seconds, ...figures] = String(printed).trim().split("\n").at(-1).split(" ").map(Number);
    return { rate: work / seconds, work, figures };
  }
  return { name: library.name, run };
}

/** The yardstick for workloads whose own peer, TrueTime, needs MATLAB. */
export const pholdYardstick = { ...peer(SYSTEMC, "phold", () => [1000, 10]), name: "SystemC, PHOLD 1,000" };
