import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { polynomialText } from "../faces";
import { FRACTION_PARAMS, normalised, requireProper } from "../linear";
import { elementwise } from "../ports";

const params = { ...FRACTION_PARAMS, den: { ...FRACTION_PARAMS.den, suggested: [1, -0.5] }, sampleTime: SAMPLE_TIME };

export default defineBlock({
  type: "discreteTransferFunction",
  title: "Discrete transfer function",
  keywords: ["discrete transfer fcn", "z", "filter", "iir", "fir"],
  icon: "M3 12H21M9 6H15M9 16H15L9 22H15",
  help: "A linear system num(z) / den(z) that starts at rest. 0.5 / (z − 0.5) is num 0.5 and den [1, -0.5].",
  idStem: "filter",
  params,
  follows: () => ["num", "den"],
  face: ({ num, den }) => ({ kind: "fraction", over: polynomialText(num, "z"), under: polynomialText(den, "z") }),
  check: (values) => requireProper(values, "It would need future samples: add a 0 to the end of the denominator."),
  ...elementwise(),
  ...sampled<typeof params>({
    feedsThrough: (values) => normalised(values).b[0] !== 0,
    // The transposed direct form II, with one set of states for each element.
    system(values, width) {
      const { a, b } = normalised(values);
      const order = a.length - 1;
      const state = new Float64Array(order * width);
      const outputOf = (u: number, element: number) =>
        (b[0] === 0 ? 0 : b[0] * u) + (order > 0 ? state[element * order] : 0);
      return {
        inputWidth: width,
        state,
        output: (input, out) => input.forEach((u, element) => (out[element] = outputOf(u, element))),
        update: (input) =>
          input.forEach((u, element) => {
            const y = outputOf(u, element);
            for (let k = 1, place = element * order; k <= order; k++, place++) {
              state[place] = b[k] * u - a[k] * y + (k < order ? state[place + 1] : 0);
            }
          }),
      };
    },
  }),
});
