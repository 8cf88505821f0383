import { defineBlock } from "../define";

export default defineBlock({
  type: "outport",
  title: "Output port",
  category: "Structure",
  keywords: ["outport", "out1"],
  help: "Gives the subsystem around it an output, named by this block's id. Signals and events pass alike.",
  idStem: "out",
  params: {},
  ports: () => ({ inputs: [{ name: "in", kind: "border" }], outputs: [] }),
  face: () => ({ kind: "port" }),
});
