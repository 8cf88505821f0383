// The syntax tree. Operators go by the names of their functions, such as "plus".

import { MatlabError } from "./error";

export type Suffix =
  | { kind: "parentheses" | "braces"; args: Expression[] }
  | { kind: "field"; name: string }
  | { kind: "dynamicField"; name: Expression };

/** A variable or a function, and what follows it. */
export interface Reference {
  kind: "reference";
  name: string;
  line: number;
  suffixes: Suffix[];
}

export type Expression =
  | Reference
  | { kind: "number"; value: number; isImaginary: boolean }
  | { kind: "text" | "string"; value: string }
  | { kind: "colon" | "end" }
  | { kind: "group"; inner: Expression }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "range"; start: Expression; step?: Expression; stop: Expression }
  | { kind: "matrix" | "cell"; rows: Expression[][] }
  | { kind: "handle"; name: string; line: number }
  | { kind: "anonymous"; inputs: string[]; body: Expression; text: string };

/** The name of an input or a result that is ignored. */
export const IGNORED = "~";

export interface Branch {
  line: number;
  /** None for `else` and `otherwise`. */
  test?: Expression;
  body: Statement[];
}

export type Statement = { line: number } & (
  | { kind: "expression"; value: Expression; prints: boolean }
  | { kind: "assignment"; targets: Reference[]; isBracketed: boolean; value: Expression; prints: boolean }
  | { kind: "if"; branches: Branch[] }
  | { kind: "switch"; subject: Expression; branches: Branch[] }
  | { kind: "for"; name: string; values: Expression; body: Statement[] }
  | { kind: "while"; test: Expression; body: Statement[] }
  | { kind: "try"; body: Statement[]; name?: string; handler: Branch }
  | { kind: "global" | "persistent"; names: string[] }
  | { kind: "function"; definition: Definition }
  | { kind: "break" | "continue" | "return" }
);

export interface Definition {
  name: string;
  inputs: string[];
  outputs: string[];
  body: Statement[];
  line: number;
  lastLine: number;
}

export interface Program {
  kind: "script" | "function" | "classdef";
  /** A script's statements. */
  body: Statement[];
  functions: Definition[];
}

/** Text without a file, such as a parameter's, has no place of its own. */
const placeOf = (file: string | undefined, line: number) => (file === undefined ? undefined : { file, line });

export function syntaxError(file: string | undefined, line: number, cause: string, cure?: string): MatlabError {
  return new MatlabError({ cause, cure, identifier: "MATLAB:m_syntax", place: placeOf(file, line) });
}

/** For sound MATLAB that Tickloom cannot compile. */
export function unsupportedSyntax(file: string | undefined, line: number, cause: string, cure: string): MatlabError {
  return new MatlabError({ cause, cure, place: placeOf(file, line), isUnsupported: true });
}
