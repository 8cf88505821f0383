import { defineBlock } from "../define";
import { SIGNAL_IN } from "../ports";
import { TAGGED } from "../tagged";

export default defineBlock({
  type: "goto",
  title: "Goto",
  icon: "M2 12L8 6H21V18H8Z",
  help: "Passes a signal, without a wire, to each from block with the same tag.",
  ports: () => ({ inputs: SIGNAL_IN, outputs: [{ name: "out", kind: "computed", isHidden: true }] }),
  face: ({ tag }) => ({ kind: "tag", text: tag, isSource: false }),
  ...TAGGED,
});
