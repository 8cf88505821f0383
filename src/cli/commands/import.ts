import { mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { problemsOf, reportText } from "../../import/report-text";
import { CODE_FILE, SIMULINK_FILE } from "../../model/folder";
import { isError, ModelError } from "../../model/problem";
import { writeModel } from "../../model/write";
import { ExitStatus, printable, printProblems } from "../exit";
import { furtherProblems } from "../further-problems";
import { importInWorker } from "../import-in-worker";
import { type ModelFlags, parseAssignments } from "../load-model";
import { print, writeWhole, writing } from "../output";

/** Whether writing there would replace the diagram, or what may be a part of it, under whatever name or link. */
function isSource(out: string, diagram: string): boolean {
  const isSourceName = (path: string) => SIMULINK_FILE.test(path) || CODE_FILE.test(path);
  if (isSourceName(out)) return true;
  try {
    const [written, read] = [out, diagram].map((path) => statSync(path, { bigint: true }));
    return isSourceName(realpathSync(out)) || (written.dev === read.dev && written.ino === read.ino);
  } catch {
    return false;
  }
}

export async function importDiagram(given: string, flags: ModelFlags & { out: string }): Promise<ExitStatus> {
  const { out } = flags;
  if (isSource(out, given))
    throw new ModelError({
      cause: `--out is given "${out}", which is a diagram or a code file.`,
      cure: "Name a .tickloom.json file.",
    });
  const imported = await importInWorker(given, flags.setup, parseAssignments(flags.set));
  writing(out, () => mkdirSync(dirname(out), { recursive: true }));
  writeWhole(out, [writeModel(imported.model)]);
  await print([printable(`${reportText(given, imported)}\nWritten to ${out}\n`)]);
  const problems = problemsOf(imported.entries).filter(isError);
  problems.push(...(await furtherProblems({ model: imported.model, folder: dirname(given), problems })));
  printProblems(problems);
  return problems.some(isError) ? ExitStatus.Invalid : ExitStatus.Done;
}
