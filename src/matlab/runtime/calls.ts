import { counted } from "../../text/wording";
import { type Definition } from "../syntax";
import { Cell, EMPTY, FunctionHandle, type Returned, type Value } from "../values";
import { described, fail } from "./faults";
import { shareAll } from "./indexing";
import { share } from "./ownership";
import { first } from "./results";
import { Box, type Scope } from "./scope";

const DEEPEST_RECURSION = 500;
const NO_ARGUMENTS: readonly Value[] = [];

export type Call = (args: readonly Value[], wanted: number) => Returned;
export type Body<Context> = (args: readonly Value[], wanted: number, context: Context) => Returned;

/** The code that a call runs in, for the names that it may look up. */
export interface Origin {
  readonly file: string | undefined;
  readonly functions: ReadonlyMap<string, UserFunction>;
}

/** What is running now. */
export class CallStack {
  origin: Origin | undefined = undefined;
  /** None in a function whose variables are JavaScript's own. */
  scope: Scope | undefined;
  callerScope: Scope | undefined = undefined;
  private depth = 0;

  constructor(base: Scope) {
    this.scope = base;
  }

  run<Context>(
    origin: Origin,
    scope: Scope | undefined,
    body: Body<Context>,
    args: readonly Value[],
    wanted: number,
    context: Context,
  ): Returned {
    if (this.depth >= DEEPEST_RECURSION)
      fail(
        "recursionLimit",
        `Calls are nested more than ${DEEPEST_RECURSION} deep.`,
        "Look for a recursion that never ends.",
      );
    const { origin: outerOrigin, scope: outerScope, callerScope } = this;
    this.depth++;
    this.origin = origin;
    this.callerScope = outerScope;
    this.scope = scope;
    try {
      return body(args, wanted, context);
    } finally {
      this.depth--;
      this.origin = outerOrigin;
      this.scope = outerScope;
      this.callerScope = callerScope;
    }
  }
}

export function refuseInputs(name: string, most: number, given: number): never {
  return fail("TooManyInputs", `${name} takes ${counted(most, "input")}, but is given ${given}.`);
}

/** A function of a .m file. */
export class UserFunction {
  /** Negative if the last is varargin, as `nargin` gives it. */
  readonly inputCount: number;
  readonly outputCount: number;
  private readonly outputs: readonly string[];
  private readonly persistents = new Map<string, Box>();
  private runningCount = 0;

  constructor(
    readonly name: string,
    { inputs, outputs }: Definition,
    private readonly body: Body<UserFunction>,
    private readonly origin: Origin,
    private readonly stack: CallStack,
  ) {
    this.inputCount = inputs.at(-1) === "varargin" ? -inputs.length : inputs.length;
    this.outputCount = outputs.at(-1) === "varargout" ? -outputs.length : outputs.length;
    this.outputs = outputs;
  }

  readonly call: Call = (args, wanted) => shareAll(this.callOwning(args, wanted));

  /** For a caller that gives its arguments away, and becomes the only holder of the results. See ownership.ts. */
  readonly callOwning: Call = (args, wanted) => {
    if (this.inputCount < 0) args.forEach(share);
    if (args.length > this.inputCount && this.inputCount >= 0) refuseInputs(this.name, this.inputCount, args.length);
    if (wanted > this.outputCount && this.outputCount >= 0)
      fail("TooManyOutputs", `${this.name} gives ${counted(this.outputCount, "result")}, but is asked for ${wanted}.`);
    this.runningCount++;
    try {
      return this.stack.run<UserFunction>(this.origin, undefined, this.body, args, wanted, this);
    } finally {
      this.runningCount--;
    }
  };

  persistent(name: string): Box {
    let box = this.persistents.get(name);
    if (!box) this.persistents.set(name, (box = new Box(EMPTY)));
    return box;
  }

  /** As in MATLAB, a function that is running is not cleared. */
  clear(): void {
    if (this.runningCount === 0) this.persistents.clear();
  }

  /** What a call returns, from the values that its outputs have. */
  results(wanted: number, values: (Value | undefined)[]): Returned {
    if (this.outputCount < 0) {
      const rest = share(values.pop()) ?? new Cell(0, 0, []);
      if (!(rest instanceof Cell)) fail("varargoutNotCell", `varargout must be a cell, but is ${described(rest)}.`);
      for (const item of rest.items) values.push(item);
    }
    for (let at = 0; at < wanted; at++) if (values[at] === undefined) this.refuseUnassigned(at);
    if (wanted <= 1) return values[0];
    return (values.length === wanted ? values : values.slice(0, wanted)) as Value[];
  }

  private refuseUnassigned(at: number): never {
    const fixedCount = this.outputCount < 0 ? this.outputs.length - 1 : this.outputs.length;
    const output = at < fixedCount ? this.outputs[at] : `varargout{${at - fixedCount + 1}}`;
    return fail(
      "unassignedOutputs",
      `${this.name} returns without having assigned its result "${output}".`,
      "Assign it on every path.",
    );
  }
}

export interface Resolved {
  call: Call;
  /** Only a function of a .m file has one. */
  callOwning?: Call;
  isBuiltin: boolean;
}

/** A function's name where the code has it. It is looked up when it is first called. */
export class Callee {
  readonly handle: FunctionHandle;
  /** For arguments that have not been shared, since the built-in function of this name keeps none. */
  readonly glancing: FunctionHandle;
  private resolved: Resolved | undefined = undefined;

  constructor(
    name: string,
    private readonly resolve: () => Resolved,
  ) {
    this.handle = new FunctionHandle(name, (args, wanted) => (this.resolved ??= resolve()).call(args, wanted));
    this.glancing = new FunctionHandle(name, (args, wanted) => {
      const { call, isBuiltin } = (this.resolved ??= resolve());
      return call(isBuiltin ? args : args.map(share), wanted);
    });
  }

  call(args: readonly Value[], wanted: number): Returned {
    return (this.resolved ??= this.resolve()).call(args, wanted);
  }

  /** For `x = f(x)`, where the variable gives its value away. */
  replacement(args: readonly Value[]): Value {
    const { call, callOwning } = (this.resolved ??= this.resolve());
    return first(callOwning ? callOwning(args, 1) : call(args.map(share), 1));
  }

  value(args = NO_ARGUMENTS): Value {
    const returned = (this.resolved ??= this.resolve()).call(args, 1);
    return typeof returned === "number" ? returned : first(returned);
  }
}
