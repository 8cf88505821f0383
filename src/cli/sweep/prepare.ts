import { version } from "../../../package.json";
import { type ModelDocument, own } from "../../model/document";
import type { Experiment } from "../../model/experiments";
import { SIMULINK_FILE } from "../../model/folder";
import { isError, ModelError, type Problem } from "../../model/problem";
import { caseAt, modelOfCase, type Plan, planOf, runCount } from "../../run/sweep/plan";
import { Sources, validateWith } from "../../run/validate";
import { didYouMean, quoteAll } from "../../text/wording";
import { printable, printProblems, warn } from "../exit";
import { furtherProblems } from "../further-problems";
import { type LoadedModel, loadModel, type ModelFlags, requireStopTime } from "../load-model";
import { folderReader } from "../model-folder";
import { claimFolder } from "./claim-folder";
import { freeze } from "./freeze";
import type { SweepFolder } from "./sweep-folder";
import { parseSeeds, parseSweptValues } from "./value-lists";

export interface PlanFlags extends ModelFlags {
  out: string;
  experiment?: string;
  seeds?: string;
  stop?: number;
  timeLimit?: number;
}

const MOST_CHECKED_RUNS = 50;

/** A command that says what to vary means just that. One that does not means the model's experiment. */
function chosenExperiment({ experiments }: ModelDocument, { experiment, set, seeds }: PlanFlags): Experiment {
  const names = Object.keys(experiments ?? {});
  if (experiment === undefined && names.length === 0) return {};
  if (experiment === undefined && (set !== undefined || seeds !== undefined)) {
    if (set === undefined)
      console.log(printable(`Only the seed varies. --experiment would add ${quoteAll(names, "or")}.`));
    return {};
  }
  if (experiment === undefined && names.length > 1)
    throw new ModelError({
      cause: `The model has the experiments ${quoteAll(names)}.`,
      cure: "Choose one with --experiment, or say what to vary with --set and --seeds.",
    });
  const name = experiment ?? names[0];
  const chosen = own(experiments, name);
  if (chosen) return chosen;
  throw new ModelError({
    cause: `The model has no experiment "${name}".`,
    cure: didYouMean(name, names) ?? (names.length > 0 ? `It has ${quoteAll(names)}.` : "Use --set and --seeds."),
  });
}

/** Throws if no run could start. Values that spoil only some runs are a result, and get their rows. */
function checkRuns({ model, folder }: LoadedModel, plan: Plan): Problem[] {
  const sources = new Sources(model, folderReader(folder));
  const problemsOf = (variant: ModelDocument) => validateWith(variant, sources).findings.problems;
  const names = plan.axes.map(({ name }) => name);
  const total = runCount(plan);
  const count = Math.min(total, MOST_CHECKED_RUNS);
  let first: Problem[] | undefined;
  for (let sample = 0; sample < count; sample++) {
    const problems = problemsOf(modelOfCase(model, names, caseAt(plan, Math.floor((sample * total) / count))));
    if (!problems.some(isError)) return problems;
    first ??= problems;
  }
  if (first && (count === total || problemsOf(model).some(isError))) throw new ModelError(first);
  return [];
}

/** From a command's words to a folder that is ready for rows. Nothing is written unless the model and the plan are sound. */
export async function prepareSweep(given: string, flags: PlanFlags): Promise<SweepFolder> {
  const swept = parseSweptValues(flags.set);
  const seeds = flags.seeds === undefined ? undefined : parseSeeds(flags.seeds);
  // An import makes parameters only of the variables that it is given values for.
  const firstValues = Object.entries(swept).map(([name, [first]]) => `${name}=${JSON.stringify(first)}`);
  const loaded = await loadModel(given, { setup: flags.setup, set: SIMULINK_FILE.test(given) ? firstValues : [] });
  if (loaded.problems.some(isError)) throw new ModelError([...loaded.problems, ...(await furtherProblems(loaded))]);
  printProblems(loaded.problems);

  const { model } = loaded;
  const experiment = chosenExperiment(model, flags);
  const plan = planOf(model, {
    parameters: { ...experiment.parameters, ...swept },
    seeds: seeds ?? experiment.seeds,
    stopTime: flags.stop ?? experiment.stopTime,
    timeLimit: flags.timeLimit ?? experiment.timeLimit,
  });
  requireStopTime(given, loaded, plan.stopTime);
  printProblems(checkRuns(loaded, plan));

  const folder = claimFolder(flags.out, freeze(model, loaded.folder, plan), plan);
  if (folder.done === folder.total) return folder;
  if ((plan.stopTime ?? model.settings?.stopTime ?? plan.timeLimit) === undefined)
    warn("The model has no stop time, so a run may never end.", "Give --stop or --time-limit, unless it stops itself.");
  if (folder.done > 0 && folder.manifest.version !== version)
    warn(
      `The sweep was begun by Tickloom ${folder.manifest.version}, and this is ${version}, whose results may differ.`,
      "To have all from one version, give --out another folder.",
    );
  return folder;
}
