import { type Builder, defineBlock } from "../define";
import { polynomialText } from "../faces";
import { FRACTION_PARAMS, normalised, requireProper } from "../linear";
import { finite } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { type Term, weightedSum } from "../terms";

/**
 * The observable canonical form. Its first state is the output less the direct term, so the error limits apply to the
 * signal that the user sees, however large the gain.
 */
function realise({ a, b }: ReturnType<typeof normalised>, u: Term, builder: Builder, [y0, u0]: number[]): Term {
  const x = a.slice(1).map((_, index) => builder.state(a[index] * y0 - b[index] * u0 + 0));
  x.forEach((state, index) => {
    const weights = [b[index + 1] - a[index + 1] * b[0], -a[index + 1], 1];
    state.rate = weightedSum(weights, [u, x[0], ...x.slice(index + 1, index + 2)]);
  });
  return weightedSum([b[0], 1], [u, ...x.slice(0, 1)]);
}

const group = "Start";

export default defineBlock({
  type: "transferFunction",
  title: "Transfer function",
  category: "Continuous",
  keywords: ["transfer fcn", "tf", "plant", "filter", "lti"],
  icon: "M3 12H21M9 6H15M6 18H18",
  help: "A linear system num(s) / den(s) that starts at rest, unless it is given a start. 1000 / (s² + s) is num 1000 and den [1, 1, 0].",
  idStem: "plant",
  params: {
    ...FRACTION_PARAMS,
    initialOutput: finite({
      label: "Initial output",
      help: "At time 0. Its derivatives start at 0.",
      default: 0,
      group,
    }),
    initialInput: finite({ label: "Initial input", help: "The input that goes with that output.", default: 0, group }),
  },
  ports: () => IN_AND_OUT,
  follows: () => ["num", "den"],
  face: ({ num, den }) => ({ kind: "fraction", over: polynomialText(num, "s"), under: polynomialText(den, "s") }),
  check: (params) => requireProper(params, "Add a fast pole to the denominator for each degree too many."),
  ...elementwise(),
  compute: (params, builder) => [
    builder.input(0).map((u) => realise(normalised(params), u, builder, [params.initialOutput, params.initialInput])),
  ],
});
