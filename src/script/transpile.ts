import { type Node, parse, tokTypes } from "acorn";
import { simple as walk } from "acorn-walk";
import { transform } from "sucrase";
import { ModelError } from "../model/problem";

export interface Import {
  specifier: string;
  line: number;
}

/** A user's file as the body of a CommonJS module, line for line. */
export interface Transpiled {
  code: string;
  imports: Import[];
  hasDefaultExport: boolean;
}

/** Sucrase's two ways to write one: an assignment, and a re-export from another file. */
const DEFAULT_EXPORT = /\bexports\.\s*default\b|_createNamedExportFrom\(\w+, 'default'/;

const AS_WRITTEN = { disableESTransforms: true };

/** The wrapper shares the code's first line, so that line numbers stay the file's own. */
export function asFunction(code: string): string {
  return `(function(exports,require){${code}\n})`;
}

interface ParserError extends Error {
  loc?: { line: number; column: number };
}

function syntaxError(error: unknown, file: string): ModelError {
  const { message, loc } = error as ParserError;
  const what = message.replace(/^Error transforming .*?: /, "").replace(/ \(\d+:\d+\)$/, "");
  return new ModelError({ file, line: loc?.line, cause: `Syntax error: ${what}.`, cure: "Mend the code there." });
}

function findImports(program: Node): Import[] {
  const imports: Import[] = [];
  walk(program, {
    CallExpression({ callee, arguments: [first], loc }) {
      if (callee.type !== "Identifier" || callee.name !== "require" || first?.type !== "Literal") return;
      imports.push({ specifier: String(first.value), line: loc?.start.line ?? 1 });
    },
  });
  return imports;
}

/** Sucrase exports only the first name of `export const a = 1, b = 2`, and leaves the others undeclared. */
function withOneNamePerExport(text: string): string {
  if (!/\bexport\s+(const|let|var)\b/.test(text)) return text;
  let code = transform(text, { transforms: ["typescript"], ...AS_WRITTEN }).code;
  const commas: number[] = [];
  const { body } = parse(code, {
    ecmaVersion: "latest",
    sourceType: "module",
    onToken: ({ type, start }) => type === tokTypes.comma && commas.push(start),
  });
  for (const statement of body.reverse()) {
    if (statement.type !== "ExportNamedDeclaration" || statement.declaration?.type !== "VariableDeclaration") continue;
    const { kind, declarations } = statement.declaration;
    for (const { end } of declarations.slice(0, -1).reverse()) {
      const comma = commas.find((at) => at >= end) ?? end;
      code = `${code.slice(0, comma)}; export ${kind} ${code.slice(comma + 1)}`;
    }
  }
  return code;
}

/** Strips the types from a file without running it. Throws a `ModelError` with the line of a syntax error. */
export function transpile(source: string, file: string): Transpiled {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  let code: string;
  let program: Node;
  try {
    code = transform(withOneNamePerExport(text), { transforms: ["typescript", "imports"], ...AS_WRITTEN }).code;
    // Sucrase lets through what needs scopes to see, such as a duplicate `let` or an `await` at the top.
    program = parse(asFunction(code), { ecmaVersion: "latest", locations: true });
  } catch (error) {
    throw syntaxError(error, file);
  }
  refuseNamespaces(text, code, file);
  refuseAsync(program, file);
  return { code, imports: findImports(program), hasDefaultExport: DEFAULT_EXPORT.test(code) };
}

/** What follows an `await` would run at a moment set by the host, outside any transition. */
function refuseAsync(program: Node, file: string): void {
  walk(program, {
    Function({ async, loc }) {
      if (!async) return;
      const cure = "To let simulated time pass, yield in a function*.";
      throw new ModelError({ file, line: loc?.start.line, cause: "Model code cannot have an async function.", cure });
    },
  });
}

/** Sucrase would drop one without a word. */
function refuseNamespaces(text: string, code: string, file: string): void {
  const kept = code.split("\n");
  const index = text
    .split("\n")
    .findIndex((line, at) => /^\s*(export\s+)?namespace\s+[\w.]+\s*\{/.test(line) && !kept[at].includes("namespace"));
  if (index < 0) return;
  throw new ModelError({
    file,
    line: index + 1,
    cause: "Model code cannot have a namespace.",
    cure: "Put its contents in a file of their own, and import that.",
  });
}
