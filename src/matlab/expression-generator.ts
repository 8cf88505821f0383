// In generated code, `r` is runtime/support.ts, `k` the constants, `u` the frame, `a` the arguments and `n` nargout.
// Variables are v0, v1…, or w0, w1… in a nested function, and temporaries t0, t1…. A nested function is h0 and its
// `Callee` g0. Of the user's text, only the values of numbers get there.

import { Names } from "./analysis";
import { Field } from "./runtime/indexing";
import { MatlabString } from "./runtime/strings";
import { type Expression, IGNORED, type Reference, type Suffix } from "./syntax";
import { EMPTY, matrixOf } from "./values";

/** What generated code is joined to. */
export interface Linker {
  /** Puts a value in the table of constants, and returns the code that reads it. */
  constant(value: unknown): string;
  /** The code for the `Callee` of this name. The slots are what a slip may have meant. */
  callee(name: string, slots: Slots): string;
}

/** The code that reads or assigns each name that may be a variable. */
export type Slots = ReadonlyMap<string, string>;

/** An index that is being read, for an `end` inside it. */
interface Subscripted {
  array: () => string;
  position: number;
  count: number;
}

type Anonymous = Extract<Expression, { kind: "anonymous" }>;

/** They keep nothing of their arguments, which therefore need not be shared. */
const GLANCES = new Set(["numel", "length", "size", "isempty", "isfield", "isstruct", "iscell", "isnumeric"]);

/** They may meet a singular matrix, and are told whom to warn. */
const WARNING_OPERATORS = new Set(["mldivide", "mrdivide", "mpower"]);

const isField = (suffix?: Suffix) => suffix?.kind === "field" || suffix?.kind === "dynamicField";

export class ExpressionGenerator {
  private temporaryCount = 0;
  private inUse = 0;
  private readonly subscripted: Subscripted[] = [];

  constructor(
    protected readonly linker: Linker,
    protected readonly slots: Slots,
    /** Whether `a` and `n` are those of a function. */
    private readonly isFunction: boolean,
  ) {}

  /** Declared as parameters, since a statement would count as a step in the debugger. */
  protected temporaries(): string[] {
    return Array.from({ length: this.temporaryCount }, (_, at) => `t${at}`);
  }

  protected temporary(): string {
    this.temporaryCount = Math.max(this.temporaryCount, this.inUse + 1);
    return `t${this.inUse++}`;
  }

  protected withOwnTemporaries(generate: () => void): void {
    const { inUse } = this;
    generate();
    this.inUse = inUse;
  }

  protected constant(value: unknown): string {
    return this.linker.constant(value);
  }

  /** The initial values of a function's inputs. */
  protected input(inputs: readonly string[], at: number): string {
    return inputs[at] === "varargin" && at === inputs.length - 1 ? `r.rest(a,${at})` : `a[${at}]`;
  }

  /** Exactly one value. */
  protected value(node: Expression): string {
    switch (node.kind) {
      case "number":
        if (node.isImaginary)
          return this.constant(matrixOf(1, 1, Float64Array.of(0), "double", Float64Array.of(node.value)));
        return String(node.value);
      case "text":
        return this.constant(node.value);
      case "string":
        return this.constant(new MatlabString(node.value));
      case "colon":
        return '":"';
      case "end":
        return this.end();
      case "group":
        return this.value(node.inner);
      case "unary":
        return `r.${node.operator}(${this.value(node.operand)})`;
      case "binary":
        if (WARNING_OPERATORS.has(node.operator))
          return `r.${node.operator}(${this.value(node.left)},${this.value(node.right)},u)`;
        if (node.operator !== "andThen" && node.operator !== "orElse")
          return `r.${node.operator}(${this.value(node.left)},${this.value(node.right)})`;
        return `(r.isTrueScalar(${this.value(node.left)})${node.operator === "andThen" ? "&&" : "||"}r.isTrueScalar(${this.value(node.right)}))`;
      case "range":
        return `r.range(${this.bounds(node)})`;
      case "matrix":
      case "cell": {
        if (node.rows.length === 0) return node.kind === "matrix" ? this.constant(EMPTY) : "r.cellRow([])";
        const rows = node.rows.map((row) => `r.${node.kind === "matrix" ? "row" : "cellRow"}(${this.list(row)})`);
        return rows.length === 1 ? rows[0] : `r.column([${rows.join()}])`;
      }
      case "handle":
        return `${this.callee(node.name)}.handle`;
      case "anonymous":
        return this.anonymous(node);
      case "reference":
        return this.single(node, "r.only");
    }
  }

  /** One value, which `narrow` takes from a list. A variable's field and a function's result are most often read. */
  protected single(node: Reference, narrow: "r.only" | "r.first"): string {
    const { name, suffixes } = node;
    const slot = this.slots.get(name);
    const isCall = !slot && suffixes.length === 1 && suffixes[0].kind === "parentheses";
    if (suffixes.length === 0 || isCall) return this.reference(node, "1");
    if (!slot || suffixes.length > 1 || suffixes[0].kind !== "field") return `${narrow}(${this.reference(node, "1")})`;
    return `r.singleField(${slot}??${this.bareCall(name, "1")},${this.field(suffixes[0])},${narrow})`;
  }

  /** `f(…, name, …)` with the variable's value handed over unshared, if that is the only use of it in the call. */
  protected givingAway(name: string, node: Expression): string | undefined {
    if (node.kind !== "reference" || this.slots.has(node.name) || node.suffixes.length !== 1) return undefined;
    const [call] = node.suffixes;
    if (call.kind !== "parentheses") return undefined;
    const users = call.args.filter((arg) => new Names(undefined).addExpression(arg).read.has(name));
    const [given] = users;
    if (users.length !== 1 || given.kind !== "reference" || given.suffixes.length > 0) return undefined;
    return `${this.callee(node.name)}.replacement(${this.list(call.args, (arg) => arg !== given)})`;
  }

  /** No value, one or a list. `wanted` is the code for nargout. */
  protected values(node: Expression, wanted: string): string {
    return node.kind === "reference" ? this.reference(node, wanted) : this.value(node);
  }

  protected bounds({ start, step, stop }: Extract<Expression, { kind: "range" }>): string {
    return `${this.value(start)},${step ? this.value(step) : 1},${this.value(stop)}`;
  }

  /** In a condition, | and & skip their second operand after a scalar that decides. */
  protected condition(node: Expression): string {
    if (node.kind === "group") return this.condition(node.inner);
    if (node.kind !== "binary" || (node.operator !== "or" && node.operator !== "and"))
      return `r.isTrue(${this.value(node)})`;
    return `r.isTrue(${this.shortCircuited(node)})`;
  }

  private shortCircuited(node: Expression): string {
    if (node.kind === "group") return this.shortCircuited(node.inner);
    if (node.kind !== "binary" || (node.operator !== "or" && node.operator !== "and")) return this.value(node);
    const [left, decisive] = [this.temporary(), node.operator === "or"];
    return `(r.decides(${left}=${this.shortCircuited(node.left)},${decisive})?${decisive}:r.${node.operator}(${left},${this.shortCircuited(node.right)}))`;
  }

  private callee(name: string): string {
    return this.linker.callee(name, this.slots);
  }

  /** Whether it gives exactly one value where one is wanted, and never a list. */
  private isSingle(node: Expression): boolean {
    if (node.kind !== "reference" || node.suffixes.length === 0) return true;
    return node.suffixes.length === 1 && node.suffixes[0].kind === "parentheses";
  }

  private list(nodes: readonly Expression[], isShared: (node: Expression) => boolean = () => true): string {
    const parts = nodes.map((node) =>
      node.kind === "reference" ? this.reference(node, "1", isShared(node)) : this.value(node),
    );
    return nodes.every((node) => this.isSingle(node)) ? `[${parts.join()}]` : `r.flat([${parts.join()}])`;
  }

  /** It belongs to the innermost name that turns out to be an array, and not a function. */
  private end(): string {
    const tries = this.subscripted.map(({ array, position, count }) => `r.end(${array()},${position},${count})??`);
    return `(${tries.reverse().join("")}r.strayEnd())`;
  }

  /** The list of subscripts. `array` gives the code for what they index, and is called only if they have an `end`. */
  protected subscripts(args: readonly Expression[], array: () => string, isShared = true): string {
    const parts = args.map((arg, position) => {
      this.subscripted.push({ array, position, count: args.length });
      const part = arg.kind === "reference" ? this.reference(arg, "1", isShared) : this.value(arg);
      this.subscripted.pop();
      return part;
    });
    return args.every((arg) => this.isSingle(arg)) ? `[${parts.join()}]` : `r.flat([${parts.join()}])`;
  }

  protected field(suffix: Suffix): string {
    if (suffix.kind === "dynamicField") return `r.fieldNamed(${this.value(suffix.name)})`;
    return this.constant(new Field(suffix.kind === "field" ? suffix.name : ""));
  }

  /** A bare name that is no variable. */
  private bareCall(name: string, wanted: string): string {
    if (this.isFunction && name === "nargin") return "a.length";
    if (this.isFunction && name === "nargout") return "n";
    return wanted === "1" ? `${this.callee(name)}.value()` : `${this.callee(name)}.call([],${wanted})`;
  }

  private reference({ name, suffixes }: Reference, wanted: string, isShared = true): string {
    const slot = this.slots.get(name);
    if (suffixes.length === 0) {
      const call = this.bareCall(name, wanted);
      return slot ? `(${isShared ? `r.share(${slot})` : slot}??${call})` : call;
    }
    const head = suffixes[0];
    const wantedOf = (at: number) => (at === suffixes.length - 1 ? wanted : "1");
    let code: string;
    let at = 0;
    if (head.kind !== "parentheses") code = slot ? `(${slot}??${this.bareCall(name, "1")})` : this.bareCall(name, "1");
    else if (slot) code = `(${slot}??${this.callee(name)}.${GLANCES.has(name) ? "glancing" : "handle"})`;
    else {
      const isGlance = GLANCES.has(name);
      const [callee, args, count] = [this.callee(name), this.list(head.args, () => !isGlance), wantedOf(at++)];
      if (count === "1" && !isGlance) code = `${callee}.value(${args})`;
      else code = `r.applied(${callee}.${isGlance ? "glancing" : "handle"},${args},${count})`;
      if (suffixes.length === 1) return code;
    }
    for (; at < suffixes.length; at++) {
      const suffix = suffixes[at];
      const base = at === 0 ? code : `r.only(${code})`;
      const readerAt = (place: number) => (suffixes.at(place + 1)?.kind === "parentheses" ? "r.member" : "r.fieldOf");
      if (suffix.kind === "field" || suffix.kind === "dynamicField") {
        code = `${readerAt(at)}(${base},${this.field(suffix)})`;
        continue;
      }
      let held: string | undefined;
      const args = this.subscripts(suffix.args, () => (held ??= this.temporary()), !(at === 0 && GLANCES.has(name)));
      const operands = `${held ? `${held}=` : ""}${base},${args}`;
      if (suffix.kind === "braces") code = `r.contents(${operands})`;
      else if (isField(suffixes.at(at + 1)))
        code = `r.ofElement(${readerAt(++at)},${operands},${this.field(suffixes[at])})`;
      else code = `r.applied(${operands},${wantedOf(at)})`;
    }
    return isShared ? `r.shareAll(${code})` : code;
  }

  /** It keeps the values that its variables have now. */
  private anonymous(node: Anonymous): string {
    const captured = [...new Names(undefined).addExpression(node).read.keys()].filter((name) => this.slots.has(name));
    const own = node.inputs.map((name, at) => [name, `v${captured.length + at}`] as const);
    const slots = new Map([
      ...captured.map((name, at) => [name, `c[${at}]`] as const),
      ...own.filter(([name]) => name !== IGNORED),
    ]);
    const inner = new ExpressionGenerator(this.linker, slots, true);
    const body = inner.values(node.body, "n");
    const parameters = [
      "a,n,c",
      ...own.map(([, slot], at) => `${slot}=${this.input(node.inputs, at)}`),
      ...inner.temporaries(),
    ];
    const values = captured.map((name) => `r.share(${this.slots.get(name)})`);
    const most = node.inputs.at(-1) === "varargin" ? Infinity : node.inputs.length;
    return `u.anonymous(${this.constant(node.text)},${most},[${values.join()}],(${parameters.join()})=>${body})`;
  }
}
