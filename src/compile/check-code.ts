import { filesIn } from "../blocks/params";
import { isMatlabFile } from "../model/matlab-values";
import { ModelError } from "../model/problem";
import { MatlabFiles } from "../script/matlab/files";
import type { Sources } from "../script/sources";
import type { Checked } from "./check";
import { knows, type Place } from "./netlist";

/** Their code deals in TypeScript's objects and functions. */
const TYPESCRIPT_ONLY = ["atomic", "process", "net"];

/** Adds the problems of the files that blocks name: missing ones, syntax errors, and imports that lead nowhere. */
export function checkCode({ netlist, findings }: Checked, sources: Sources): void {
  /** A file that many blocks share is reported on the first. */
  const seen = new Set<string>();
  const matlab = new MatlabFiles(sources);
  function attempt(place: Place, param: string | undefined, check: () => unknown): void {
    try {
      check();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      for (const found of error.problems) findings.add(place, { ...found, ...(param && { param }) });
    }
  }
  for (const { level, file } of netlist.scripts) attempt(level, undefined, () => matlab.check(file));
  for (const part of netlist.parts) {
    const { definition, params } = part;
    for (const { param, file, isData } of filesIn(definition.params, params)) {
      if (!(isData ? part.isSound : knows(part, param))) continue;
      if (isMatlabFile(file) && TYPESCRIPT_ONLY.includes(definition.type)) {
        const cause = `A block of type "${definition.type}" cannot run MATLAB code.`;
        findings.add(part, { param, cause, cure: "Write its code in TypeScript." });
        continue;
      }
      // What data must hold depends on the params.
      const key = isData ? JSON.stringify(params) : file;
      if (seen.has(key)) continue;
      seen.add(key);
      attempt(part, param, () => {
        if (isData) definition.checkData?.(params, sources.data(file));
        else if (isMatlabFile(file)) matlab.check(file);
        else sources.entry(file);
      });
    }
  }
}
