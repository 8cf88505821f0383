import { defineBlock } from "../define";
import { curve } from "../faces";
import { SIGNAL_IN } from "../ports";

export default defineBlock({
  type: "terminator",
  title: "Terminator",
  category: "Signals",
  keywords: ["unused", "cap", "discard"],
  help: "Does nothing with its input. It shows that an output is left unused on purpose.",
  params: {},
  ports: () => ({ inputs: SIGNAL_IN, outputs: [] }),
  face: () => curve("M3 12H17M10 5H17V19H10"),
  compute: () => [],
});
