import { defineBlock } from "../define";
import { COMPUTED_OUT } from "../ports";
import { TAGGED } from "../tagged";

export default defineBlock({
  type: "from",
  title: "From",
  icon: "M22 12L16 6H3V18H16Z",
  help: "Gives the signal of the goto block with its tag. It takes the nearest: in its own subsystem first, then in each around that.",
  ports: () => ({ inputs: [{ name: "in", kind: "signal", isHidden: true }], outputs: COMPUTED_OUT }),
  face: ({ tag }) => ({ kind: "tag", text: tag, isSource: true }),
  ...TAGGED,
});
