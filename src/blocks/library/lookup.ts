import { lastAtOrBelow } from "../../sim/ports/search";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { choice, vector } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { captured, formula } from "../terms";

export default defineBlock({
  type: "lookup",
  title: "Lookup table",
  category: "Nonlinear",
  keywords: ["1-d lookup", "interpolate", "characteristic", "map", "curve"],
  help: "A function given by points, with straight lines or steps between them.",
  params: {
    x: vector({ label: "Inputs", help: "In rising order. Two that are equal make a jump.", suggested: [-1, 0, 1] }),
    y: vector({ label: "Outputs", help: "One for each input.", suggested: [-1, 0, 2] }),
    between: choice({
      label: "Between points",
      help: "hold keeps the output of the point below.",
      options: ["linear", "hold"],
      default: "linear",
    }),
    beyond: choice({
      label: "Beyond the ends",
      help: "Keep the last output, or continue the last line.",
      options: ["hold", "extend"],
      default: "hold",
      appliesIf: ({ between }) => between === "linear",
    }),
  },
  ports: () => IN_AND_OUT,
  face: () => curve("M2 20L8 17L13 7L22 4"),
  check({ x, y }) {
    if (x.length !== y.length)
      return {
        param: "y",
        cause: `It has ${x.length} inputs but ${y.length} outputs.`,
        cure: "Give one output for each input.",
      };
    const at = x.findIndex((value, index) => value < x[index - 1]);
    return at < 0
      ? undefined
      : { param: "x", cause: `The input ${x[at]} comes after ${x[at - 1]}.`, cure: "Sort the points by their inputs." };
  },
  ...elementwise(),
  compute({ x, y, between, beyond }, builder) {
    const last = x.length - 1;
    const slopeFrom = (point: number) =>
      x[point + 1] > x[point] ? (y[point + 1] - y[point]) / (x[point + 1] - x[point]) : 0;
    /** Segment −1 lies before the first point. */
    const valueOn = (segment: number, u: number) => {
      const point = Math.max(segment, 0);
      const slope = between === "hold" ? 0 : slopeFrom(beyond === "extend" ? Math.min(point, last - 1) : segment);
      return slope === 0 ? y[point] : y[point] + slope * (u - x[point]);
    };
    const segmentOf = (u: number) => (Number.isNaN(u) ? NaN : lastAtOrBelow(x, u));
    const table = captured((segment: number, u: number) => (Number.isNaN(segment) ? NaN : valueOn(segment, u)));
    return [
      builder.input(0).map((u) => formula`${table}(${builder.level(u, segmentOf)}, ${between === "hold" ? 0 : u})`),
    ];
  },
});
