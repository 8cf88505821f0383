import type { ModelDocument } from "../model/document";
import { type FileReader, importCandidates, resolveFileName } from "../model/file-names";
import { ModelError } from "../model/problem";
import { rememberingFiles } from "../text/file-memory";
import { didYouMean } from "../text/wording";
import { transpile } from "./transpile";

export const LIBRARY_NAME = "tickloom";

const transpiled = rememberingFiles(transpile);

export interface Source {
  file: string;
  code: string;
  hasDefaultExport: boolean;
  /** For each relative import, the file that it means. */
  imports: Map<string, Source>;
}

/** A model's code files, read and parsed on demand but never run. The model's own `files` come before its folder. */
export class Sources {
  private readonly embedded = new Map<string, string>();
  private readonly parsed = new Map<string, Source | ModelError>();

  constructor(
    model: ModelDocument,
    private readonly readFile?: FileReader,
  ) {
    for (const [name, text] of Object.entries(model.files ?? {}))
      this.embedded.set(resolveFileName(name) ?? name, text);
  }

  /** The file that a block names, with all that it imports. Throws a `ModelError`. */
  entry(name: string): Source {
    // Each block asks for its file, nearly always by the plain name.
    const source = this.find([this.parsed.has(name) ? name : this.inside(name)]);
    if (!source) throw this.missing(name);
    if (source.hasDefaultExport) return source;
    throw new ModelError({
      file: source.file,
      cause: "The file has no default export.",
      cure: 'Put "export default" before its main function.',
    });
  }

  /** Of the files that the model holds itself. */
  names(): string[] {
    return [...this.embedded.keys()];
  }

  /** A file that the model names, under the plain form of its name. Throws a `ModelError`. */
  named(name: string): { file: string; text: string } {
    return { file: this.inside(name), text: this.data(name) };
  }

  /** The text of a file that a block names. Throws a `ModelError`. */
  data(name: string): string {
    const text = this.text(name);
    if (text === undefined) throw this.missing(name);
    return text;
  }

  /** The text of any file of the model's, if there is one of that name. Throws a `ModelError`. */
  text(name: string): string | undefined {
    const file = this.inside(name);
    return this.embedded.get(file) ?? this.readFile?.(file);
  }

  private inside(name: string, importer?: string): string {
    const file = resolveFileName(name, importer);
    if (file !== undefined) return file;
    throw new ModelError({
      cause: `The file "${name}" is outside the model's folder.`,
      cure: "Move it into that folder, or below, and name it from there.",
    });
  }

  private missing(name: string): ModelError {
    return new ModelError({
      cause: `The file "${name}" is missing.`,
      cure: didYouMean(name, this.embedded.keys()) ?? "Create it in the model's files, or beside the model file.",
    });
  }

  private find(candidates: string[]): Source | undefined {
    for (const file of candidates) {
      const known = this.parsed.get(file);
      if (known instanceof ModelError) throw known;
      if (known) return known;
      const text = this.text(file);
      if (text !== undefined) return this.parse(file, text);
    }
    return undefined;
  }

  private parse(file: string, text: string): Source {
    try {
      const { code, imports, hasDefaultExport } = transpiled(text, file);
      const source: Source = { file, code, hasDefaultExport, imports: new Map() };
      // Entered before its imports are followed, which may lead back to it.
      this.parsed.set(file, source);
      for (const { specifier, line } of imports) {
        if (specifier !== LIBRARY_NAME) source.imports.set(specifier, this.imported(specifier, file, line));
      }
      return source;
    } catch (error) {
      if (error instanceof ModelError) this.parsed.set(file, error);
      throw error;
    }
  }

  private imported(specifier: string, importer: string, line: number): Source {
    try {
      if (!/^\.{0,2}\//.test(specifier)) {
        throw new ModelError({
          cause: `The code imports "${specifier}", but can only import "${LIBRARY_NAME}" and the model's own files.`,
          cure: 'Name one of those from this file, as in "./helpers".',
        });
      }
      if (/\.(json|csv|txt)$/.test(specifier)) {
        throw new ModelError({
          cause: `The code imports "${specifier}", which is not a code file.`,
          cure: "Export the data from a .ts file, or pass it in the block's arg.",
        });
      }
      const source = this.find(importCandidates(this.inside(specifier, importer)));
      if (!source) throw this.missing(specifier);
      return source;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // A problem inside the imported file keeps its own place.
      throw new ModelError(error.problems.map((found) => ({ file: importer, line, ...found })));
    }
  }
}
