import { defineBlock } from "../define";
import { curve } from "../faces";
import { requireOrderedLimits } from "../limits";
import { vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";
import { clamp } from "../switching";
import { formula } from "../terms";

export default defineBlock({
  type: "deadZone",
  title: "Dead zone",
  category: "Nonlinear",
  keywords: ["dead band", "insensitive", "threshold"],
  help: "0 while the input is within the zone, and else how far it lies beyond the zone's end.",
  params: {
    lower: vector({ label: "Lower end", help: "Where the zone begins.", suggested: -0.5, allowsInfinity: true }),
    upper: vector({ label: "Upper end", help: "Where it ends.", suggested: 0.5, allowsInfinity: true }),
  },
  ports: () => IN_AND_OUT,
  follows: () => ["lower", "upper"],
  face: () => curve("M2 21L8 12H16L22 3"),
  check: ({ lower, upper }) => requireOrderedLimits(lower, upper),
  ...elementwise("lower", "upper"),
  compute: ({ lower, upper }, builder) => [
    builder
      .input(0, builder.outputWidths[0])
      .map((u, index) => formula`${u} - ${clamp(builder, u, elementOf(lower, index), elementOf(upper, index))}`),
  ],
});
