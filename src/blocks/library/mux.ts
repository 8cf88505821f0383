import { defineBlock } from "../define";
import { count } from "../params";
import { COMPUTED_OUT, numbered } from "../ports";

export default defineBlock({
  type: "mux",
  title: "Mux",
  category: "Signals",
  keywords: ["vector", "concatenate", "gather", "bus"],
  icon: "M12 3V21M3 7H12M3 17H12M12 12H21",
  help: "Joins its inputs into one vector, in order.",
  params: { inputs: count({ label: "Inputs", help: "How many signals to join.", default: 2, min: 1 }) },
  ports: ({ inputs }) => ({ inputs: numbered("in", inputs, "signal"), outputs: COMPUTED_OUT }),
  face: () => ({ kind: "bar" }),
  widths: (_, inputs) => [inputs.reduce((total, width) => total + Math.max(1, width), 0)],
  compute: ({ inputs }, builder) => [Array.from({ length: inputs }, (_, port) => builder.input(port)).flat()],
});
