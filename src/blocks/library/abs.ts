import { defineBlock } from "../define";
import { curve } from "../faces";
import { elementwise, IN_AND_OUT } from "../ports";
import { absolute } from "../switching";

export default defineBlock({
  type: "abs",
  title: "Absolute value",
  category: "Nonlinear",
  keywords: ["abs", "magnitude", "rectify"],
  help: "The size of a signal, without its sign: out = |in|.",
  params: {},
  ports: () => IN_AND_OUT,
  face: () => curve("M2 6L12 19L22 6"),
  ...elementwise(),
  compute: (_, builder) => [builder.input(0).map((u) => absolute(builder, u))],
});
