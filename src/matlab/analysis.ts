// Which names a piece of code assigns and which it uses.

import { rememberingFiles } from "../text/file-memory";
import type { Survey } from "./host";
import { parse, parseExpression } from "./parser";
import {
  type Branch,
  type Definition,
  type Expression,
  IGNORED,
  type Reference,
  type Statement,
  syntaxError,
} from "./syntax";

/** Chains such as a + b + c and elseif are flat in MATLAB, but nested in the tree and in JavaScript. */
const LONGEST_CHAIN = 300;
const MOST_NAMES = 10_000;

export class Names {
  /** Inputs, results, and all that is assigned or declared. */
  readonly variables = new Set<string>();
  /** Global or persistent. */
  readonly declared = new Set<string>();
  /** Variables and functions alike, each with its first line. */
  readonly read = new Map<string, number>();
  /** The functions that are named after an @. */
  readonly handles = new Map<string, number>();
  /** The names that are a statement by themselves, and so may be scripts. */
  readonly commands = new Set<string>();
  readonly texts = new Set<string>();
  /** Of the functions inside this one. */
  readonly nested = new Map<Definition, Names>();
  private line = 1;
  private bound: readonly string[] = [];

  constructor(private readonly file: string | undefined) {}

  static ofFunction({ inputs, outputs, body, line }: Definition, file: string | undefined): Names {
    const names = new Names(file);
    names.line = line;
    for (const name of [...inputs, ...outputs]) names.assign(name);
    names.addStatements(body);
    // What a nested function assigns is the outer one's variable, if that uses it too.
    for (const [inner, { variables }] of names.nested)
      for (const name of variables)
        if (names.read.has(name) && !inner.inputs.includes(name) && !inner.outputs.includes(name)) names.assign(name);
    return names;
  }

  addStatements(statements: readonly Statement[], depth = 0): this {
    for (const statement of statements) this.addStatement(statement, depth + 1);
    return this;
  }

  addExpression(node: Expression | undefined, depth = 0): this {
    this.checkDepth(depth);
    const add = (...parts: (Expression | undefined)[]) => parts.forEach((part) => this.addExpression(part, depth + 1));
    switch (node?.kind) {
      case "reference":
        if (!this.bound.includes(node.name) && !this.read.has(node.name)) this.read.set(node.name, node.line);
        this.addSuffixes(node, depth);
        break;
      case "text":
      case "string":
        this.texts.add(node.value);
        break;
      case "group":
        add(node.inner);
        break;
      case "unary":
        add(node.operand);
        break;
      case "binary":
        add(node.left, node.right);
        break;
      case "range":
        add(node.start, node.step, node.stop);
        break;
      case "matrix":
      case "cell":
        for (const element of node.rows.flat()) add(element);
        break;
      case "handle":
        if (!this.handles.has(node.name)) this.handles.set(node.name, node.line);
        break;
      case "anonymous": {
        const outer = this.bound;
        this.bound = [...outer, ...node.inputs];
        this.checkCount(this.bound.length);
        add(node.body);
        this.bound = outer;
        break;
      }
      default:
    }
    this.checkCount(this.read.size);
    return this;
  }

  private checkDepth(depth: number): void {
    if (depth > LONGEST_CHAIN)
      throw syntaxError(
        this.file,
        this.line,
        `More than ${LONGEST_CHAIN} operators, indices or branches are chained here.`,
        "Split it up.",
      );
  }

  private checkCount(count: number): void {
    if (count > MOST_NAMES)
      throw syntaxError(this.file, this.line, `The code has more than ${MOST_NAMES} names.`, "Split it up.");
  }

  private assign(name: string): void {
    if (name !== IGNORED) this.checkCount(this.variables.add(name).size);
  }

  private addSuffixes({ suffixes }: Reference, depth: number): void {
    const inner = depth + 1 + suffixes.length;
    this.checkDepth(inner);
    for (const suffix of suffixes) {
      if (suffix.kind === "dynamicField") this.addExpression(suffix.name, inner);
      else if (suffix.kind !== "field") for (const arg of suffix.args) this.addExpression(arg, inner);
    }
  }

  private addBranches(branches: readonly Branch[], depth: number): void {
    branches.forEach(({ test, body }, at) => this.addExpression(test, depth + at).addStatements(body, depth + at));
  }

  private addStatement(statement: Statement, depth: number): void {
    this.line = statement.line;
    switch (statement.kind) {
      case "expression": {
        const { value } = statement;
        const isBare =
          value.kind === "reference" &&
          value.suffixes.every((each) => each.kind === "parentheses" && each.args.length === 0);
        if (isBare) this.commands.add(value.name);
        this.addExpression(value, depth);
        break;
      }
      case "assignment":
        for (const target of statement.targets) {
          this.assign(target.name);
          this.addSuffixes(target, depth);
        }
        this.addExpression(statement.value, depth);
        break;
      case "if":
        this.addBranches(statement.branches, depth);
        break;
      case "switch":
        this.addExpression(statement.subject, depth).addBranches(statement.branches, depth);
        break;
      case "for":
        this.assign(statement.name);
        this.addExpression(statement.values, depth).addStatements(statement.body, depth);
        break;
      case "while":
        this.addExpression(statement.test, depth).addStatements(statement.body, depth);
        break;
      case "try":
        if (statement.name) this.assign(statement.name);
        this.addStatements(statement.body, depth).addStatements(statement.handler.body, depth);
        break;
      case "function":
        this.nested.set(statement.definition, Names.ofFunction(statement.definition, this.file));
        break;
      case "global":
      case "persistent":
        for (const name of statement.names) {
          this.assign(name);
          this.declared.add(name);
        }
        break;
      default:
    }
  }
}

/** Throws a `MatlabError` with a place if the text has a syntax error. */
export const survey = rememberingFiles((text, file: string): Survey => {
  const { kind, body, functions } = parse(text, file);
  const script = new Names(file).addStatements(body);
  const main = kind === "function" ? functions[0] : undefined;
  const local = new Set(functions.filter((each) => each !== main).map(({ name }) => name));
  const uses = new Map<string, number>();
  const texts = new Set<string>();
  for (const outer of [script, ...functions.map((each) => Names.ofFunction(each, file))]) {
    const nested = new Set([...outer.nested.keys()].map(({ name }) => name));
    for (const names of [outer, ...outer.nested.values()]) {
      const isVariable = (name: string) => names.variables.has(name) || outer.variables.has(name) || name === "ans";
      for (const [name, line] of [...[...names.read].filter(([name]) => !isVariable(name)), ...names.handles])
        if (!local.has(name) && !nested.has(name) && !uses.has(name)) uses.set(name, line);
      for (const each of names.texts) texts.add(each);
    }
  }
  return { kind, inputs: main?.inputs ?? [], outputs: main?.outputs ?? [], assigns: script.variables, uses, texts };
});

/** The variables and functions that an expression names. */
export function namesIn(expression: string): Set<string> {
  const { read, handles } = new Names(undefined).addExpression(parseExpression(expression));
  return new Set([...read.keys(), ...handles.keys()]);
}
