import { defineBlock } from "../define";

export default defineBlock({
  type: "outport",
  title: "Output port",
  category: "Structure",
  keywords: ["outport", "out1"],
  icon: "M14 8H18A4 4 0 0 1 18 16H14A4 4 0 0 1 14 8M1 12H9M6 9L9 12L6 15",
  help: "Gives the subsystem around it an output, named by this block's id. Signals and events pass alike.",
  idStem: "out",
  params: {},
  ports: () => ({ inputs: [{ name: "in", kind: "border" }], outputs: [] }),
  face: () => ({ kind: "port" }),
});
