import type { Builder, InputWidths } from "./define";
import { elementwise } from "./ports";
import { chain, type Term } from "./terms";

type Operator = "+" | "-" | "*" | "/";

// Sum, product and their like: several inputs are combined element by element, and a single input is folded to a scalar.

export const combinedWidths = {
  ...elementwise(),
  widths: (params: object, inputs: InputWidths): number[] =>
    inputs.length === 1 ? [1] : elementwise().widths(params, inputs),
};

/** What goes into each element of the output: that element of every input, or all elements of a single input. */
export function operandsOf(builder: Builder, inputs: number): Term[][] {
  if (inputs === 1) return [builder.input(0)];
  const all = Array.from({ length: inputs }, (_, port) => builder.input(port, builder.outputWidths[0]));
  return all[0].map((_, index) => all.map((input) => input[index]));
}

export function combine(start: 0 | 1, operators: readonly Operator[], builder: Builder): Term[][] {
  const combined = (terms: Term[]) =>
    chain(
      start,
      terms.map((_, index) => operators[index] ?? operators[0]),
      terms,
    );
  return [operandsOf(builder, operators.length).map(combined)];
}
