import * as library from "../library";
import { setHost } from "../library/host";
import { isMatlabFile } from "../model/matlab-values";
import { ModelError } from "../model/problem";
import type { LibraryHost } from "../sim/ports/api";
import { describeValue } from "../text/wording";
import { instrument, PASS } from "./instrument";
import { LIBRARY_NAME, type Source } from "./sources";
import { asFunction } from "./transpile";

const URL_PREFIX = "model:///";
const USER_FRAME = /model:\/\/\/([^\s:()]+):(\d+):\d+/;

type Exports = Record<string, unknown>;
type ModuleBody = (exports: Exports, require: (specifier: string) => unknown) => void;

export interface LineFollower {
  register(place: { file: string; line: number }, lastLine: number): number;
  pass: unknown;
}

/** The innermost line of a user's code in an error's stack. */
export function locate(error: Error): { file: string; line: number } | undefined {
  const frame = USER_FRAME.exec(typeof error.stack === "string" ? error.stack.replace(error.message, "") : "");
  return frame ? { file: decodeURIComponent(frame[1]), line: Number(frame[2]) } : undefined;
}

function urlOf(file: string): string {
  // Brackets would end the frame, and quotes the comment.
  return URL_PREFIX + encodeURIComponent(file).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

/** Evaluates a JavaScript expression that stands for a file, line for line, so that stacks and the debugger name that file. */
export function evaluateAs(code: string, file: string, lines?: LineFollower): unknown {
  const evaluated = (text: string): unknown => (0, eval)(`${text}\n//# sourceURL=${urlOf(file)}`);
  if (!lines) return evaluated(code);
  const instrumented = instrument(
    code,
    (line, lastLine) => lines.register({ file, line }, lastLine),
    isMatlabFile(file),
  );
  return (evaluated(`(${PASS})=>${instrumented}`) as (pass: unknown) => unknown)(lines.pass);
}

/** The modules of one run. Each is evaluated once, when first needed, and shared by all blocks. */
export class Modules {
  /** The file whose top-level code is running. */
  evaluating: string | undefined;
  private readonly loaded = new Map<Source, Exports>();

  constructor(
    host: LibraryHost,
    private readonly lines?: LineFollower,
  ) {
    setHost(host);
  }

  defaultExport(source: Source): (...args: unknown[]) => unknown {
    const main = this.exportsOf(source).default;
    if (typeof main === "function") return main as (...args: unknown[]) => unknown;
    throw new ModelError({
      file: source.file,
      cause: `The default export is ${describeValue(main)}.`,
      cure: "It must be a function.",
    });
  }

  private exportsOf(source: Source): Exports {
    let exports = this.loaded.get(source);
    if (exports) return exports;
    this.loaded.set(source, (exports = {}));
    const body = evaluateAs(asFunction(source.code), source.file, this.lines) as ModuleBody;
    const importer = this.evaluating;
    this.evaluating = source.file;
    body(exports, (specifier) => this.require(specifier, source));
    this.evaluating = importer;
    return exports;
  }

  private require(specifier: string, importer: Source): unknown {
    if (specifier === LIBRARY_NAME) return library;
    const imported = importer.imports.get(specifier);
    if (imported) return this.exportsOf(imported);
    throw new Error(`"${specifier}" cannot be loaded while the model runs. Import it at the top of the file.`);
  }
}
