import { type ModelDocument, own } from "../../model/document";
import { differencesBetween } from "../../run/sweep/model-essence";
import { planOf } from "../../run/sweep/plan";
import { quoteAll } from "../../text/wording";
import { attempt } from "./attempt";
import type { Results } from "./results";

/** Says so if the results are not what the open model, which has `key` in the store, would give. */
export function describeOrigin(
  { sweep, title, modelKey }: Pick<Results, "sweep" | "title" | "modelKey">,
  model: ModelDocument,
  key: string,
): string | undefined {
  if (!sweep) return "These runs come from a table alone, which does not say of which model they are.";
  const differences = differencesBetween(sweep.model, model);
  if (differences.length > 0) {
    const what = quoteAll(differences, "and", 4);
    if (modelKey === key) return `Out of date: these results are of an earlier state of the model. Changed: ${what}.`;
    return sweep.model.name === model.name
      ? `These results are not of the open model, but of another with its name. They differ in ${what}.`
      : `These results are not of the open model, but of "${sweep.model.name || "Untitled"}".`;
  }
  const experiment = modelKey === key ? own(model.experiments, title) : undefined;
  const plan = experiment && attempt(() => planOf(model, experiment)).value;
  const isReplanned = experiment && JSON.stringify(plan) !== JSON.stringify(sweep.plan);
  return isReplanned ? `Out of date: the experiment "${title}" has been edited since these results.` : undefined;
}
