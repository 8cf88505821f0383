import { vectorText } from "../faces";
import { defineBlock } from "../define";
import { choice, optional, vector } from "../params";
import { COMPUTED_OUT, elementOf, elementwise, numbered } from "../ports";
import { compare, RELATIONS } from "../switching";
import { constant } from "../terms";

const SIGNS = { ">": ">", ">=": "≥", "<": "<", "<=": "≤", "==": "=", "!=": "≠" };
const RULES = elementwise("level");

export default defineBlock({
  type: "compare",
  title: "Compare",
  category: "Nonlinear",
  keywords: ["relational operator", "comparison", "greater", "less", "threshold", "compare to constant"],
  icon: "M6 5L18 10L6 15M6 20H18",
  help: "1 while in1 stands in the relation to in2, or to a fixed level, and else 0. The output is stepwise, so it can drive an event port.",
  params: {
    relation: choice({ label: "Relation", help: "Of in1 to the other.", options: RELATIONS, default: ">" }),
    level: optional(vector({ label: "Level", help: "What in1 is compared with. Empty: a second input." })),
  },
  ports: ({ level }) => ({ inputs: numbered("in", level ? 1 : 2, "signal"), outputs: COMPUTED_OUT }),
  follows: () => ["level"],
  face: ({ relation, level }) => ({ kind: "text", text: SIGNS[relation] + (level ? ` ${vectorText(level)}` : "") }),
  widths: ({ level = [] }, inputs) => RULES.widths({ level }, inputs),
  checkWidths: ({ level = [] }, inputs, ports) => RULES.checkWidths({ level }, inputs, ports),
  compute({ relation, level }, builder) {
    const [width] = builder.outputWidths;
    const second = level ? [] : builder.input(1, width);
    const other = (index: number) => (level ? constant(elementOf(level, index)) : second[index]);
    return [builder.input(0, width).map((u, index) => compare(builder, u, relation, other(index)))];
  },
});
