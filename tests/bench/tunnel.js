import { execFileSync } from "node:child_process";
import { outOfLimits, storyFigures } from "../tunnel/figures.js";
import { medianRates, systemcPhold } from "./measure.js";

function tunnel() {
  const command = ["dist/cli/tickloom.js", "run", "example:tunnel", "--json"];
  const results = JSON.parse(execFileSync(process.execPath, command, { maxBuffer: 2 ** 30 }));
  if (outOfLimits(storyFigures(results)).length > 0) throw new Error("The run did not tell the story.");
  return results.endTime / results.wallSeconds;
}

const [speed, peer] = medianRates([tunnel, systemcPhold()]);
console.log(`\nThe tunnel's 300 s: ${speed.toFixed(0)} times real time`);
if (peer) console.log(`SystemC's PHOLD beside it: ${(peer / 1e6).toFixed(1)} million transitions a second`);
