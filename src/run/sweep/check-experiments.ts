import type { Checked } from "../../compile/check";
import type { ModelDocument } from "../../model/document";
import type { Experiment } from "../../model/experiments";
import { ModelError, type ProblemDetails } from "../../model/problem";
import { KNOWN_FIELDS } from "../../model/schema";
import { didYouMean, quoteAll } from "../../text/wording";
import { planOf } from "./plan";

/** A field that is passed over would silently give another sweep than was meant. */
function strayFields(holder: object, known: readonly string[], what: string): ProblemDetails[] {
  return Object.keys(holder)
    .filter((field) => !known.includes(field))
    .map((field) => ({
      cause: `${what} has no field "${field}".`,
      cure: didYouMean(field, known) ?? `Its fields are ${quoteAll(known)}.`,
    }));
}

function problemsOf(model: ModelDocument, experiment: Experiment): ProblemDetails[] {
  const ranges = [...Object.values(experiment.parameters ?? {}), experiment.seeds ?? []].filter(
    (given) => !Array.isArray(given),
  );
  const strays = [
    ...strayFields(experiment, KNOWN_FIELDS.experiment, "An experiment"),
    ...ranges.flatMap((range) => strayFields(range, KNOWN_FIELDS.range, "A range")),
  ];
  try {
    planOf(model, experiment);
    return strays;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return [...strays, ...error.problems];
  }
}

/** An experiment that does not fit its model is only a warning: the model itself can run. */
export function checkExperiments(model: ModelDocument, { netlist, findings }: Checked): void {
  for (const [name, experiment] of Object.entries(model.experiments ?? {})) {
    for (const { cause, cure } of problemsOf(model, experiment))
      findings.add(netlist.top, {
        severity: "warning",
        experiment: name,
        cause: `Experiment "${name}": ${cause}`,
        cure,
      });
  }
}
