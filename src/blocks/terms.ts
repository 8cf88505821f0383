import type { Governor, StepLimit } from "../sim/continuous/equations";
import type { Seconds } from "../sim/devs/time";
import type { HeldSignal } from "../sim/ports/signal";

/**
 * One element of a signal, as an expression. Stateless blocks exist only as terms: the compiler writes them into each
 * reader and each system of equations that depends on them.
 */
export type Term = Constant | Captured | Time | Held | State | Formula | Branch | Link | Pending;

interface TermBase {
  readonly args: readonly Term[];
  /** Whether it can change between events. The compiler works this out. */
  isSmooth: boolean;
}

export interface Constant extends TermBase {
  readonly kind: "constant";
  readonly value: number;
  /** Where its present value is, if tuning can change it. The compiler sets this. */
  tuned?: { signal: HeldSignal; element: number };
}

/** A function or an array of the block's own, for a formula to use. */
export interface Captured extends TermBase {
  readonly kind: "captured";
  readonly value: object;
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
  readonly governor?: Governor;
}

export interface Formula extends TermBase {
  readonly kind: "formula";
  /** JavaScript, with an argument between each two parts. */
  readonly parts: readonly string[];
  /** The time in which it can change much, even though no solver has to follow it. */
  readonly timeScale?: Seconds;
  readonly limit?: StepLimit;
  /** For a weighted sum: all its terms, even those that it leaves out. */
  readonly weighted?: { weights: readonly Constant[]; terms: readonly Term[] };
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

/** A term whose form depends on whether its subject is smooth, which is known only once all blocks have stated theirs. */
export interface Pending extends TermBase {
  readonly kind: "pending";
  /** Until it is settled: its value if that is computed straight from the subject. Then: the form chosen. */
  args: Term[];
  readonly subject: Term;
  /** Undefined once it is settled. */
  settle: ((isSmooth: boolean) => Term) | undefined;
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

export function captured(value: object): Captured {
  return { kind: "captured", value, args: [], isSmooth: false };
}

/** Stores the terms in `buffer`, and then calls the function with the time. The result may be an array, for `formula` to index. */
export function call(callee: (t: Seconds) => unknown, buffer: Float64Array, terms: readonly Term[]): Formula {
  const store = captured(buffer);
  const parts = ["(", ...terms.flatMap((_, index) => [`[${index}] = `, ", "]), "(t))"];
  return formula(parts, ...terms.flatMap((term) => [store, term]), captured(callee));
}

/** The term, marked as depending on a stepwise signal, so that its readers restart whenever that changes. */
export function restartedBy(signal: Term, term: Term): Formula {
  return formula`(${signal}, ${term})`;
}

/** The terms, each after its operator, with `start` (0 or 1) standing before the first. */
export function chain(start: 0 | 1, operators: readonly ("+" | "-" | "*" | "/")[], terms: readonly Term[]): Term {
  if (terms.length === 0) return constant(start);
  const parts = operators.map((operator) => ` ${operator} `);
  parts[0] = operators[0] === "+" || operators[0] === "*" ? "" : `${start}${parts[0]}`;
  return formula([...parts, ""], ...terms);
}

export function sumOf(terms: readonly Term[]): Term {
  return chain(0, Array<"+">(terms.length).fill("+"), terms);
}

/** Σ weights[i]·terms[i]. A weight of 0 leaves its term out, so that it makes no dependence. */
export function weightedSum(weights: readonly number[], terms: readonly Term[]): Term {
  const factors = terms.map((_, index) => constant(weights[index]));
  const pairs = terms.flatMap((term, index) => (weights[index] === 0 ? [] : [factors[index], term]));
  const parts = pairs.map((_, index) => (index === 0 ? "" : index % 2 === 1 ? " * " : " + "));
  const sum = formula([...parts, pairs.length === 0 ? "0" : ""], ...pairs);
  return { ...sum, weighted: { weights: factors, terms } };
}
