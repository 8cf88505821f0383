import { didYouMean } from "../text/wording";
import type { Names } from "./analysis";
import { BUILTINS } from "./builtins";
import { MatlabError } from "./error";
import type { MatlabHost } from "./host";
import { LANGUAGE_BUILTINS, SCOPE_READERS } from "./language-builtins";
import { kindOf } from "./lexer";
import { CallStack, type Origin, type Resolved, type UserFunction } from "./runtime/calls";
import type { MException } from "./runtime/exception";
import { describedFirst, fail } from "./runtime/faults";
import { type Box, Scope } from "./runtime/scope";
import { textOf } from "./runtime/strings";
import { type Environment, nameOfFile, Unit } from "./unit";
import { FunctionHandle, type Returned, type Value } from "./values";

const MOST_REMEMBERED_TEXTS = 1000;
const REACHES_CALLER = /\b(?:evalin|assignin)\s*\(\s*['"]caller/;
const NO_ORIGIN: Origin = { file: undefined, functions: new Map() };

export const isBuiltin = (name: string): boolean => LANGUAGE_BUILTINS.has(name) || BUILTINS.has(name);

function remembered<Key, Kept>(memory: Map<Key, Kept>, key: Key, create: () => Kept): Kept {
  if (!memory.has(key)) memory.set(key, create());
  return memory.get(key) as Kept;
}

/** The state of one session, and how it finds the function that a name means. */
export class Interpreter implements Environment {
  readonly stack: CallStack;
  readonly missedNames = new Set<string>();
  lastError: MException | undefined;
  private readonly units = new Map<string, Unit>();
  private readonly primitives = new Map<string, Resolved | undefined>();
  private readonly states = new Map<object, unknown>();
  private readonly resolved = new WeakMap<Origin, Map<string, Resolved | undefined>>();
  private readonly evaluated = new WeakMap<Origin, Map<string, Unit>>();

  constructor(
    readonly host: MatlabHost,
    readonly baseScope = new Scope(),
    readonly globals = new Map<string, Box>(),
  ) {
    this.stack = new CallStack(baseScope);
  }

  call(callee: Value, args: readonly Value[], wanted: number): Returned {
    if (callee instanceof FunctionHandle) return callee.call(args, wanted);
    const name =
      textOf(callee) ??
      fail(
        "feval:argMustBeStringOrHandle",
        `${describedFirst(callee)} cannot be called.`,
        "Give a handle or a function's name.",
      );
    return this.resolve(name, this.origin, []).call(args, wanted);
  }

  kept<State>(key: object, create: () => State): State {
    return remembered(this.states, key, create) as State;
  }

  /** Statements, or an expression if a result is wanted. */
  evaluate(text: string, scope: Scope, wanted: number): Returned {
    const { origin } = this;
    const units = this.evaluated.get(origin) ?? new Map<string, Unit>();
    this.evaluated.set(origin, units);
    if (units.size > MOST_REMEMBERED_TEXTS) units.clear();
    const compile = () => (wanted > 0 ? Unit.ofExpression(this, text, origin) : Unit.ofStatements(this, text, origin));
    return remembered(units, `${wanted > 0} ${text}`, compile).runIn(scope, wanted);
  }

  resolve(name: string, origin: Origin, variables: readonly string[]): Resolved {
    const found = this.lookUp(name, origin);
    if (found) return found;
    const identifier = "MATLAB:UndefinedFunction";
    const known = [...variables, ...(this.stack.scope?.names() ?? [])].filter(
      (other) => other !== name && other !== "ans",
    );
    const cure =
      variables.includes(name) && !this.stack.scope
        ? "It is a variable here, but has no value yet. Assign it first, or pass it if it is an input."
        : didYouMean(name, [...known, ...origin.functions.keys(), ...LANGUAGE_BUILTINS.keys(), ...BUILTINS.keys()]);
    throw new MatlabError({
      cause: `"${name}" is neither a variable nor a function.`,
      cure,
      identifier,
      undefinedName: name,
    });
  }

  lookUp(name: string, origin: Origin): Resolved | undefined {
    const known = this.resolved.get(origin) ?? new Map<string, Resolved | undefined>();
    this.resolved.set(origin, known);
    return remembered(known, name, () => this.primitive(name) ?? this.written(name, origin) ?? this.builtin(name));
  }

  originOf(file: string | undefined): Origin {
    return file === undefined ? NO_ORIGIN : (this.units.get(file) ?? { ...NO_ORIGIN, file });
  }

  kindOfFunction(name: string): "primitive" | "file" | "builtin" | undefined {
    if (this.primitive(name)) return "primitive";
    if (this.origin.functions.has(name) || this.find(name, this.origin)) return "file";
    return isBuiltin(name) ? "builtin" : undefined;
  }

  userFunction(name: string, origin = this.origin): UserFunction | undefined {
    return origin.functions.get(name) ?? this.unitOf(name, origin)?.main;
  }

  clearFunctions(isChosen: (name: string) => boolean): void {
    for (const [file, { main, functions }] of this.units)
      if (isChosen(nameOfFile(file))) for (const each of [main, ...functions.values()]) each?.clear();
  }

  isOpen({ read, handles, commands, variables, texts }: Names, origin: Origin, text: string): boolean {
    const called = [...read.keys(), ...handles.keys()].filter((name) => !variables.has(name));
    if (called.some((name) => SCOPE_READERS.has(name)) || REACHES_CALLER.test(text)) return true;
    return [...called, ...(read.has("feval") ? texts : [])].some((name) => {
      const source = this.find(name, origin)?.text;
      if (source === undefined) return false;
      return REACHES_CALLER.test(source) || ((commands.has(name) || !read.has(name)) && kindOf(source) === "script");
    });
  }

  private get origin(): Origin {
    return this.stack.origin ?? NO_ORIGIN;
  }

  private primitive(name: string): Resolved | undefined {
    return remembered(this.primitives, name, () => {
      const run = this.host.primitive?.(name);
      return run && { call: (args, wanted) => run(args, wanted, this), isBuiltin: false };
    });
  }

  private builtin(name: string): Resolved | undefined {
    const run = LANGUAGE_BUILTINS.get(name) ?? BUILTINS.get(name);
    return run && { call: (args, wanted) => run(args, wanted, this), isBuiltin: true };
  }

  /** A file of help text hides nothing. */
  private find(name: string, { file }: Origin): { file: string; text: string } | undefined {
    const source = name === "init_truetime" ? undefined : this.host.find(name, file);
    const isHelp = source && kindOf(source.text) === "comments" && (isBuiltin(name) || /^tt[A-Z]/.test(name));
    return isHelp ? undefined : source;
  }

  private unitOf(name: string, origin: Origin): Unit | undefined {
    const source = this.find(name, origin);
    return source && remembered(this.units, source.file, () => Unit.ofFile(this, source.text, source.file));
  }

  private written(name: string, origin: Origin): Resolved | undefined {
    const compiled = this.userFunction(name, origin);
    if (compiled) return { call: compiled.call, callOwning: compiled.callOwning, isBuiltin: false };
    const script = this.unitOf(name, origin);
    return (
      script && {
        isBuiltin: false,
        call: (args, wanted) => {
          if (args.length > 0 || wanted > 0)
            fail(
              "scriptNotAFunction",
              `${script.file} is a script, so it has no inputs and no results.`,
              'Begin the file with a "function" line.',
            );
          return script.runIn(this.stack.scope ?? new Scope());
        },
      }
    );
  }
}
