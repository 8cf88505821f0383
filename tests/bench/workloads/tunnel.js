import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { outOfLimits, storyFigures } from "../../tunnel/figures.js";
import { runModel } from "../measure.js";

const FOLDER = join(import.meta.dirname, "../../../public/examples/tunnel");
const REAL_TIME = { name: "real time", run: () => ({ rate: 1 }) };

const story = {
  name: "tunnel",
  unit: "simulated seconds",
  model: () => "example:tunnel",
  work(results) {
    if (outOfLimits(storyFigures(results)).length > 0) throw new Error("The run did not tell the story.");
    return results.endTime;
  },
  peer: REAL_TIME,
  floor: 100,
};

function tunnelWith(parameters, stopTime) {
  const read = (file) => readFileSync(join(FOLDER, file), "utf8");
  const model = JSON.parse(read("model.tickloom.json"));
  const code = readdirSync(FOLDER).filter((file) => file.endsWith(".ts"));
  return {
    ...model,
    settings: { ...model.settings, stopTime },
    parameters: { ...model.parameters, ...parameters },
    files: Object.fromEntries(code.map((file) => [file, read(file)])),
  };
}

const framesOf = ({ metrics }) => metrics.frames.value;

/** The whole run's time is put down to the radio's frames. With 50 motes one may cost twice as much as with 10. */
function fiftyBesideTen(name, parameters, { secondsOfFifty, secondsOfTen }) {
  function runTen() {
    const results = runModel(tunnelWith({ ...parameters, motes: 10 }, secondsOfTen));
    return { rate: framesOf(results) / results.wallSeconds, work: framesOf(results) };
  }
  return {
    name,
    unit: "frames",
    model: () => tunnelWith({ ...parameters, motes: 50 }, secondsOfFifty),
    work: framesOf,
    peer: { name: "10 motes", run: runTen },
    floor: 0.5,
    remark: ([{ results, peer }]) =>
      `${framesOf(results).toLocaleString("en")} frames, and ${peer.work.toLocaleString("en")} with 10 motes`,
  };
}

export const tunnels = [
  story,
  fiftyBesideTen("tunnel-50", {}, { secondsOfFifty: 300, secondsOfTen: 300 }),
  // The robots and the start cost the same for any number of motes, which favours 50. So: no robots, and about as many frames each.
  fiftyBesideTen("tunnel-50-bare", { robots: 0 }, { secondsOfFifty: 60, secondsOfTen: 3300 }),
];
