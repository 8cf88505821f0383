import { combine, combinedWidths } from "../combine";
import { defineBlock } from "../define";
import { signs } from "../params";
import { COMPUTED_OUT, numbered } from "../ports";

export default defineBlock({
  type: "sum",
  title: "Sum",
  category: "Arithmetic",
  keywords: ["add", "subtract", "difference", "error"],
  icon: "M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M12 8V16M8 12H16",
  help: "Adds and subtracts its inputs, element by element. With a single input it adds up that vector's elements.",
  params: {
    signs: signs({ label: "Signs", help: "One for each input: +- gives in1 − in2.", default: "++" }, "+", "-"),
  },
  ports: ({ signs }) => ({ inputs: numbered("in", signs.length, "signal"), outputs: COMPUTED_OUT }),
  face: ({ signs }) => ({
    kind: "signs",
    signs: signs.map((sign) => (sign === "+" ? "+" : "−")),
    shape: signs.length <= 2 ? "circle" : "box",
  }),
  ...combinedWidths,
  compute: ({ signs }, builder) => combine(0, signs, builder),
});
