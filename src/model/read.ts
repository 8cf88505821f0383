import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { describeValue } from "../text/wording";
import { FORMAT, type ModelDocument } from "./document";
import { withForeignFieldsAside } from "./foreign-fields";
import { LIMITS } from "./limits";
import { ModelError, problem, type Problem } from "./problem";
import { fitsSchema, modelSchema } from "./schema";

const MOST_SHAPE_PROBLEMS = 20;
/** A subsystem adds two levels, a block and its list. */
export const DEEPEST_JSON = 2 * LIMITS.nesting + LIMITS.valueDepth;

const SYNTAX_CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "a comma is missing",
  ColonExpected: "a colon is missing",
  ValueExpected: "a value is missing, or a comma is one too many",
  PropertyNameExpected: "a name in double quotes is missing, or a comma is one too many",
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  EndOfFileExpected: "there is more after the end of the model",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfString: "a text has no closing quote",
  InvalidEscapeCharacter: 'a backslash in a text must be written "\\\\"',
  InvalidCharacter: "a text holds a tab or another control character",
};

/** The text of a file, however it was saved: UTF-8 or UTF-16, with or without a byte order mark, or else `fallback`. */
export function decodeText(bytes: Uint8Array, fallback = "windows-1252"): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const isMarkedUtf8 = first === 0xef && second === 0xbb && bytes[2] === 0xbf;
    return new TextDecoder(isMarkedUtf8 ? "utf-8" : fallback).decode(bytes);
  }
}

function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** `JSON.parse` words its errors differently on each host, and often without a place. */
function syntaxProblem(text: string, file: string): Problem {
  if (text.trim() === "") return problem({ file, cause: "The file is empty.", cure: "Choose a model file." });
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const { error, offset, length } = errors[0] ?? { offset: 0, length: 0 };
  const isCutOff = offset + length >= text.trimEnd().length && !text.trimEnd().endsWith("}");
  const found = JSON.stringify(text.slice(offset, offset + Math.min(length, 20)));
  const cause = isCutOff
    ? "it ends too early"
    : (SYNTAX_CAUSES[printParseErrorCode(error)] ?? `${found} is unexpected`);
  return problem({
    file,
    ...positionAt(text, offset),
    cause: `The file is not valid JSON: ${cause}.`,
    cure: isCutOff ? "It may have been cut off: get a whole copy." : "Mend it there.",
  });
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\[]{}', (mark) =>
  mark.charCodeAt(0),
);

function checkDepth(text: string, file: string): void {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) {
      while (++index < text.length && text.charCodeAt(index) !== QUOTE)
        if (text.charCodeAt(index) === BACKSLASH) index++;
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) depth--;
    else if ((code === OPEN_OBJECT || code === OPEN_LIST) && ++depth > DEEPEST_JSON) {
      throw new ModelError({
        file,
        ...positionAt(text, index),
        cause: "The file is nested too deeply.",
        cure: `Keep to ${LIMITS.nesting} subsystems inside one another.`,
      });
    }
  }
}

function checkFormat(data: unknown, file: string): void {
  const format = typeof data === "object" && data !== null && "format" in data ? data.format : undefined;
  if (format === FORMAT) return;
  const isNewer = typeof format === "string" && /^tickloom\/[1-9]\d*$/.test(format);
  throw new ModelError({
    file,
    cause: isNewer
      ? `The file has the format "${format}", which is newer than this Tickloom's "${FORMAT}".`
      : `This is not a Tickloom model: its "format" is ${describeValue(format)}.`,
    cure: isNewer ? "Upgrade Tickloom to open it." : `A model is an object that starts with "format": "${FORMAT}".`,
  });
}

function shapeProblems(data: object, text: string, file: string): Problem[] {
  if (fitsSchema(data)) return [];
  const issues = modelSchema.safeParse(data).error?.issues.slice(0, MOST_SHAPE_PROBLEMS) ?? [];
  const tree = parseTree(text);
  return issues.map((issue) => {
    const keys = issue.path as (string | number)[];
    const path: string[] = [];
    let value: unknown = data;
    let field = "";
    for (const [index, key] of keys.entries()) {
      value = (value as Record<string | number, unknown> | undefined)?.[key];
      const id = keys[index - 1] === "blocks" ? (value as { id?: unknown } | null)?.id : undefined;
      if (typeof id === "string" && id !== "") path.push(id);
      field = path.at(-1) === id && id ? "" : field + (typeof key === "number" ? `[${key}]` : `${field && "."}${key}`);
    }
    const node = tree && (findNodeAtLocation(tree, keys) ?? findNodeAtLocation(tree, keys.slice(0, -1)));
    return problem({
      path,
      file,
      ...(node && positionAt(text, node.offset)),
      cause: `"${field}" is ${value === undefined ? "missing" : describeValue(value)}.`,
      cure: `It must be ${issue.message}.`,
    });
  });
}

/** Reads a model file's text, or throws a `ModelError` that names `file` and the line. */
export function parseModel(source: string, file: string): ModelDocument {
  const text = source.replace(/^\uFEFF/, "");
  checkDepth(text, file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new ModelError([syntaxProblem(text, file)]);
  }
  checkFormat(data, file);
  const model = withForeignFieldsAside(data as object);
  const problems = shapeProblems(model, text, file);
  if (problems.length > 0) throw new ModelError(problems);
  // The parsed data itself, not the schema's copy, so that unknown fields and the order of keys survive.
  return model as ModelDocument;
}
