import { combinedWidths, operandsOf } from "../combine";
import { defineBlock } from "../define";
import { choice, count } from "../params";
import { COMPUTED_OUT, numbered } from "../ports";
import { extreme } from "../switching";

export default defineBlock({
  type: "minMax",
  title: "Min or max",
  category: "Nonlinear",
  keywords: ["minmax", "minimum", "maximum", "least", "largest"],
  icon: "M2 15L7 8L12 15M13 9L17.5 16L22 9",
  help: "The least or the largest of its inputs, element by element. With a single input, of that vector's elements.",
  params: {
    function: choice({ label: "Function", help: "Which to pass on.", options: ["min", "max"], default: "min" }),
    inputs: count({ label: "Inputs", help: "How many to choose among.", default: 2, min: 1 }),
  },
  ports: ({ inputs }) => ({ inputs: numbered("in", inputs, "signal"), outputs: COMPUTED_OUT }),
  face: (params) => ({ kind: "text", text: params.function }),
  ...combinedWidths,
  compute: (params, builder) => [
    operandsOf(builder, params.inputs).map((terms) => extreme(builder, params.function, terms)),
  ],
});
