import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { ModelDocument } from "../../model/document";
import { resolveFileName } from "../../model/file-names";
import { CODE_FILE, DATA_FILE, DIAGRAM_FILE, parentOf } from "../../model/folder";
import { isMatlabFile } from "../../model/matlab-values";
import { ModelError } from "../../model/problem";
import type { Plan } from "../../run/sweep/plan";
import { MatlabFiles, Sources, validateWith } from "../../run/validate";
import { folderReader } from "../model-folder";

/** What follows each quotation mark, up to where a format or a template puts something in. */
const TEXT_START = /(?<=["'`])[^"'`%$\n]{1,200}/g;
const CALLS_DIAGRAMS = /callBlockSystem/i;
const LONGEST_NAME = 255;

const isCodeOrData = (name: string) => CODE_FILE.test(name) || DATA_FILE.test(name);
const textStartsIn = (code: string) => [...new Set(code.match(TEXT_START))];

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The values that a diagram and all inside it give to params and parameters. */
function valuesIn({
  parameters,
  params,
  blocks = [],
}: Pick<ModelDocument, "parameters" | "blocks"> & { params?: object }): unknown[] {
  return [parameters, params, ...blocks.flatMap(valuesIn)];
}

/** A file that is broken or missing is the problem of the runs that use it. */
function ignoringProblems(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
  }
}

/** Finds the files in a model's folder that its runs may read, without running anything. */
class FileSearch {
  readonly found = new Map<string, string>();
  readonly sources: Sources;
  private readonly matlab: MatlabFiles;
  private readonly listings = new Map<string, string[]>();

  constructor(
    model: ModelDocument,
    private readonly folder: string,
  ) {
    const read = folderReader(folder);
    this.sources = new Sources(model, (name) => {
      const text = this.found.get(name) ?? read(name);
      if (text !== undefined) this.found.set(name, text);
      return text;
    });
    this.matlab = new MatlabFiles(this.sources);
  }

  /** Takes a file, and what it imports or calls. */
  take(name: string): void {
    ignoringProblems(() => {
      if (isMatlabFile(name)) this.matlab.check(name);
      else if (CODE_FILE.test(name)) this.sources.entry(name);
      else this.sources.text(name);
    });
  }

  /** A name may be put together while the model runs, so that only its start is written anywhere. */
  takeStartingWith(start: string, isWanted: (name: string) => boolean): void {
    const plain = resolveFileName(`${start}*`)?.slice(0, -1);
    if (!plain) return;
    for (const name of this.listingOf(parentOf(plain))) if (name.startsWith(plain) && isWanted(name)) this.take(name);
  }

  private listingOf(parent: string): string[] {
    let names = this.listings.get(parent);
    try {
      names ??= readdirSync(join(this.folder, parent)).map((name) => parent + name);
    } catch {
      names = [];
    }
    this.listings.set(parent, names);
    return names;
  }
}

/** The model, holding each file that a run of the plan may read. In doubt a file is taken. */
export function freeze(model: ModelDocument, folder: string, plan: Plan): ModelDocument {
  const search = new FileSearch(model, folder);
  validateWith(model, search.sources);

  const diagrams = [model, ...Object.values(model.definitions ?? {})];
  const texts = new Set(textsIn([diagrams.map(valuesIn), plan.axes.map(({ values }) => values)]));
  for (const text of texts) {
    if (text.startsWith("=")) for (const start of textStartsIn(text)) search.takeStartingWith(start, isCodeOrData);
    else if (text.length <= LONGEST_NAME && isCodeOrData(text)) search.take(text);
  }

  // Code finds functions and diagrams by names that it holds itself, or is given in a value.
  for (let count = -1; count < search.found.size;) {
    count = search.found.size;
    const code = [...Object.entries(model.files ?? {}), ...search.found].filter(([file]) => CODE_FILE.test(file));
    const callsDiagrams = code.some(([, text]) => CALLS_DIAGRAMS.test(text));
    for (const [file, text] of code) {
      const starts = textStartsIn(text);
      if (callsDiagrams)
        for (const start of [...starts, ...texts]) search.takeStartingWith(start, (name) => DIAGRAM_FILE.test(name));
      if (!isMatlabFile(file)) continue;
      for (const parent of new Set(["", parentOf(file)])) {
        for (const start of starts) search.takeStartingWith(parent + start, isMatlabFile);
        for (const name of texts) if (/^\w{1,63}$/.test(name)) search.take(`${parent}${name}.m`);
      }
    }
  }
  return search.found.size === 0 ? model : { ...model, files: { ...model.files, ...Object.fromEntries(search.found) } };
}
