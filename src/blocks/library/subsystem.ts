import { LIMITS } from "../../model/limits";
import { defineBlock } from "../define";
import { count, definitionName, optional } from "../params";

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
  },
  // The compiler finds them among its blocks.
  ports: () => ({ inputs: [], outputs: [] }),
  face: () => ({ kind: "subsystem" }),
});
