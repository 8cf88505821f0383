import type { Constant, State, Term } from "../blocks/terms";
import { dependenciesFirst } from "./traverse";

/** One block's equations, with their form apart from their numbers. Later passes rewrite terms, but not this. */
export interface Shape {
  form: string;
  /** The other blocks' outputs that it reads. */
  inputs: Term[];
  numbers: Constant[];
  /** The weights of 0, whose terms the equations leave out. */
  absent: Set<Constant>;
  initials: number[];
}

function ownArgsOf(term: Term): readonly Term[] {
  if (term.kind === "link") return [];
  return term.kind === "formula" && term.weighted ? [...term.weighted.weights, ...term.weighted.terms] : term.args;
}

export function shapeOf(
  outputs: readonly Term[][],
  states: readonly State[],
  isOwnOutput: (output: object) => boolean,
): Shape {
  const roots = [...states, ...states.map(({ rate }) => rate), ...outputs.flat()];
  const terms = dependenciesFirst<Term>(roots, ownArgsOf);
  const places = new Map(terms.map((term, index) => [term, index]));
  const placesOf = (some: readonly Term[]) => some.map((term) => places.get(term));
  const textOf = (term: Term) => (term.kind !== "formula" ? term.kind : term.weighted ? "sum" : term.parts);
  const weights = terms.flatMap((term) => (term.kind === "formula" && term.weighted?.weights) || []);
  return {
    form: JSON.stringify([placesOf(roots), terms.map((term) => [textOf(term), placesOf(ownArgsOf(term))])]),
    inputs: terms.filter((term) => term.kind === "link" || (term.kind === "held" && !isOwnOutput(term.output))),
    numbers: terms.filter((term) => term.kind === "constant"),
    absent: new Set(weights.filter(({ value }) => value === 0)),
    initials: states.map(({ initial }) => initial),
  };
}

/** Whether the equations that were built as `built` become those of `wanted` by taking its numbers. */
export function canTake(built: Shape, wanted: Shape): boolean {
  return (
    built.form === wanted.form &&
    built.inputs.length === wanted.inputs.length &&
    built.inputs.every((input, index) => input === wanted.inputs[index]) &&
    built.numbers.every((number, index) => !built.absent.has(number) || wanted.numbers[index].value === 0)
  );
}
