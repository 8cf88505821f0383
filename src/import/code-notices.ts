import { UNSUPPORTED } from "../matlab/builtins/skipped";
import type { Attempt } from "./attempt";

/** Tells of what the code may run into. It is an obstacle only if the run gets there. */
export function tellOfCode(attempt: Attempt): void {
  const { code } = attempt;
  const told = new Set<string>();
  for (const [file, path] of code.reached) {
    const tell = (cause: string, line?: number, cure?: string) =>
      attempt.tell("notice", path, { file, line, cause, cure });
    const found = code.survey(file);
    if (file.includes("/")) tell("This file is not beside the diagram. It is the nearest of its name.");
    if (found?.kind === "classdef") tell("A classdef is not supported. The run stops if it reaches this file.");
    for (const [name, line] of found?.uses ?? []) {
      if (told.has(name) || code.find(name, file) !== undefined) continue;
      const isUnknownPrimitive = /^tt[A-Z]/.test(name) && !code.isFunction(name);
      if (!isUnknownPrimitive && !UNSUPPORTED.has(name) && name !== "ttEnableSlotShifting") continue;
      told.add(name);
      const fault = isUnknownPrimitive ? "is no primitive of TrueTime 1.5 or 2.0" : "is not supported";
      tell(`${name} ${fault}. The run stops if it gets there.`, line);
    }
  }
}
