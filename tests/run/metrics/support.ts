import { NO_RECORD } from "../../../src/sim/ports/budget";
import { formatProblem } from "../../../src/model/problem";
import { Simulation, type SimulationOptions } from "../../../src/run/simulation";

/** Runs a model with these metrics, by default without a record, and gives their values by name. */
export function measured(
  document,
  metrics,
  options: SimulationOptions = { limits: NO_RECORD },
  drive = (simulation: Simulation) => void simulation.advance(),
) {
  const simulation = new Simulation({ ...document, metrics }, options);
  try {
    drive(simulation);
  } finally {
    simulation.dispose();
  }
  const { metrics: results, problems, status } = simulation.report();
  const message = problems.map(formatProblem).join("\n");
  if (!results) throw new Error(`The run is ${status}: ${message}`);
  const values = Object.fromEntries(results.map(({ name, value }) => [name, value]));
  return Object.defineProperties(values, { results: { value: results }, message: { value: message } });
}

/** A metric for each of these measures of one source, under the measure's name. */
export const each = (source, ...measures) =>
  Object.fromEntries(measures.map((measure) => [measure, { ...source, measure }]));
