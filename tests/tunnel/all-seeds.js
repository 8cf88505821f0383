// Checks the tunnel's limits for the seeds 1 to 20: as it stands, with 10% loss, and without an accident.
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { calmFigures, outOfLimits, storyFigures } from "./figures.js";

const SEEDS = Number(process.argv[2] ?? 20);
const STORIES = [
  { title: "The default story", set: "loss=0", figuresOf: storyFigures },
  { title: "With loss = 0.1", set: "loss=0.1", figuresOf: (results) => storyFigures(results, 0.1) },
  { title: "Without an accident", set: "accidentTime=1000", figuresOf: calmFigures },
];

async function run(seed, set) {
  const command = ["dist/cli/tickloom.js", "run", "example:tunnel", "--json", "--seed", String(seed), "--set", set];
  return JSON.parse((await promisify(execFile)(process.execPath, command, { maxBuffer: 2 ** 30 })).stdout);
}

for (const { title, set, figuresOf } of STORIES) {
  const bySeed = [];
  let taken = 0;
  const work = async () => {
    while (taken < SEEDS) {
      const seed = ++taken;
      bySeed[seed - 1] = figuresOf(await run(seed, set));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  console.log(`\n${title}`);
  bySeed[0].forEach(([name, , least, most], row) => {
    const values = bySeed.map((figures) => figures[row][1]);
    const seen = [Math.min(...values), Math.max(...values)].map((value) => Number(value.toPrecision(4))).join(" to ");
    const failed = bySeed.flatMap((figures, index) => (outOfLimits([figures[row]]).length > 0 ? index + 1 : []));
    const verdict = failed.length > 0 ? `  FAILS for seed ${failed.join(", ")}` : "";
    console.log(`  ${name.padEnd(56)}${seen.padEnd(22)}limit ${least} to ${most}${verdict}`);
    if (failed.length > 0) process.exitCode = 1;
  });
}
