import { defineBlock } from "../define";
import { shaped, STATE_SPACE_PARAMS, stateSpaceRules } from "../linear";
import { elementOf, IN_AND_OUT } from "../ports";
import { weightedSum } from "../terms";

export default defineBlock({
  type: "stateSpace",
  title: "State space",
  category: "Continuous",
  keywords: ["ss", "plant", "lti", "matrix"],
  icon: "M7 4H4V20H7M17 4H20V20H17M9.5 9H10M14 9H14.5M9.5 15H10M14 15H14.5",
  help: "A linear system x' = A·x + B·in, out = C·x + D·in, whose input and output are vectors.",
  idStem: "plant",
  params: STATE_SPACE_PARAMS,
  ports: () => IN_AND_OUT,
  follows: () => ["A", "B", "C", "D"],
  face: () => ({ kind: "text", text: "x′ = Ax + Bu\ny = Cx + Du" }),
  ...stateSpaceRules,
  compute(params, builder) {
    const { A, B, C, D } = shaped(params);
    const x = A.map((_, index) => builder.state(elementOf(params.initial, index)));
    const both = [...x, ...builder.input(0, B[0].length)];
    x.forEach((state, row) => (state.rate = weightedSum([...A[row], ...B[row]], both)));
    return [C.map((_, row) => weightedSum([...C[row], ...D[row]], both))];
  },
});
