import { Matlab, namesIn } from "../matlab";
import { MatlabError } from "../matlab/error";
import type { Workspace } from "../matlab/host";
import { faultOf } from "../script/matlab/faults";
import { evaluateAs, locate } from "../script/modules";
import type { CodeFolder } from "./code-folder";
import { InitTrial } from "./old-kernel";
import type { ImportEntry } from "./report";

export type Words = Pick<ImportEntry, "cause" | "cure" | "file" | "line">;

export function wordsOf(error: MatlabError): Words {
  return { ...locate(error), ...faultOf(error) };
}

/** One try at converting a diagram: its MATLAB session, and all that is found on the way. */
export class Attempt {
  readonly entries: ImportEntry[] = [];
  /** The names that nothing defines, each with the blocks that use it. */
  readonly undefinedNames = new Map<string, (readonly string[])[]>();
  readonly trial = new InitTrial();
  readonly matlab: Matlab;
  /** What the scripts that failed would have assigned. The want of these is no further fault. */
  private readonly unassigned = new Set<string>();

  constructor(readonly code: CodeFolder) {
    this.matlab = new Matlab({
      find(name, from) {
        const file = code.find(name, from);
        if (file === undefined) return undefined;
        code.take(file);
        return { file, text: code.text(file) };
      },
      primitive: (name) => this.trial.primitive(name),
      evaluate: evaluateAs,
      // The model's run says all of it again.
      print: () => undefined,
      warn: () => undefined,
    });
  }

  tell(outcome: ImportEntry["outcome"], path: readonly string[], words: Words): void {
    this.entries.push({ outcome, path, ...words });
  }

  lacks(name: string, path: readonly string[]): void {
    if (this.unassigned.has(name)) return;
    const users = this.undefinedNames.get(name) ?? [];
    if (!users.includes(path)) this.undefinedNames.set(name, [...users, path]);
  }

  /** The names of an expression that are neither variables nor functions. Throws a `MatlabError`. */
  undefinedIn(expression: string, workspace: Workspace): string[] {
    return [...namesIn(expression)].filter((name) => workspace.get(name) === undefined && !this.code.isFunction(name));
  }

  runScript(file: string, workspace: Workspace, path: readonly string[]): void {
    this.code.take(file, path);
    try {
      workspace.run(this.code.text(file), file);
    } catch (error) {
      if (!(error instanceof MatlabError)) throw error;
      const { undefinedName } = error.details;
      if (undefinedName !== undefined) this.lacks(undefinedName, path);
      this.tell("refused", path, wordsOf(error));
      for (const name of this.code.assignedBy(file)) this.unassigned.add(name);
    }
  }
}
