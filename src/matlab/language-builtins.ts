// The built-in functions that need their caller's variables, or the program.

import { text as textIn, wrong } from "./builtins/arguments";
import { checked, type Definition, MANY } from "./builtins/topic";
import { MatlabError } from "./error";
import type { Builtin, Session } from "./host";
import { KEYWORDS } from "./lexer";
import type { Interpreter } from "./interpreter";
import { MException } from "./runtime/exception";
import { fail, unsupported } from "./runtime/faults";
import { isTrue } from "./runtime/operators";
import { first } from "./runtime/results";
import { Scope } from "./runtime/scope";
import { textOf } from "./runtime/strings";
import { caught, nameOfFile } from "./unit";
import { Cell, FunctionHandle, type Returned, sizeOf, Struct, type Value } from "./values";

/** A function that names one of these keeps its variables by name. */
export const SCOPE_READERS: ReadonlySet<string> = new Set(
  "exist clear clearvars eval evalin assignin run who narginchk nargoutchk".split(" "),
);

const IDENTIFIER = /^[A-Za-z][\w-]*(:[\w-]+)+$/;

type Run = (args: readonly Value[], wanted: number, interpreter: Interpreter) => Returned;

const scopeOf = ({ stack }: Interpreter) => stack.scope ?? new Scope();

function callOf(interpreter: Interpreter): NonNullable<Scope["call"]> {
  return scopeOf(interpreter).call ?? fail("nargin:notInFunction", "Only a function has inputs and results to count.");
}

function scopeNamed(name: Value, interpreter: Interpreter): Scope {
  if (textIn(name) === "base") return interpreter.baseScope;
  if (textIn(name) !== "caller") throw wrong(name, "'base' or 'caller'");
  const { call } = scopeOf(interpreter);
  if (!call) return interpreter.baseScope;
  return (
    call.caller ??
    unsupported("The caller's variables cannot be reached from here.", "Pass them as inputs and results.")
  );
}

function evaluate(
  [code, fallback]: readonly Value[],
  wanted: number,
  scope: Scope,
  interpreter: Interpreter,
): Returned {
  try {
    return interpreter.evaluate(textIn(code), scope, wanted);
  } catch (error) {
    if (fallback === undefined) throw error;
    caught(error, interpreter);
    return interpreter.evaluate(textIn(fallback), scope, wanted);
  }
}

/** Whether a name is among patterns such as `a*`. */
function matcher(patterns: readonly string[]): (name: string) => boolean {
  const fits = (name: string, [head, ...rest]: string[]) => {
    const tail = rest.pop();
    if (tail === undefined) return name === head;
    let at = head.length;
    for (const part of rest) if (at >= 0) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : -1;
    return name.startsWith(head) && name.endsWith(tail) && at >= 0 && at <= name.length - tail.length;
  };
  return (name) => patterns.some((pattern) => fits(name, pattern.split("*")));
}

function clearVariables(isChosen: (name: string) => boolean, areGlobal: boolean, interpreter: Interpreter): void {
  const scope = scopeOf(interpreter);
  if (!areGlobal)
    return scope
      .names()
      .filter(isChosen)
      .forEach((name) => scope.clear(name));
  for (const [name, box] of interpreter.globals) {
    if (!isChosen(name)) continue;
    box.value = undefined;
    interpreter.globals.delete(name);
    if (scope.variable(name).box === box) scope.clear(name);
  }
}

function wordsOf(args: readonly Value[]): string[] {
  const words = args.map(textIn);
  if (words.includes("-regexp")) unsupported("Clearing by -regexp is not supported.", "Use a pattern with *.");
  return words;
}

const clear: Run = (args, _, interpreter) => {
  const words = wordsOf(args);
  const kind = words.at(0)?.replace(/^-/, "");
  const all = () => true;
  if (kind === "all" || kind === "classes" || kind === "functions") interpreter.clearFunctions(all);
  if (kind === "all" || kind === "classes")
    [true, false].forEach((areGlobal) => clearVariables(all, areGlobal, interpreter));
  else if (kind === "global") clearVariables(words.length > 1 ? matcher(words.slice(1)) : all, true, interpreter);
  else if (kind === undefined || kind === "variables") clearVariables(all, false, interpreter);
  else if (kind !== "functions") {
    const variables = scopeOf(interpreter).names();
    interpreter.clearFunctions(matcher(words.filter((word) => !variables.includes(word)).map(nameOfFile)));
    clearVariables(matcher(words), false, interpreter);
  }
  return undefined;
};

const clearvars: Run = (args, _, interpreter) => {
  const words = wordsOf(args).filter((word) => word !== "-global");
  const split = words.includes("-except") ? words.indexOf("-except") : words.length;
  const [isNamed, isSpared] = [matcher(split > 0 ? words.slice(0, split) : ["*"]), matcher(words.slice(split + 1))];
  clearVariables((name) => isNamed(name) && !isSpared(name), words.length < args.length, interpreter);
  return undefined;
};

const exist: Run = ([value, kindValue], _, interpreter) => {
  const [name, kind] = [textIn(value), kindValue === undefined ? undefined : textIn(kindValue)];
  const asks = (wanted: string) => kind === undefined || kind === wanted;
  if (asks("var") && scopeOf(interpreter).get(name) !== undefined) return 1;
  if (!asks("file") && !asks("builtin")) return 0;
  const found = interpreter.kindOfFunction(name.replace(/\.m$/, ""));
  // TrueTime's primitives are MEX files.
  if (found === "primitive" || found === "file") return asks("file") ? (found === "file" ? 2 : 3) : 0;
  return found === "builtin" ? (asks("builtin") ? 5 : 2) : 0;
};

function formatted(args: readonly Value[], session: Session): string {
  return textIn(first(session.call("sprintf", args, 1)));
}

/** From the arguments of `error`. A message by itself is not a format. */
function exceptionOf(args: readonly Value[], session: Session): MException {
  const [head] = args;
  if (head instanceof MException) return head;
  if (head instanceof Struct)
    return new MException(textOf(head.get("identifier")) ?? "", textOf(head.get("message")) ?? "");
  if (args.length === 1) return new MException("", sizeOf(head).includes(0) ? "" : textIn(head));
  const isIdentified = IDENTIFIER.test(textIn(head));
  return new MException(isIdentified ? textIn(head) : "", formatted(args.slice(Number(isIdentified)), session));
}

function counter(count: "inputCount" | "outputCount"): Run {
  return ([named], _, interpreter) => {
    if (named === undefined) return callOf(interpreter)[count];
    const name = named instanceof FunctionHandle ? named.text : textIn(named);
    const inputs = /^@\(([^)]*)\)/.exec(name)?.[1].split(",").filter(Boolean);
    if (inputs) return count === "outputCount" ? -1 : inputs.at(-1) === "varargin" ? -inputs.length : inputs.length;
    return (
      interpreter.userFunction(name)?.[count] ??
      fail("narginout:notValidMfile", `"${name}" is not a function in a .m file.`)
    );
  };
}

function countChecker(count: "inputCount" | "outputCount", noun: string): Run {
  return ([least, most], _, interpreter) => {
    const given = callOf(interpreter)[count];
    if (given < Number(least)) fail("narginchk:notEnoughInputs", `Not enough ${noun} arguments.`);
    return given > Number(most) ? fail("narginchk:tooManyInputs", `Too many ${noun} arguments.`) : undefined;
  };
}

const raise: Run = ([exception], _, session) => exceptionOf([exception], session).raise();

const DEFINITIONS: Record<string, readonly [least: number, most: number, run: Run, results?: number]> = {
  nargin: [0, 1, counter("inputCount")],
  nargout: [0, 1, counter("outputCount")],
  narginchk: [2, 2, countChecker("inputCount", "input"), 0],
  nargoutchk: [2, 2, countChecker("outputCount", "output"), 0],
  exist: [1, 2, exist],
  clear: [0, MANY, clear, 0],
  clearvars: [0, MANY, clearvars, 0],
  who: [
    0,
    MANY,
    (args, wanted, interpreter) => {
      const names = scopeOf(interpreter)
        .names()
        .filter(matcher(args.length > 0 ? args.map(textIn) : ["*"]))
        .sort();
      if (wanted > 0) return new Cell(names.length, Math.min(names.length, 1), names);
      interpreter.host.print(`${names.join("  ")}\n`);
      return undefined;
    },
  ],
  eval: [1, 2, (args, wanted, interpreter) => evaluate(args, wanted, scopeOf(interpreter), interpreter), MANY],
  evalin: [
    2,
    3,
    ([where, ...args], wanted, interpreter) => evaluate(args, wanted, scopeNamed(where, interpreter), interpreter),
    MANY,
  ],
  assignin: [
    3,
    3,
    ([where, name, value], _, interpreter) => {
      if (!isVariableName(name)) throw wrong(name, "a variable's name");
      scopeNamed(where, interpreter).set(textIn(name), value);
      return undefined;
    },
    0,
  ],
  run: [1, 1, ([script], _, interpreter) => interpreter.call(nameOfFile(textIn(script)), [], 0), 0],
  feval: [1, MANY, ([callee, ...args], wanted, interpreter) => interpreter.call(callee, args, wanted), MANY],
  func2str: [
    1,
    1,
    ([handle]) => {
      if (handle instanceof FunctionHandle) return handle.text;
      throw wrong(handle, "a function handle");
    },
  ],
  str2func: [
    1,
    1,
    ([value], _, interpreter) => {
      const text = textIn(value).trim();
      return interpreter.evaluate(text.startsWith("@") ? text : `@${text}`, new Scope(), 1);
    },
  ],
  mfilename: [
    0,
    1,
    (args, _, { stack }) => {
      const file = stack.origin?.file ?? "";
      return args.length > 0 ? file.replace(/\.m$/, "") : nameOfFile(file);
    },
  ],
  isvarname: [1, 1, ([name]) => isVariableName(name)],
  error: [
    1,
    MANY,
    (args, _, session) => {
      const exception = exceptionOf(args, session);
      return exception.message === "" && exception.identifier === "" ? undefined : exception.raise();
    },
    MANY,
  ],
  assert: [
    1,
    MANY,
    ([condition, ...args], _, session) => {
      if (isTrue(condition)) return undefined;
      if (args.length > 0) exceptionOf(args, session).raise();
      throw new MatlabError({ cause: "Assertion failed.", identifier: "MATLAB:assertion:failed" });
    },
    0,
  ],
  MException: [
    2,
    MANY,
    ([identifier, ...args], _, session) => new MException(textIn(identifier), formatted(args, session)),
  ],
  throw: [1, 1, raise, 0],
  throwAsCaller: [1, 1, raise, 0],
  rethrow: [1, 1, ([exception], _, session) => exceptionOf([exception], session).raiseAgain(), 0],
  getReport: [1, MANY, ([exception], _, session) => exceptionOf([exception], session).message],
  lasterr: [0, 0, (_, __, { lastError }) => lastError?.message ?? ""],
  // TrueTime's own sets up MATLAB's path.
  init_truetime: [0, 0, () => undefined, 0],
};

function isVariableName(value: Value): boolean {
  const name = textOf(value) ?? "";
  return /^[A-Za-z]\w{0,62}$/.test(name) && !KEYWORDS.has(name);
}

/** They may only be given an `Interpreter` as their session. */
export const LANGUAGE_BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(DEFINITIONS).map(([name, definition]) => [name, checked(name, definition as unknown as Definition)]),
);
