import { combinedWidths, operandsOf } from "../combine";
import { defineBlock } from "../define";
import { choice, count } from "../params";
import { COMPUTED_OUT, elementwise, numbered } from "../ports";
import { truthOf } from "../switching";
import { formula, sumOf, type Term } from "../terms";

/** From the number of operands that are true, and the number of all. */
const GATES = {
  and: (trues: Term, all: number) => formula`+(${trues} === ${all})`,
  or: (trues: Term) => formula`+(${trues} > 0)`,
  xor: (trues: Term) => formula`${trues} % 2`,
  nand: (trues: Term, all: number) => formula`+(${trues} < ${all})`,
  nor: (trues: Term) => formula`+(${trues} === 0)`,
};

export default defineBlock({
  type: "logic",
  title: "Logic",
  category: "Nonlinear",
  keywords: ["logical operator", "and", "or", "not", "xor", "boolean", "gate"],
  icon: "M6 5H12A7 7 0 0 1 12 19H6ZM2 9H6M2 15H6M19 12H22",
  help: "A logic gate, where any input but 0 is true. It gives 1 or 0. With a single input it combines that vector's elements.",
  params: {
    operator: choice({
      label: "Operator",
      help: "xor is true if an odd number of inputs are.",
      options: ["and", "or", "xor", "nand", "nor", "not"],
      default: "and",
    }),
    inputs: count({
      label: "Inputs",
      help: "How many to combine.",
      default: 2,
      min: 1,
      appliesIf: ({ operator }) => operator !== "not",
    }),
  },
  ports: ({ operator, inputs }) => ({
    inputs: numbered("in", operator === "not" ? 1 : inputs, "signal"),
    outputs: COMPUTED_OUT,
  }),
  face: ({ operator }) => ({ kind: "text", text: operator.toUpperCase() }),
  ...combinedWidths,
  widths: (params, inputs) => (params.operator === "not" ? elementwise() : combinedWidths).widths(params, inputs),
  compute({ operator, inputs }, builder) {
    const truths = (terms: Term[]) => terms.map((term) => truthOf(builder, term));
    if (operator === "not") return [truths(builder.input(0)).map(GATES.nor)];
    const gate = (terms: Term[]) => GATES[operator](sumOf(truths(terms)), terms.length);
    return [operandsOf(builder, inputs).map(gate)];
  },
});
