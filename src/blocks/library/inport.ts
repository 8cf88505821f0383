import { defineBlock } from "../define";

export default defineBlock({
  type: "inport",
  title: "Input port",
  category: "Structure",
  keywords: ["inport", "in1"],
  help: "Gives the subsystem around it an input, named by this block's id. Signals and events pass alike.",
  idStem: "in",
  params: {},
  ports: () => ({ inputs: [], outputs: [{ name: "out", kind: "border" }] }),
  face: () => ({ kind: "port" }),
});
