import { defineBlock } from "../define";
import { curve } from "../faces";
import { requireOrderedLimits } from "../limits";
import { vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";
import { clamp } from "../switching";

export default defineBlock({
  type: "saturation",
  title: "Saturation",
  category: "Nonlinear",
  keywords: ["limit", "clamp", "saturate"],
  help: "Keeps a signal between two limits: out = min(max(in, lower), upper). Use it for an actuator's range.",
  params: {
    lower: vector({
      label: "Lower limit",
      help: "The smallest output; =-inf for none.",
      suggested: -1,
      allowsInfinity: true,
    }),
    upper: vector({
      label: "Upper limit",
      help: "The largest output; =inf for none.",
      suggested: 1,
      allowsInfinity: true,
    }),
  },
  ports: () => IN_AND_OUT,
  follows: () => ["lower", "upper"],
  face: () => curve("M2 19H8L16 5H22"),
  check: ({ lower, upper }) => requireOrderedLimits(lower, upper),
  ...elementwise("lower", "upper"),
  compute: ({ lower, upper }, builder) => [
    builder
      .input(0, builder.outputWidths[0])
      .map((u, index) => clamp(builder, u, elementOf(lower, index), elementOf(upper, index))),
  ],
});
