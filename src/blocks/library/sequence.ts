import { defineBlock } from "../define";
import { curve } from "../faces";
import { choice, matrix, vector } from "../params";
import { COMPUTED_SOURCE } from "../ports";
import { BEYOND, playPoints } from "../segments";

/** A plain list has one value for each time. */
const rowsOf = ({ times, values }: { times: number[]; values: number[][] }) =>
  values.length === 1 && times.length > 1 ? values[0].map((value) => [value]) : values;

export default defineBlock({
  type: "sequence",
  title: "Sequence",
  category: "Sources",
  keywords: ["repeating sequence", "sawtooth", "triangle wave", "time series", "profile"],
  help: "A signal through given points in time, with straight lines or steps between them. Repeated, it is a sawtooth or any other wave.",
  params: {
    times: vector({
      label: "Times",
      unit: "s",
      help: "In rising order. Two that are equal make a jump.",
      suggested: [0, 0.5],
    }),
    values: matrix({
      label: "Values",
      help: "One for each time, or a row for each, which gives a vector.",
      suggested: [0, 1],
    }),
    between: choice({
      label: "Between points",
      help: "hold gives a stepwise signal.",
      options: ["linear", "hold"],
      default: "linear",
    }),
    before: choice({
      label: "Before the first",
      help: "extend continues the first line.",
      options: BEYOND,
      default: "hold",
    }),
    after: choice({
      label: "After the last",
      help: "repeat starts again from time 0, so the last time is the period.",
      options: [...BEYOND, "repeat"],
      default: "hold",
      suggested: "repeat",
    }),
  },
  ports: () => COMPUTED_SOURCE,
  face: () => curve("M2 19L12 5V19L22 5V19"),
  check(params) {
    const [{ times, after }, { length }] = [params, rowsOf(params)];
    if (length !== times.length)
      return {
        param: "values",
        cause: `It has ${times.length} times but ${length} values.`,
        cure: "Give one for each time.",
      };
    const at = times.findIndex((value, index) => value < times[index - 1]);
    if (at >= 0)
      return {
        param: "times",
        cause: `The time ${times[at]} comes after ${times[at - 1]}.`,
        cure: "Sort the points by time.",
      };
    if (after !== "repeat" || times[length - 1] >= 1e-12) return undefined;
    return {
      param: "times",
      cause: "It repeats, but its last time is not above 0.",
      cure: "End the times with the period.",
    };
  },
  widths: (params) => [rowsOf(params)[0].length],
  compute(params, builder) {
    const rows = rowsOf(params);
    const columns = () => rows[0].map((_, column) => rows.map((row) => row[column]));
    return [playPoints(builder, params.between === "hold", () => ({ ...params, columns: columns() }))];
  },
});
