import { quoteAll } from "../text/wording";
import type { Attempt } from "./attempt";
import type { CodeFolder } from "./code-folder";

/** The scripts beside the diagram that do not start a simulation themselves. */
export function setupCandidates(code: CodeFolder): string[] {
  const simulates = (file: string) =>
    [...code.closureOf(file, false)].some((called) => code.survey(called)?.uses.has("sim"));
  return code.own.filter((file) => code.survey(file)?.kind === "script" && !simulates(file));
}

/** Says, for each block, which variables it lacks, and which scripts might give them. */
export function tellUndefined(attempt: Attempt): void {
  const { undefinedNames, code } = attempt;
  const scripts = code.own.filter((file) => code.survey(file)?.kind === "script");
  const helpful = scripts.filter((file) => code.assignedBy(file).some((name) => undefinedNames.has(name)));
  const cure =
    helpful.length > 0
      ? `Choose the setup script (--setup FILE.m): ${quoteAll(helpful, "or")}.`
      : "No script beside the diagram assigns that. Write one, and choose it as the setup script (--setup FILE.m).";
  const byBlock = new Map<readonly string[], string[]>();
  for (const [name, paths] of undefinedNames)
    for (const path of paths) byBlock.set(path, [...(byBlock.get(path) ?? []), name]);
  for (const [path, lacking] of byBlock)
    attempt.tell("refused", path, { cause: `Nothing defines ${quoteAll(lacking, "or")}.`, cure });
}
