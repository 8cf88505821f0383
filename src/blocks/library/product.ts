import { combine, combinedWidths } from "../combine";
import { defineBlock } from "../define";
import { signs } from "../params";
import { COMPUTED_OUT, numbered } from "../ports";

export default defineBlock({
  type: "product",
  title: "Product",
  category: "Arithmetic",
  keywords: ["multiply", "divide"],
  icon: "M4 4H20V20H4ZM9 9L15 15M15 9L9 15",
  help: "Multiplies and divides its inputs, element by element. With a single input it multiplies that vector's elements.",
  params: {
    operators: signs({ label: "Operators", help: "One for each input: */ gives in1 ÷ in2.", default: "**" }, "*", "/"),
  },
  ports: ({ operators }) => ({ inputs: numbered("in", operators.length, "signal"), outputs: COMPUTED_OUT }),
  face: ({ operators }) => ({
    kind: "signs",
    signs: operators.map((sign) => (sign === "*" ? "×" : "÷")),
    shape: "box",
  }),
  ...combinedWidths,
  compute: ({ operators }, builder) => combine(1, operators, builder),
});
