import type { Returned, Value } from "./values";

/** A function that is written in TypeScript. `wanted` is `nargout`. */
export type Builtin = (args: readonly Value[], wanted: number, session: Session) => Returned;

/** What the program around gives to MATLAB code. Random numbers come from `Math.random`. */
export interface MatlabHost {
  /** The file of the function or script with this name, as code in the file `from` means it. */
  find(name: string, from: string | undefined): { file: string; text: string } | undefined;
  /** A function of the host's own, which no file can hide. It is asked once for each name. */
  primitive?(name: string): Builtin | undefined;
  /** Evaluates the JavaScript that was made from a file, line for line, so that stacks name that file. */
  evaluate(code: string, file: string): unknown;
  /** Any piece of text: lines end with "\n". */
  print(text: string): void;
  warn(text: string): void;
}

/** What a built-in function can ask of the run that calls it. */
export interface Session {
  readonly host: MatlabHost;
  /** Calls a handle, or a function by its name. */
  call(callee: Value, args: readonly Value[], wanted: number): Returned;
  /** What a built-in keeps from call to call, in this session alone. */
  kept<State>(key: object, create: () => State): State;
}

/** A set of variables: the base workspace, or a mask's. Its methods throw a `MatlabError`. */
export interface Workspace {
  /** Also those of the workspaces around it. */
  get(name: string): Value | undefined;
  set(name: string, value: Value): void;
  /** Has a variable ignore assignments and `clear`, until the function that this returns is called. */
  hold(name: string): () => void;
  /** All that `get` knows. */
  names(): string[];
  /** One expression, perhaps with a final semicolon or comment. */
  evaluate(expression: string): Value;
  /** Runs statements as a script. */
  run(text: string, file: string): void;
  /** A new workspace that sees this one's variables, and assigns its own. */
  inner(): Workspace;
}

/** What a text tells without being run. */
export interface Survey {
  kind: "script" | "function" | "classdef";
  /** Of a function file's first function. */
  inputs: string[];
  outputs: string[];
  /** The variables that a script assigns. */
  assigns: Set<string>;
  /** The names that it uses and that are none of its own variables or functions, each with its first line. */
  uses: Map<string, number>;
  /** Its quoted texts, some of which name code functions. */
  texts: Set<string>;
}
