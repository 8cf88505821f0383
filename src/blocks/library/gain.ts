import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { flag, matrix, param, vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT, requireWidth } from "../ports";
import { formula, weightedSum } from "../terms";

type Gain = number[] | number[][];

const isMatrix = (gain: Gain): gain is number[][] => Array.isArray(gain[0]);

const INFO = {
  label: "Gain",
  help: "A number, a list with a factor for each element, or a matrix as a list of rows.",
  suggested: 1,
};
const [FACTORS, ROWS, BY_ELEMENT] = [vector(INFO), matrix(INFO), elementwise("gain")];

const GAIN = param<Gain>(
  "matrix",
  "a finite number, a list of such, or a list of equally long rows",
  INFO,
  (value, names) => FACTORS.read(value, names) ?? ROWS.read(value, names),
);

const gainOf = ({ gain, asRow }: { gain: Gain; asRow: boolean }): Gain =>
  asRow && gain.length > 1 && !isMatrix(gain) ? [gain] : gain;

function textOf(gain: Gain): string {
  if (!isMatrix(gain)) return vectorText(gain);
  return gain.length === 1 ? `${vectorText(gain[0])}·u` : `${gain.length}×${gain[0].length}`;
}

export default defineBlock({
  type: "gain",
  title: "Gain",
  category: "Arithmetic",
  keywords: ["scale", "multiply", "amplify", "matrix", "state feedback"],
  icon: "M5 4L20 12L5 20Z",
  help: "Multiplies a signal by a number: out = gain · in. A list gives each element its own, and a matrix such as [[1, 2]] multiplies the vector.",
  params: {
    gain: GAIN,
    asRow: flag({
      label: "List as a row",
      help: "Takes a plain list as a matrix of one row, so that the output is a scalar.",
      appliesIf: ({ gain, asRow }) => asRow === true || (Array.isArray(gain) && gain.length > 1 && !isMatrix(gain)),
    }),
  },
  ports: () => IN_AND_OUT,
  follows: () => ["gain"],
  face: (params) => ({ kind: "triangle", text: textOf(gainOf(params)) }),
  widths(params, inputs) {
    const gain = gainOf(params);
    return isMatrix(gain) ? [gain.length] : BY_ELEMENT.widths({ gain }, inputs);
  },
  checkWidths(params, inputs, ports) {
    const gain = gainOf(params);
    return isMatrix(gain)
      ? requireWidth(gain[0].length, inputs, ports)
      : BY_ELEMENT.checkWidths({ gain }, inputs, ports);
  },
  compute(params, builder) {
    const gain = gainOf(params);
    const input = builder.input(0, isMatrix(gain) ? gain[0].length : builder.outputWidths[0]);
    if (isMatrix(gain)) return [gain.map((row) => weightedSum(row, input))];
    return [input.map((u, index) => formula`${elementOf(gain, index)} * ${u}`)];
  },
});
