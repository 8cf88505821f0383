import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { shaped, STATE_SPACE_PARAMS, stateSpaceRules } from "../linear";
import { elementOf } from "../ports";

const params = { ...STATE_SPACE_PARAMS, A: { ...STATE_SPACE_PARAMS.A, suggested: [[0.5]] }, sampleTime: SAMPLE_TIME };

/** A weight of 0 leaves its element out, even one that is not finite. */
function dot(weights: readonly number[], values: Float64Array): number {
  return weights.reduce((sum, weight, index) => (weight === 0 ? sum : sum + weight * values[index]), 0);
}

export default defineBlock({
  type: "discreteStateSpace",
  title: "Discrete state space",
  keywords: ["ss", "lqg", "observer", "matrix"],
  icon: "M7 4H4V20H7M17 4H20V20H17M9.5 9H14.5L9.5 15H14.5",
  help: "A linear system x[k + 1] = A·x[k] + B·in[k], out[k] = C·x[k] + D·in[k], whose input and output are vectors.",
  idStem: "controller",
  params,
  follows: () => ["A", "B", "C", "D"],
  face: () => ({ kind: "text", text: "x⁺ = Ax + Bu\ny = Cx + Du" }),
  ...stateSpaceRules,
  ...sampled<typeof params>({
    feedsThrough: ({ D }) => D.flat().some((weight) => weight !== 0),
    system(values) {
      const { A, B, C, D } = shaped(values);
      const state = Float64Array.from(A, (_, index) => elementOf(values.initial, index));
      return {
        inputWidth: B[0].length,
        state,
        output: (input, out) => C.forEach((row, index) => (out[index] = dot(row, state) + dot(D[index], input))),
        update: (input) => state.set(A.map((row, index) => dot(row, state) + dot(B[index], input))),
      };
    },
  }),
});
