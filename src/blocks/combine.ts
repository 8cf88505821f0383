import type { Builder, InputWidths } from "./define";
import { elementwise } from "./ports";
import { chain, type Term } from "./terms";

type Operator = "+" | "-" | "*" | "/";

// Sum and product: several inputs are combined element by element, and a single input is folded to a scalar.

export const combinedWidths = {
  ...elementwise(),
  widths: (params: object, inputs: InputWidths): number[] =>
    inputs.length === 1 ? [1] : elementwise().widths(params, inputs),
};

export function combine(start: 0 | 1, operators: readonly Operator[], builder: Builder): Term[][] {
  if (operators.length === 1) {
    const elements = builder.input(0);
    return [[chain(start, Array<Operator>(elements.length).fill(operators[0]), elements)]];
  }
  const [width] = builder.outputWidths;
  const inputs = operators.map((_, port) => builder.input(port, width));
  return [
    inputs[0].map((_, index) =>
      chain(
        start,
        operators,
        inputs.map((input) => input[index]),
      ),
    ),
  ];
}
