import { defineBlock } from "../define";

export default defineBlock({
  type: "inport",
  title: "Input port",
  category: "Structure",
  keywords: ["inport", "in1"],
  icon: "M6 8H10A4 4 0 0 1 10 16H6A4 4 0 0 1 6 8M14 12H22M19 9L22 12L19 15",
  help: "Gives the subsystem around it an input, named by this block's id. Signals and events pass alike.",
  idStem: "in",
  params: {},
  ports: () => ({ inputs: [], outputs: [{ name: "out", kind: "border" }] }),
  face: () => ({ kind: "port" }),
});
