import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";
import { formula } from "../terms";

export default defineBlock({
  type: "bias",
  title: "Bias",
  category: "Arithmetic",
  keywords: ["offset", "shift"],
  icon: "M3 20H21M12 4V14M7 9H17",
  help: "Adds a number to a signal: out = in + bias.",
  params: { bias: vector({ label: "Bias", help: "A list gives each element its own.", suggested: 1 }) },
  ports: () => IN_AND_OUT,
  follows: () => ["bias"],
  face: ({ bias }) => ({ kind: "text", text: `u + ${vectorText(bias)}`.replace("+ -", "− ") }),
  ...elementwise("bias"),
  compute: ({ bias }, builder) => [
    builder.input(0, builder.outputWidths[0]).map((u, index) => formula`${u} + ${elementOf(bias, index)}`),
  ],
});
