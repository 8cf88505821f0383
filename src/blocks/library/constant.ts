import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { vector } from "../params";
import { COMPUTED_SOURCE, elementwise } from "../ports";
import { constant } from "../terms";

export default defineBlock({
  type: "constant",
  title: "Constant",
  category: "Sources",
  keywords: ["value", "level", "set point"],
  icon: "M3 12H21",
  help: "A value that never changes. A list gives a vector.",
  params: { value: vector({ label: "Value", help: "The output.", suggested: 1, allowsInfinity: true }) },
  ports: () => COMPUTED_SOURCE,
  follows: () => ["value"],
  face: ({ value }) => ({ kind: "text", text: vectorText(value) }),
  ...elementwise("value"),
  compute: ({ value }) => [value.map(constant)],
});
