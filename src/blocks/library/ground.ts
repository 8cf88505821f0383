import { defineBlock } from "../define";
import { curve } from "../faces";
import { COMPUTED_SOURCE } from "../ports";

export default defineBlock({
  type: "ground",
  title: "Ground",
  category: "Sources",
  keywords: ["zero", "unused"],
  help: "Zeros, as many as its reader takes. It shows that an input is left open on purpose.",
  params: {},
  ports: () => COMPUTED_SOURCE,
  face: () => curve("M22 6H10V13M3 13H17M6 17H14M9 21H11"),
  widths: () => [0],
  compute: () => [[]],
});
