import { counted } from "../../text/wording";
import { ExitStatus, printable, printProblems } from "../exit";
import { loadModel } from "../load-model";
import { folderReader } from "../model-folder";

export async function check(given: string, flags: { set?: string[] }): Promise<ExitStatus> {
  const { model, folder } = loadModel(given, flags.set);
  // Only this command needs the compiler in the main thread.
  const { validate } = await import("../../run/validate");
  const { problems, hasErrors } = validate(model, folderReader(folder)).findings;
  printProblems(problems);
  console.log(`${printable(given)}: ${problems.length === 0 ? "no problems" : counted(problems.length, "problem")}`);
  return hasErrors ? ExitStatus.Invalid : ExitStatus.Done;
}
