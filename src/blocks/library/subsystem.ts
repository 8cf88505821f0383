import { LIMITS } from "../../model/limits";
import { defineBlock } from "../define";
import { count, definitionName, names, optional } from "../params";

export default defineBlock({
  type: "subsystem",
  title: "Subsystem",
  category: "Structure",
  keywords: ["group", "coupled", "copies", "definition"],
  icon: "M2 4H22V20H2ZM6 8H18V16H6Z",
  help: "A diagram inside a block: a coupled DEVS model. Its ports are the input and output ports that it holds.",
  params: {
    definition: optional(definitionName({ label: "Definition", help: "A shared diagram to use in place of its own." })),
    count: optional(
      count({
        label: "Copies",
        help: "Makes numbered copies, each with its index. All get each input, and an output gathers theirs.",
        min: 0,
        max: LIMITS.blocks,
      }),
    ),
    chain: names({
      label: "Chain",
      help: "Pairs of an output and an input, such as out, in. Each copy's output then feeds the next copy's input, and a wire to that input reaches only the first.",
      default: [],
      appliesIf: ({ count }) => count !== undefined,
    }),
  },
  // The compiler finds them among its blocks.
  ports: () => ({ inputs: [], outputs: [] }),
  check: ({ chain }) =>
    chain.length % 2 === 0
      ? undefined
      : {
          param: "chain",
          cause: `"${chain.at(-1)}" has no partner in the chain.`,
          cure: "Name an output, and then the input that it feeds.",
        },
  face: () => ({ kind: "subsystem" }),
});
