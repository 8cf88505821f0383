import type { MatlabHost, Session, Workspace } from "./host";
import { Interpreter } from "./interpreter";
import { first } from "./runtime/results";
import { Scope } from "./runtime/scope";
import { Unit } from "./unit";
import { FunctionHandle, type Returned, type Value } from "./values";

export { namesIn, survey } from "./analysis";
export { kindOf } from "./lexer";
export { isBuiltin } from "./interpreter";

function workspaceOf(scope: Scope, interpreter: Interpreter): Workspace {
  return {
    get: (name) => scope.get(name),
    set: (name, value) => scope.set(name, value),
    hold: (name) => scope.hold(name),
    names: () => scope.names(),
    evaluate: (expression) => first(interpreter.evaluate(expression, scope, 1)),
    run(text, file) {
      const unit = Unit.ofFile(interpreter, text, file);
      if (unit.main) unit.main.call([], 0);
      else unit.runIn(scope);
    },
    inner: () => workspaceOf(new Scope(scope), interpreter),
  };
}

/** One MATLAB session, with its own workspace, globals and persistents. */
export class Matlab implements Session {
  readonly base: Workspace;
  private readonly interpreter: Interpreter;

  /** With a `sibling`, it shares that one's base workspace and globals, and only the persistents are its own. */
  constructor(
    readonly host: MatlabHost,
    sibling?: Matlab,
  ) {
    this.interpreter = new Interpreter(host, sibling?.interpreter.baseScope, sibling?.interpreter.globals);
    this.base = workspaceOf(this.interpreter.baseScope, this.interpreter);
  }

  call(callee: Value, args: readonly Value[], wanted: number): Returned {
    return this.interpreter.call(callee, args, wanted);
  }

  kept<State>(key: object, create: () => State): State {
    return this.interpreter.kept(key, create);
  }

  /** The function that a name means in the file `from`. Its file is compiled now, which may throw. */
  handle(name: string, from?: string): FunctionHandle | undefined {
    const found = this.interpreter.lookUp(name, this.interpreter.originOf(from));
    return found && new FunctionHandle(name, found.call);
  }

  /** The same for a function in a file, called so that it may change in place what it returned before. */
  owningHandle(name: string, from?: string): FunctionHandle | undefined {
    const found = this.interpreter.userFunction(name, this.interpreter.originOf(from));
    return found && new FunctionHandle(name, found.callOwning);
  }

  /** How many inputs a function declares, counting varargin as one. A script has none. */
  inputCount(name: string, from?: string): number | undefined {
    const origin = this.interpreter.originOf(from);
    const count = this.interpreter.userFunction(name, origin)?.inputCount;
    if (count !== undefined) return Math.abs(count);
    return this.host.find(name, from) ? 0 : undefined;
  }
}
