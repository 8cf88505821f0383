import { isSamePath } from "../model/paths";
import { isError, type Problem } from "../model/problem";
import type { LoadedModel } from "./load-model";
import { folderReader } from "./model-folder";

/** What a check of the model finds, but for what its import has said already, as of a placeholder. */
export async function furtherProblems({
  model,
  folder,
  problems,
}: Omit<LoadedModel, "isImported">): Promise<Problem[]> {
  // Most runs do not need the compiler in the main thread.
  const { validate } = await import("../run/validate");
  const refusals = problems.filter(isError);
  const isTold = (found: Problem) =>
    refusals.some(({ path, file, line }) =>
      found.file === undefined
        ? path.length > 0 && isSamePath(path, found.path)
        : file === found.file && line === found.line,
    );
  return validate(model, folderReader(folder)).findings.problems.filter((found) => !isTold(found));
}
