import { defineBlock } from "../define";
import { BINARY, UNARY } from "../functions";
import { choice } from "../params";
import { COMPUTED_OUT, elementwise, IN_AND_OUT, numbered } from "../ports";

export default defineBlock({
  type: "function",
  title: "Function",
  category: "Arithmetic",
  keywords: ["trigonometric function", "math function", "rounding", ...UNARY.keys(), ...BINARY.keys()],
  icon: "M2 13H5L9 20L14 5H22",
  help: "A mathematical function of its input, element by element. pow, hypot, atan2, mod and rem take in1 and in2.",
  params: {
    function: choice({
      label: "Function",
      help: "Angles are in radians, and log is the natural logarithm.",
      options: [...UNARY.keys(), ...BINARY.keys()],
      suggested: "sin",
    }),
  },
  ports: (params) =>
    BINARY.has(params.function) ? { inputs: numbered("in", 2, "signal"), outputs: COMPUTED_OUT } : IN_AND_OUT,
  face: (params) => ({ kind: "text", text: params.function }),
  ...elementwise(),
  compute(params, builder) {
    const [width] = builder.outputWidths;
    const [unary, binary] = [UNARY.get(params.function), BINARY.get(params.function)];
    const [first, second] = [builder.input(0, width), binary ? builder.input(1, width) : []];
    return [first.flatMap((u, index) => unary?.(builder, u) ?? binary?.(builder, u, second[index]) ?? [])];
  },
});
