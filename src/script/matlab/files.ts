import { MatlabError } from "../../matlab/error";
import { isBuiltin, kindOf, survey } from "../../matlab/index";
import { functionNameOf, isMatlabFile } from "../../model/matlab-values";
import { ModelError } from "../../model/problem";
import type { Sources } from "../sources";
import { faultOf } from "./faults";
import { isPrimitive } from "./primitives";

const NAME = /^[A-Za-z]\w*$/;

const besideOf = (file: string, name: string) => `${file.slice(0, file.lastIndexOf("/") + 1)}${name}.m`;

export interface MatlabFile {
  file: string;
  text: string;
}

/** The files beside a file, or at the top, that it may need. It is for those who cannot list a folder. */
export function filesWantedBy({ file, text }: MatlabFile): string[] {
  try {
    const { uses, texts } = survey(text, file);
    const names = [...uses.keys(), ...texts].filter(
      (name) => NAME.test(name) && !isPrimitive(name) && !isBuiltin(name),
    );
    return names.flatMap((name) => [besideOf(file, name), `${name}.m`]);
  } catch (error) {
    // Checking reports it.
    if (error instanceof MatlabError) return [];
    throw error;
  }
}

/** A model's .m files, found by their functions' names and parsed, but never run. */
export class MatlabFiles {
  private readonly byName = new Map<string, string>();
  private readonly checked = new Set<string>();

  constructor(private readonly sources: Sources) {
    // Backwards, so that of two with one name the first in the alphabet stays.
    for (const file of sources.names().filter(isMatlabFile).sort().reverse())
      this.byName.set(functionNameOf(file), file);
  }

  /** Looks beside the calling file, then at the top, then anywhere. */
  find(name: string, from = ""): MatlabFile | undefined {
    if (/[/\\]/.test(name)) return undefined;
    const beside = besideOf(from, name);
    for (const file of new Set([beside, `${name}.m`, this.byName.get(name) ?? beside])) {
      const text = this.sources.text(file);
      if (text !== undefined) return { file, text };
    }
    return undefined;
  }

  names(): Iterable<string> {
    return this.byName.keys();
  }

  /** The texts of a function's file and of all that it names. A broken one leads nowhere. */
  textsReachedBy(name: string, from: string): string[] {
    const reached = new Map<string, string>();
    const waiting = [this.find(name, from) ?? []].flat();
    for (const source of waiting) {
      if (reached.has(source.file)) continue;
      reached.set(source.file, source.text);
      try {
        waiting.push(...this.reachedFrom(source));
      } catch (error) {
        if (!(error instanceof MatlabError)) throw error;
      }
    }
    return [...reached.values()];
  }

  /** Parses a file and all that it can reach, each only once. Throws a `ModelError` with all their syntax errors. */
  check(name: string): void {
    const problems = [];
    const waiting = [this.sources.named(name)];
    for (const { file, text } of waiting) {
      if (this.checked.has(file)) continue;
      this.checked.add(file);
      try {
        waiting.push(...this.reachedFrom({ file, text }));
      } catch (error) {
        if (!(error instanceof MatlabError)) throw error;
        problems.push(...new ModelError({ file, ...faultOf(error) }).problems);
      }
    }
    if (problems.length > 0) throw new ModelError(problems);
  }

  private reachedFrom({ file, text }: MatlabFile): MatlabFile[] {
    const { uses, texts } = survey(text, file);
    const filesOf = (names: Iterable<string>) =>
      [...names].flatMap((name) => (NAME.test(name) && !isPrimitive(name) ? (this.find(name, file) ?? []) : []));
    // A text may be a task's name, and then a script of that name has nothing to do with it.
    const named = filesOf(texts).filter((found) => kindOf(found.text) === "function");
    return [...filesOf(uses.keys()), ...named];
  }
}
