import type { Names } from "./analysis";
import { displayText } from "./builtins/display";
import { warnOfSingular } from "./builtins/environment";
import { MatlabError } from "./error";
import { generateExpression, generateProgram, type ProgramLinker } from "./generator";
import type { Session } from "./host";
import { parse, parseExpression } from "./parser";
import {
  type Body,
  Callee,
  type CallStack,
  type Origin,
  refuseInputs,
  type Resolved,
  UserFunction,
} from "./runtime/calls";
import { MException } from "./runtime/exception";
import { unsupported } from "./runtime/faults";
import { share } from "./runtime/ownership";
import { isList, listOf } from "./runtime/results";
import { Box, HeldBox, Scope } from "./runtime/scope";
import { SUPPORT } from "./runtime/support";
import type { Definition } from "./syntax";
import { EMPTY, FunctionHandle, type Returned, type Value } from "./values";

/** What the units of one session share. */
export interface Environment extends Session {
  readonly stack: CallStack;
  readonly globals: Map<string, Box>;
  /** The unknown names that a `try` has caught. */
  readonly missedNames: Set<string>;
  lastError: MException | undefined;
  /** Throws if there is no such function. */
  resolve(name: string, origin: Origin, variables: readonly string[]): Resolved;
  /** Whether other code may reach the variables of a function in this unit. */
  isOpen(names: Names, origin: Origin, text: string): boolean;
}

type Generated = (
  support: typeof SUPPORT,
  constants: unknown[],
  unit: Unit,
  define: (bodies: Body<unknown>[]) => void,
) => void;

/** A compiled file or piece of text. Its generated code knows it as `u`. */
export class Unit implements Origin {
  readonly file: string | undefined;
  readonly functions: Map<string, UserFunction>;
  /** The function that a function file stands for. */
  main: UserFunction | undefined;
  private script: Body<unknown> = () => undefined;

  /** Text that is evaluated from within other code looks names up as that code does. */
  private constructor(
    private readonly environment: Environment,
    { file, functions }: Partial<Origin>,
  ) {
    this.file = file;
    this.functions = new Map(functions);
  }

  static ofFile(environment: Environment, text: string, file: string): Unit {
    return new Unit(environment, { file }).compile(text, file);
  }

  static ofStatements(environment: Environment, text: string, origin: Origin | undefined): Unit {
    return new Unit(environment, origin ?? {}).compile(text, undefined);
  }

  static ofExpression(environment: Environment, text: string, origin: Origin | undefined): Unit {
    const unit = new Unit(environment, origin ?? {});
    [unit.script] = unit.link(text, undefined, (linker) => generateExpression(parseExpression(text), linker));
    return unit;
  }

  /** Runs its script, or its expression. */
  runIn(scope: Scope, wanted = 0): Returned {
    return this.environment.stack.run(this, scope, this.script, [], wanted, undefined);
  }

  private compile(text: string, file: string | undefined): this {
    const program = parse(text, file);
    if (program.kind === "classdef")
      unsupported(
        `${file ?? "The text"} defines a class with classdef, which is not supported.`,
        "Use a struct and functions, and numbers for an enumeration.",
      );
    const [script, ...bodies] = this.link(text, file, (linker) => generateProgram(program, file, linker));
    this.script = script;
    program.functions.forEach((definition, at) => {
      const isMain = at === 0 && program.kind === "function";
      const name = isMain && file !== undefined ? nameOfFile(file) : definition.name;
      const compiled = new UserFunction(name, definition, bodies[at], this, this.environment.stack);
      if (isMain) this.main = compiled;
      else this.functions.set(name, compiled);
    });
    return this;
  }

  private link(text: string, file: string | undefined, generate: (linker: ProgramLinker) => string): Body<unknown>[] {
    const { environment } = this;
    const constants: unknown[] = [];
    const constant = (value: unknown) => `k[${constants.push(value) - 1}]`;
    const code = generate({
      constant,
      callee: (name, slots) => constant(new Callee(name, () => environment.resolve(name, this, [...slots.keys()]))),
      isOpen: (names) => environment.isOpen(names, this, text),
    });
    // Text without a file stays out of stacks, so that its errors are put at the line that evaluates it.
    const generated = (file === undefined ? (0, eval)(code) : environment.host.evaluate(code, file)) as Generated;
    let bodies: Body<unknown>[] = [];
    generated(SUPPORT, constants, this, (defined) => (bodies = defined));
    return bodies;
  }

  // The rest is called by generated code.

  /** A script has its caller's variables. A function gets new ones. */
  scope(args: readonly Value[], outputCount: number): Scope {
    const { stack } = this.environment;
    return (stack.scope ??= new Scope(undefined, { inputCount: args.length, outputCount, caller: stack.callerScope }));
  }

  /** A new global takes the value that the variable had. */
  global(name: string, local: Box): Box {
    const { globals } = this.environment;
    if (local instanceof HeldBox && local.isHeld) globals.set(name, local);
    let box = globals.get(name);
    if (!box) globals.set(name, (box = new Box(share(local.value) ?? EMPTY)));
    return box;
  }

  anonymous(text: string, mostInputs: number, captured: unknown, body: Body<unknown>): FunctionHandle {
    const { stack } = this.environment;
    return new FunctionHandle(text, (args, wanted) => {
      if (args.length > mostInputs) refuseInputs(text, mostInputs, args.length);
      return stack.run(this, undefined, body, args, wanted, captured);
    });
  }

  /** A nested function, for one call of the function around it. */
  nested(definition: Definition, body: Body<UserFunction>): Callee {
    const { call } = new UserFunction(definition.name, definition, body, this, this.environment.stack);
    return new Callee(definition.name, () => ({ call, isBuiltin: false }));
  }

  warnOfSingular(): void {
    warnOfSingular(this.environment);
  }

  show(name: string, value: Value): void {
    this.environment.host.print(displayText(value, name));
  }

  /** What `ans` becomes, if anything. */
  answer(returned: Returned, prints: boolean): Value | undefined {
    if (prints) for (const value of listOf(returned)) this.show("ans", value);
    return isList(returned) ? returned.at(-1) : returned;
  }

  caught(error: unknown): MException {
    return caught(error, this.environment);
  }
}

/** Only a fault of the code can be caught: not what stops the run, nor what Tickloom lacks. */
export function caught(error: unknown, environment: Environment): MException {
  if (!(error instanceof MatlabError) || error.details.isUnsupported) throw error;
  // MATLAB may well have the function, and then the code would have gone another way.
  const { undefinedName } = error.details;
  if (undefinedName !== undefined && !environment.missedNames.has(undefinedName)) {
    environment.missedNames.add(undefinedName);
    environment.host.warn(
      `"${undefinedName}" is neither a variable nor a function. The code catches that error and goes on.`,
    );
  }
  return (environment.lastError = MException.of(error));
}

export function nameOfFile(file: string): string {
  return file.slice(file.search(/[^/\\]*$/)).replace(/\.m$/, "");
}
