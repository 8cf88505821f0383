import { isBuiltin, survey } from "../matlab";
import { MatlabError } from "../matlab/error";
import type { Survey } from "../matlab/host";
import { isClutter, parentOf, portableName } from "../model/folder";
import { isPrimitive } from "../script/matlab/primitives";
import type { Folder } from "./report";
import { decodeCode } from "./text";

/** In the model, for a file that lay outside the diagram's folder. */
const OUTSIDE = "outside/";

export const stemOf = (path: string) => path.slice(parentOf(path).length).replace(/\.[^.]*$/, "");
/** A copy of TrueTime has a file of help for each primitive. */
const isTrueTimes = (name: string) => isPrimitive(name) || name === "init_truetime";

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The `.m` files that came with a diagram, under the names that they have in the model. */
export class CodeFolder {
  /** Those that the model holds, with the ones that were made for it. */
  readonly taken = new Map<string, string>();
  /** Those that something names, directly or not, each with the block through which it was first reached. */
  readonly reached = new Map<string, readonly string[]>();
  private readonly home: string;
  /** By a file's stem, the nearest first. */
  private readonly byStem = new Map<string, string[]>();
  private readonly paths = new Map<string, string>();
  private readonly surveys = new Map<string, Survey | undefined>();

  constructor(
    private readonly folder: Folder,
    diagram: string,
    private readonly encoding: string,
  ) {
    const home = (this.home = parentOf(diagram));
    const nearest = (a: string, b: string) =>
      sharedLength(b, home) - sharedLength(a, home) || a.split("/").length - b.split("/").length || (a < b ? -1 : 1);
    for (const path of folder.paths.filter((path) => !isClutter(path)).sort(nearest)) {
      const file = path.startsWith(home) ? path.slice(home.length) : OUTSIDE + path;
      this.paths.set(file, path);
      this.byStem.set(stemOf(file), [...(this.byStem.get(stemOf(file)) ?? []), file]);
    }
  }

  /** Those beside the diagram. */
  get own(): string[] {
    return [...this.paths.keys()].filter((file) => /^[^/]*\.m$/.test(file) && !isTrueTimes(stemOf(file)));
  }

  has(file: string): boolean {
    return this.paths.has(file);
  }

  filesNamed(name: string): string[] {
    return this.byStem.get(name) ?? [];
  }

  bytes(file: string): Uint8Array {
    return this.folder.read(this.paths.get(file) ?? this.home + file);
  }

  text(file: string): string {
    return this.taken.get(file) ?? decodeCode(this.bytes(file), this.encoding);
  }

  /** The file of a function or a script: beside the caller, or else the nearest to the diagram. */
  find(name: string, from = ""): string | undefined {
    const files = isTrueTimes(name) ? [] : this.filesNamed(name).filter((file) => file.endsWith(".m"));
    return files.find((file) => parentOf(file) === parentOf(from)) ?? files[0];
  }

  /** Whether code can use the name without a variable of that name. */
  isFunction(name: string): boolean {
    return isBuiltin(name) || isTrueTimes(name) || this.find(name) !== undefined;
  }

  /** Undefined if it has a syntax error, which is for the model's check to report. */
  survey(file: string): Survey | undefined {
    if (!this.surveys.has(file)) {
      try {
        this.surveys.set(file, survey(this.text(file), file));
      } catch (error) {
        if (!(error instanceof MatlabError)) throw error;
        this.surveys.set(file, undefined);
      }
    }
    return this.surveys.get(file);
  }

  /** The file, and all that it can reach by calls and, if asked, by the texts that name code functions. */
  closureOf(file: string, followsTexts: boolean): Set<string> {
    const files = new Set([file]);
    for (const caller of files) {
      const { uses, texts } = this.survey(caller) ?? {};
      const quoted = followsTexts ? [...(texts ?? [])].map((text) => stemOf(text)) : [];
      for (const name of [...(uses?.keys() ?? []), ...quoted]) files.add(this.find(name, caller) ?? file);
    }
    return files;
  }

  /** The variables that a script assigns: itself, or through the scripts that it calls. */
  assignedBy(script: string): string[] {
    return [...this.closureOf(script, false)].flatMap((file) => {
      const found = this.survey(file);
      return found?.kind === "script" ? [...found.assigns] : [];
    });
  }

  /** Takes a file into the model, with all that it can reach. */
  take(file: string, block: readonly string[] = []): void {
    if (this.reached.has(file)) return;
    for (const found of this.closureOf(file, true)) {
      this.taken.set(found, this.text(found));
      if (!this.reached.has(found)) this.reached.set(found, block);
    }
  }

  /** Makes a file, under a name that hides no function. */
  add(suggestedName: string, text: string, block: readonly string[] = []): string {
    const ending = /\.[a-z]+$/.exec(suggestedName)?.[0] ?? "";
    const plain = portableName(stemOf(suggestedName.replaceAll("/", "_")));
    const stem = ending === ".m" ? plain.replace(/\W+/g, "_").replace(/^(?![a-z])/i, "m") : plain;
    for (let number = 1; ; number++) {
      const name = number === 1 ? stem : `${stem}_${number}`;
      const file = name + ending;
      if (this.taken.get(file) === text) return file;
      if (this.taken.has(file) || this.has(file) || this.isFunction(name)) continue;
      this.taken.set(file, text);
      this.byStem.set(name, [...this.filesNamed(name), file]);
      if (ending === ".m") this.take(file, block);
      return file;
    }
  }
}
