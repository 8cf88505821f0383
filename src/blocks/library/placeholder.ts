import { defineBlock } from "../define";
import { count, flag, text } from "../params";
import { numbered } from "../ports";
import { constant } from "../terms";

export default defineBlock({
  type: "placeholder",
  title: "Placeholder",
  category: "Structure",
  isUnlisted: true,
  keywords: [],
  icon: "M4 4H20V20H4ZM12 8V13M12 16V16.5",
  help: "Keeps the place and the wires of a block that an import could not convert. The model cannot run until it is replaced, unless it is skipped. It is not in the palette.",
  params: {
    was: text({ label: "Was", help: "What it stands for.", default: "unknown" }),
    reason: text({ label: "Reason", help: "Why that was not converted.", default: "Tickloom has no such block." }),
    inputs: count({ label: "Inputs", help: "Each takes a signal of any width.", default: 1, min: 0 }),
    outputs: count({ label: "Outputs", help: "How many it has.", default: 1, min: 0 }),
    isSkipped: flag({ label: "Skipped", help: "Lets the model run without it. Its outputs are then 0." }),
  },
  ports: ({ inputs, outputs }) => ({
    inputs: numbered("in", inputs, "signal"),
    outputs: numbered("out", outputs, "computed"),
  }),
  // There is room only for what tells it from others.
  face: ({ was, isSkipped }) => ({
    kind: "card",
    family: isSkipped ? "skipped" : "placeholder",
    file: was.replace(/^(.*\/|S-Function )(TrueTime )?(?=.)/, ""),
  }),
  check: ({ was, reason, isSkipped }) =>
    isSkipped
      ? undefined
      : { cause: `This block (${was}) was not converted. ${reason}`, cure: "Replace it with blocks that do the same." },
  // Stated, so that the widths are unknown while it is at fault, and nothing after it is complained of.
  widths: ({ outputs }) => Array<number>(outputs).fill(1),
  compute: ({ outputs }) => Array.from({ length: outputs }, () => [constant(0)]),
});
