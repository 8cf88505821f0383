import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { isWhole, list } from "../params";
import { IN_AND_OUT } from "../ports";
import { constant } from "../terms";

export default defineBlock({
  type: "selector",
  title: "Selector",
  category: "Signals",
  keywords: ["element", "index", "pick", "reorder", "scatter"],
  icon: "M3 6H8M3 12H21M3 18H8M8 3V21",
  help: "Picks elements of a vector. In a subsystem with copies, =index gives each copy its own.",
  idStem: "pick",
  params: {
    elements: list({
      label: "Elements",
      help: "Counted from 1, in any order. With none, it gives 0.",
      wanted: "whole numbers from 1",
      fits: isWhole(1),
      suggested: 1,
    }),
  },
  ports: () => IN_AND_OUT,
  face: ({ elements }) => ({ kind: "text", text: elements.length === 1 ? `[${elements[0]}]` : vectorText(elements) }),
  widths: ({ elements }) => [Math.max(elements.length, 1)],
  checkWidths({ elements }, [width]) {
    const missing = width === 0 ? undefined : elements.find((element) => element > width);
    if (missing === undefined) return undefined;
    return {
      param: "elements",
      cause: `It asks for element ${missing}, but its input has the width ${width}.`,
      cure: "Pick a lower one, or widen the signal.",
    };
  },
  compute({ elements }, builder) {
    const input = builder.input(0);
    return [elements.length === 0 ? [constant(0)] : elements.map((element) => input[element - 1] ?? constant(0))];
  },
});
