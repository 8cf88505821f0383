import { isError } from "../../model/problem";
import { counted } from "../../text/wording";
import { ExitStatus, printable, printProblems } from "../exit";
import { loadModel, type ModelFlags } from "../load-model";
import { furtherProblems } from "../further-problems";

export async function check(given: string, flags: ModelFlags): Promise<ExitStatus> {
  const loaded = await loadModel(given, flags);
  const problems = [...loaded.problems, ...(await furtherProblems(loaded))];
  printProblems(problems);
  console.log(`${printable(given)}: ${problems.length === 0 ? "no problems" : counted(problems.length, "problem")}`);
  return problems.some(isError) ? ExitStatus.Invalid : ExitStatus.Done;
}
