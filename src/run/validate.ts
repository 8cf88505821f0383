import { type Checked, checkDiagram } from "../compile/check";
import { checkCode } from "../compile/check-code";
import type { ModelDocument } from "../model/document";
import type { FileReader } from "../model/file-names";
import { Sources } from "../script/sources";

/** Finds all that is wrong with a model's diagram and files, without running any of its code. */
export function validate(
  model: ModelDocument,
  readFile?: FileReader,
  tunable?: ReadonlySet<string>,
): Checked & { sources: Sources } {
  const checked = checkDiagram(model, { tunable });
  const sources = new Sources(model, readFile);
  checkCode(checked, sources);
  return { ...checked, sources };
}
