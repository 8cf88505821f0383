import { filesIn } from "../blocks/params";
import { ModelError } from "../model/problem";
import type { Sources } from "../script/sources";
import type { Checked } from "./check";

/** Adds the problems of the files that blocks name: missing ones, syntax errors, and imports that lead nowhere. */
export function checkCode({ netlist, findings }: Checked, sources: Sources): void {
  /** A file that many blocks share is reported on the first. */
  const seen = new Set<string>();
  for (const part of netlist.parts) {
    if (!part.isSound) continue;
    for (const { param, file, isData } of filesIn(part.definition.params, part.params)) {
      // What data must hold depends on the params.
      const key = isData ? JSON.stringify(part.params) : file;
      if (seen.has(key)) continue;
      seen.add(key);
      try {
        if (isData) part.definition.checkData?.(part.params, sources.data(file));
        else sources.entry(file);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        for (const found of error.problems) findings.add(part, { ...found, param });
      }
    }
  }
}
