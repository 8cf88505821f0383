import { formatProblem } from "../../src/model/problem";
import { RunRecord } from "../../src/run/record";
import { resultsJson } from "../../src/run/results";
import { Simulation, type SimulationOptions } from "../../src/run/simulation";

/** A model from its parts. A wire is written "a.out > b.in". */
export function model({ stopTime = 1, settings = {}, ...diagram }) {
  return { format: "tickloom/1", settings: { stopTime, ...settings }, ...withWires(diagram) };
}

export function withWires({ wires = [], ...rest }) {
  return { ...rest, wires: wires.map((wire) => ({ from: wire.split(" > ")[0], to: wire.split(" > ")[1] })) };
}

export const block = (id, type, params = {}) => ({ id, type, params });
export const subsystem = (id, diagram) => ({ id, type: "subsystem", ...withWires(diagram) });

/** A file whose init function has this body. The body starts on line 2. */
export const init = (body, policy = "prioFP") =>
  `export default function (tt, arg) { tt.initKernel("${policy}");\n${body}\n}`;

/** Lets `drive` work a simulation, while that has the globals, and returns the results as `run --json` gives them. */
export function simulate(
  document,
  options: SimulationOptions = {},
  drive = (simulation: Simulation, _collect) => void simulation.advance(),
) {
  const simulation = new Simulation(document, options);
  const record = new RunRecord();
  try {
    drive(simulation, () => record.add(simulation.report().records));
  } finally {
    simulation.dispose();
  }
  const { records, ...progress } = simulation.report();
  record.add(records);
  const { wallSeconds: _, ...results } = JSON.parse([...resultsJson(progress, record)].join(""));
  return Object.defineProperties(results, {
    status: { value: progress.status },
    message: { value: progress.problems.map(formatProblem).join("\n") },
    record: { value: record },
    atomics: { value: simulation.atomics },
  });
}

/** As `simulate`, for a model that must finish. */
export function finish(...args: Parameters<typeof simulate>) {
  const results = simulate(...args);
  if (results.status !== "finished") throw new Error(`The run is ${results.status}: ${results.message}`);
  return results;
}

/** An atomic model that logs the port and the value of each input. */
export const SINK = `export default ({ log }) => ({ initial: 0, timeAdvance: () => Infinity, output() {}, internal: (s) => s,
  external: (s, elapsed, port, value) => (log(port, typeof value === "object" ? JSON.stringify(value) : value), s) });`;

/** An atomic model that emits each [time, value] of its argument. */
export const PLAYER = `export default ({ arg }) => ({ initial: 0, external: (n) => n, internal: (n) => n + 1,
  timeAdvance: (n) => (n < arg.length ? arg[n][0] - (arg[n - 1]?.[0] ?? 0) : Infinity), output: (n, emit) => emit("out", arg[n][1]) });`;
