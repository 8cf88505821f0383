import { type Branch, constant, type Term } from "../blocks/terms";
import type { Input, Output, Part } from "./netlist";
import { dependenciesFirst } from "./traverse";

/** The elements of an output. Those of a computed output or a border are links, which `buildSignals` fills in. */
export function termsOf(output: Output): Term[] {
  const isLinked = output.kind === "computed" || output.kind === "border";
  return (output.terms ??= Array.from({ length: output.width }, (_, element): Term =>
    isLinked
      ? { kind: "link", path: output.part.path, args: [], isSmooth: false }
      : { kind: "held", output, element, args: [], isSmooth: false },
  ));
}

/** The elements that an input reads. An open input reads 0, and a scalar is spread to `width`. */
export function termsAt(input: Input, width?: number): Term[] {
  const terms = input.sources.flatMap(termsOf);
  return terms.length > 1 ? terms : Array<Term>(width ?? 1).fill(terms[0] ?? constant(0));
}

/** The terms and all that they are computed from, each after its arguments. */
export function coneOf(terms: readonly Term[]): Term[] {
  return dependenciesFirst(terms, ({ args }) => args);
}

/** The branches that the terms depend on and that need locating. A stepwise guard's change is an event anyway. */
export function cornersOf(terms: readonly Term[]): Branch[] {
  return coneOf(terms).filter((term): term is Branch => term.kind === "branch" && term.args[0].isSmooth);
}

export function feedsThrough({ definition, params }: Part): boolean {
  return definition.discrete?.feedsThrough(params) ?? false;
}

export function holderOf(term: Term): Part | undefined {
  return term.kind === "held" ? (term.output as Output).part : undefined;
}

/** What a term's value waits for within an instant. Unlike `args`, that reaches through discrete-time blocks. */
export function precursorsOf(term: Term): readonly Term[] {
  const holder = holderOf(term);
  return holder && feedsThrough(holder) ? termsAt(holder.inputs[0]) : term.args;
}

export function discreteTermsOf(parts: readonly Part[]): Term[] {
  return parts.flatMap(({ definition, outputs }) => (definition.discrete ? termsOf(outputs[0]) : []));
}

/** The blocks that hold the outputs of discrete-time blocks or feed them, each after those whose outputs it needs. */
export function orderOfEvaluation(parts: readonly Part[]): Part[] {
  return [...new Set(dependenciesFirst(discreteTermsOf(parts), precursorsOf).flatMap((term) => holderOf(term) ?? []))];
}
