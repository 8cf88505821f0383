import type { Seconds } from "../sim/devs/time";

/**
 * One element of a signal, as an expression. Stateless blocks exist only as terms: the compiler writes them into each
 * reader and each system of equations that depends on them.
 */
export type Term = Constant | Time | Held | State | Formula | Branch | Link;

interface TermBase {
  readonly args: readonly Term[];
  /** Whether it can change between events. The compiler works this out. */
  isSmooth: boolean;
}

export interface Constant extends TermBase {
  readonly kind: "constant";
  readonly value: number;
}

export interface Time extends TermBase {
  readonly kind: "time";
}

/** An element of an atomic model's stepwise output. */
export interface Held extends TermBase {
  readonly kind: "held";
  readonly output: object;
  readonly element: number;
}

export interface State extends TermBase {
  readonly kind: "state";
  readonly initial: number;
  /** Its derivative. Not among `args`, because the state's value does not wait for it. */
  rate: Term;
}

export interface Formula extends TermBase {
  readonly kind: "formula";
  /** JavaScript, with an argument between each two parts. */
  readonly parts: readonly string[];
  /** The time in which it can change much, even though no solver has to follow it. */
  readonly timeScale?: Seconds;
}

/** `args[1]` while `args[0]` is 0 or more, else `args[2]`. A solver locates the switch instead of stepping over it. */
export interface Branch extends TermBase {
  readonly kind: "branch";
  readonly path: readonly string[];
}

/** An element of a block's output. It exists before its definition does, so that diagrams can have loops. */
export interface Link extends TermBase {
  readonly kind: "link";
  readonly args: Term[];
  readonly path: readonly string[];
}

export function constant(value: number): Constant {
  return { kind: "constant", value, args: [], isSmooth: false };
}

export function time(): Time {
  return { kind: "time", args: [], isSmooth: true };
}

/** formula`${k} * ${u}`. Only terms and numbers can be put in, so no text of a user's ever becomes code. */
export function formula(parts: readonly string[], ...args: (Term | number)[]): Formula {
  return {
    kind: "formula",
    parts,
    args: args.map((arg) => (typeof arg === "number" ? constant(arg) : arg)),
    isSmooth: false,
  };
}

/** The terms, each after its operator, with `start` (0 or 1) standing before the first. */
export function chain(start: 0 | 1, operators: readonly ("+" | "-" | "*" | "/")[], terms: readonly Term[]): Term {
  if (terms.length === 0) return constant(start);
  const parts = operators.map((operator) => ` ${operator} `);
  parts[0] = operators[0] === "+" || operators[0] === "*" ? "" : `${start}${parts[0]}`;
  return formula([...parts, ""], ...terms);
}

/** Σ weights[i]·terms[i]. A weight of 0 leaves its term out, so that it makes no dependence. */
export function weightedSum(weights: readonly number[], terms: readonly Term[]): Term {
  const products = terms.flatMap((term, index) => {
    const weight = weights[index];
    return weight === 0 ? [] : [weight === 1 ? term : formula`${weight} * ${term}`];
  });
  return chain(0, Array<"+">(products.length).fill("+"), products);
}
