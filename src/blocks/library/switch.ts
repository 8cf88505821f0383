import { defineBlock } from "../define";
import { curve } from "../faces";
import { choice, vector } from "../params";
import { COMPUTED_OUT, elementOf, elementwise } from "../ports";
import { compare, RELATIONS } from "../switching";
import { constant, formula } from "../terms";

export default defineBlock({
  type: "switch",
  title: "Switch",
  category: "Nonlinear",
  keywords: ["select", "if", "choose", "threshold"],
  help: "Passes in1 while the control, its middle input, stands in the relation to the threshold, and else in2.",
  params: {
    relation: choice({ label: "Relation", help: "Of the control to the threshold.", options: RELATIONS, default: ">" }),
    threshold: vector({ label: "Threshold", help: "What the control is compared with.", default: 0 }),
  },
  ports: () => ({ inputs: ["in1", "control", "in2"].map((name) => ({ name, kind: "signal" })), outputs: COMPUTED_OUT }),
  follows: () => ["threshold"],
  face: () => curve("M2 4H7L17 12H22M2 20H7M2 12H5"),
  ...elementwise("threshold"),
  compute({ relation, threshold }, builder) {
    const [first, control, second] = [0, 1, 2].map((port) => builder.input(port, builder.outputWidths[0]));
    return [
      control.map(
        (u, index) =>
          formula`${compare(builder, u, relation, constant(elementOf(threshold, index)))} ? ${first[index]} : ${second[index]}`,
      ),
    ];
  },
});
