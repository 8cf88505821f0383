import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";
import { formula } from "../terms";

export default defineBlock({
  type: "gain",
  title: "Gain",
  category: "Arithmetic",
  keywords: ["scale", "multiply", "amplify"],
  icon: "M5 4L20 12L5 20Z",
  help: "Multiplies a signal by a number: out = gain · in. A list gives each element its own.",
  params: { gain: vector({ label: "Gain", help: "The factor.", suggested: 1 }) },
  ports: () => IN_AND_OUT,
  face: ({ gain }) => ({ kind: "triangle", text: vectorText(gain) }),
  ...elementwise("gain"),
  compute: ({ gain }, builder) => [
    builder.input(0, builder.outputWidths[0]).map((u, index) => formula`${elementOf(gain, index)} * ${u}`),
  ],
});
