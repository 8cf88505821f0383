import { isError } from "../../model/problem";
import { counted } from "../../text/wording";
import { withDurationsIfNeeded } from "../durations";
import { ExitStatus, printable, printProblems } from "../exit";
import { furtherProblems } from "../further-problems";
import { loadModel, type ModelFlags } from "../load-model";
import { print } from "../output";

export async function check(given: string, flags: ModelFlags): Promise<ExitStatus> {
  const loaded = await loadModel(given, flags);
  const { result } = await withDurationsIfNeeded(loaded, flags.set, furtherProblems, (found) => !found.some(isError));
  const problems = [...loaded.problems, ...result];
  printProblems(problems);
  await print([
    `${printable(given)}: ${problems.length === 0 ? "no problems" : counted(problems.length, "problem")}\n`,
  ]);
  return problems.some(isError) ? ExitStatus.Invalid : ExitStatus.Done;
}
