import { type Checked, checkDiagram, type CheckOptions } from "../compile/check";
import { checkCode } from "../compile/check-code";
import type { ModelDocument } from "../model/document";
import type { FileReader } from "../model/file-names";
import { foreignFieldWarnings } from "../model/foreign-fields";
import { Sources } from "../script/sources";
import { checkMetrics } from "../compile/metrics/check";
import type { MetricPlan } from "../compile/metrics/plan";
import { checkExperiments } from "./sweep/check-experiments";

export { filesWantedBy, MatlabFiles } from "../script/matlab/files";
export { checkDiagram, Sources };

/** Finds all that is wrong with a model's diagram, files and metrics. It runs code only if it is given a workspace. */
export function validateWith(
  model: ModelDocument,
  sources: Sources,
  options?: CheckOptions,
): Checked & { metrics: MetricPlan[] } {
  const checked = checkDiagram(model, options);
  checkCode(checked, sources);
  checked.findings.problems.push(...foreignFieldWarnings(model));
  return { ...checked, metrics: checkMetrics(model, checked) };
}

/** The same, without running any of its code. It also looks at the experiments, which a run has no use for. */
export function validate(model: ModelDocument, readFile?: FileReader, options?: Pick<CheckOptions, "seed">): Checked {
  const checked = validateWith(model, new Sources(model, readFile), options);
  checkExperiments(model, checked);
  return checked;
}
