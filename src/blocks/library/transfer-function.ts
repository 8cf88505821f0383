import { type Builder, defineBlock } from "../define";
import { polynomialText } from "../faces";
import { vector } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { type Term, weightedSum } from "../terms";

function withoutLeadingZeros(coefficients: readonly number[]): number[] {
  const first = coefficients.findIndex((coefficient) => coefficient !== 0);
  return first < 0 ? [] : coefficients.slice(first);
}

/**
 * The observable canonical form. Its first state is the output less the direct term, so the error limits apply to the
 * signal that the user sees, however large the gain.
 */
function realise(num: number[], den: number[], u: Term, builder: Builder): Term {
  const a = den.map((coefficient) => coefficient / den[0]);
  const b = den.map((_, index) => (num[index - (den.length - num.length)] ?? 0) / den[0]);
  const x = a.slice(1).map(() => builder.state(0));
  x.forEach((state, index) => {
    const weights = [b[index + 1] - a[index + 1] * b[0], -a[index + 1], 1];
    state.rate = weightedSum(weights, [u, x[0], ...x.slice(index + 1, index + 2)]);
  });
  return weightedSum([b[0], 1], [u, ...x.slice(0, 1)]);
}

export default defineBlock({
  type: "transferFunction",
  title: "Transfer function",
  category: "Continuous",
  keywords: ["transfer fcn", "tf", "plant", "filter", "lti"],
  icon: "M3 12H21M9 6H15M6 18H18",
  help: "A linear system num(s) / den(s) that starts at rest. 1000 / (s² + s) is num 1000 and den [1, 1, 0].",
  idStem: "plant",
  params: {
    num: vector({ label: "Numerator", help: "The coefficients, highest power first.", suggested: [1] }),
    den: vector({ label: "Denominator", help: "The coefficients, highest power first.", suggested: [1, 1] }),
  },
  ports: () => IN_AND_OUT,
  face: ({ num, den }) => ({ kind: "fraction", over: polynomialText(num, "s"), under: polynomialText(den, "s") }),
  check({ num, den }) {
    const [over, under] = [num, den].map((coefficients) => withoutLeadingZeros(coefficients).length - 1);
    if (under < 0) return { param: "den", cause: "The denominator is 0.", cure: "Give it a coefficient that is not." };
    if (over <= under) return undefined;
    return {
      param: "num",
      cause: `The transfer function is improper: "num" has the degree ${over}, and "den" only ${under}.`,
      cure: "Add a fast pole to the denominator for each degree too many.",
    };
  },
  ...elementwise(),
  compute: ({ num, den }, builder) => [
    builder.input(0).map((u) => realise(withoutLeadingZeros(num), withoutLeadingZeros(den), u, builder)),
  ],
});
