import { evaluate } from "../model/expression/evaluate";
import { CONSTANTS, toNumber, weightsOfQuadratic } from "../model/expression/functions";
import { type Expression, NAME_PATTERN } from "../model/expression/parse";
import { ModelError } from "../model/problem";
import { counted, didYouMean, quoteAll } from "../text/wording";
import type { Builder, Complaint } from "./define";
import { aboutFormula, namesIn, type SignalFormula } from "./formula-param";
import { BINARY, UNARY } from "./functions";
import { compare, extreme, type Relation, RELATIONS, type Switches, truthOf } from "./switching";
import { chain, constant, formula, sumOf, type Term, time, weightedSum } from "./terms";

/** The elements of each signal that a formula may name. An open input has none, and reads 0 at any index. */
export type NamedTerms = ReadonlyMap<string, readonly Term[]>;

const isRelation = (operator: string): operator is Relation => (RELATIONS as readonly string[]).includes(operator);
const FOLDS = ["min", "max", "sum"];
const TIME = "t";

/** Turns an expression into terms. Its text never becomes code: every operator and function comes from a table. */
class Translation {
  constructor(
    private readonly source: SignalFormula,
    private readonly signals: NamedTerms,
    private readonly builder: Switches,
  ) {}

  /** A list, or a signal's bare name, gives all its elements. */
  elements(expression: Expression): Term[] {
    if (this.isConstant(expression))
      return [evaluate(expression, this.source.parameters)].flat().map((value) => constant(toNumber(value)));
    if (expression.kind === "list") return expression.items.flatMap((item) => this.elements(item));
    const signal = expression.kind === "name" ? this.signals.get(expression.name) : undefined;
    return signal && signal.length > 1 ? [...signal] : [this.scalar(expression)];
  }

  scalar(expression: Expression): Term {
    if (expression.kind === "literal" || this.isConstant(expression)) return constant(this.numberOf(expression));
    switch (expression.kind) {
      case "name":
        return this.signal(expression.name);
      case "list":
        throw new ModelError({ cause: "it uses a list as a number.", cure: "Write a formula for each element." });
      case "index":
        return this.element(expression.list, expression.index);
      case "call":
        return this.call(expression.name, expression.args);
      case "unary":
        if (expression.operator === "!") return formula`1 - ${this.truth(expression.operand)}`;
        return chain(0, [expression.operator === "-" ? "-" : "+"], [this.scalar(expression.operand)]);
      case "binary":
        return this.binary(expression.operator, expression.left, expression.right);
      case "choice":
        return formula`${this.truth(expression.condition)} ? ${this.scalar(expression.ifTrue)} : ${this.scalar(expression.ifFalse)}`;
    }
  }

  private isConstant(expression: Expression): boolean {
    return namesIn(expression).every((name) => {
      if (this.signals.has(name) || name === TIME) return false;
      const { parameters } = this.source;
      if (parameters.lookUp(name) !== undefined || CONSTANTS.has(name)) return true;
      throw new ModelError({
        cause: `there is no signal or parameter "${name}".`,
        cure:
          didYouMean(name, [...this.signals.keys(), ...parameters.known()]) ??
          "Add it to the formula's inputs, or to the model's parameters.",
      });
    });
  }

  private numberOf(expression: Expression): number {
    const value = toNumber(evaluate(expression, this.source.parameters));
    if (!Number.isNaN(value)) return value;
    throw new ModelError({ cause: "a part of it is not a number.", cure: "Look for 0/0 or the like." });
  }

  private truth(expression: Expression): Term {
    return truthOf(this.builder, this.scalar(expression));
  }

  private signal(name: string): Term {
    const elements = this.signals.get(name) ?? [time()];
    if (elements.length <= 1) return elements[0] ?? constant(0);
    throw new ModelError({
      cause: `"${name}" has the width ${elements.length}.`,
      cure: `Take one element, as in ${name}[1].`,
    });
  }

  private element(list: Expression, index: Expression): Term {
    if (!this.isConstant(index))
      throw new ModelError({ cause: "an index depends on a signal.", cure: "Use a lookup table for that." });
    const place = this.numberOf(index);
    const isOpen = list.kind === "name" && this.signals.get(list.name)?.length === 0;
    const elements = this.elements(list);
    if (Number.isInteger(place) && place >= 1 && (isOpen || place <= elements.length))
      return elements[place - 1] ?? constant(0);
    throw new ModelError({
      cause: `it asks for element ${place} of ${elements.length}.`,
      cure: "Elements count from 1.",
    });
  }

  private binary(operator: string, left: Expression, right: Expression): Term {
    if (operator === "&&") return formula`${this.truth(left)} & ${this.truth(right)}`;
    if (operator === "||") return formula`${this.truth(left)} | ${this.truth(right)}`;
    if (operator === "%") return this.call("rem", [left, right]);
    const isSquare = operator === "^" && right.kind === "literal" && right.value === 2;
    if (operator === "^") return isSquare ? this.call("square", [left]) : this.call("pow", [left, right]);
    const operands = [this.scalar(left), this.scalar(right)];
    if (isRelation(operator)) return compare(this.builder, operands[0], operator, operands[1]);
    return chain(0, ["+", operator as "+" | "-" | "*" | "/"], operands);
  }

  private quadratic(args: Expression[]): Term {
    if (args.length !== 2 || !this.isConstant(args[1])) {
      throw new ModelError({
        cause: "quadratic takes a vector, and weights that depend on no signal.",
        cure: "Write quadratic(x, Q) for x'Qx.",
      });
    }
    const x = this.elements(args[0]);
    const rows = weightsOfQuadratic(evaluate(args[1], this.source.parameters), x.length);
    const products = rows.map((row, index) => formula`${x[index]} * ${weightedSum(row, x)}`);
    return sumOf(products);
  }

  private call(name: string, args: Expression[]): Term {
    if (name === "quadratic") return this.quadratic(args);
    const { builder } = this;
    const [unary, binary] = [UNARY.get(name), BINARY.get(name)];
    if (unary && args.length === 1) return unary(builder, this.scalar(args[0]));
    if (binary && args.length === 2) return binary(builder, this.scalar(args[0]), this.scalar(args[1]));
    if (unary ?? binary)
      throw new ModelError({
        cause: `it gives ${name} ${counted(args.length, "argument")}.`,
        cure: `Give it ${unary ? 1 : 2}.`,
      });
    if (FOLDS.includes(name)) {
      const terms = args.flatMap((arg) => this.elements(arg));
      return name === "min" || name === "max" ? extreme(builder, name, terms) : sumOf(terms);
    }
    const known = [...UNARY.keys(), ...BINARY.keys(), ...FOLDS, "quadratic"];
    throw new ModelError({
      cause: `there is no function "${name}" of signals.`,
      cure: this.signals.has(name)
        ? `To take an element, write ${name}[1].`
        : (didYouMean(name, known) ?? `There are ${quoteAll(known, "and", Infinity)}.`),
    });
  }
}

/** Throws a `ModelError`. */
export function termsOfFormula(source: SignalFormula, signals: NamedTerms, builder: Switches): Term[] {
  return aboutFormula(source.text, () => new Translation(source, signals, builder).elements(source.expression));
}

export function namedInputs(names: readonly string[], builder: Builder): [string, Term[]][] {
  return names.map((name, port) => [name, builder.isWired(port) ? builder.input(port) : []]);
}

const first = (term: Term) => term;

/** Translates only to find a formula's width or its faults, for signals of these widths. */
export function tryFormula(
  source: SignalFormula,
  widths: Iterable<readonly [string, number]>,
): number | Pick<Complaint, "cause" | "cure"> {
  const signals = new Map([...widths].map(([name, width]) => [name, Array<Term>(width || 0).fill(constant(0))]));
  try {
    return termsOfFormula(source, signals, { branch: first, level: first }).length;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const [{ cause, cure = "" }] = error.problems;
    return { cause, cure };
  }
}

export function requireSignalNames(param: string, names: readonly string[]): Complaint | undefined {
  const bad = names.find((name, index) => !NAME_PATTERN.test(name) || name === TIME || names.indexOf(name) < index);
  if (bad === undefined) return undefined;
  const why = bad === TIME ? "is the time" : NAME_PATTERN.test(bad) ? "is used twice" : "cannot stand in a formula";
  return { param, cause: `The name "${bad}" ${why}.`, cure: "Choose another, of letters, digits and _." };
}
