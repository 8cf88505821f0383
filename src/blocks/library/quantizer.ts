import { defineBlock } from "../define";
import { curve } from "../faces";
import { positive } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { formula } from "../terms";

/** Sends a half, and one that division has made a last bit smaller, away from zero. */
const NUDGE = 1 + 2 * Number.EPSILON;

export default defineBlock({
  type: "quantizer",
  title: "Quantiser",
  category: "Discrete",
  keywords: ["quantizer", "round", "resolution", "a/d", "encoder"],
  help: "Rounds a signal to the nearest multiple of an interval, and a half away from zero. It does not sample.",
  params: { interval: positive({ label: "Interval", help: "From one level to the next.", suggested: 0.1 }) },
  ports: () => IN_AND_OUT,
  follows: () => ["interval"],
  face: () => curve("M2 20H7V15H12V9H17V4H22"),
  ...elementwise(),
  // As a switch between the nearest even and the nearest odd level, each step is a corner that a solver locates.
  compute: ({ interval }, builder) => [
    builder.input(0).map((u) => {
      const level = formula`${u} / ${interval} * ${NUDGE}`;
      const even = formula`2 * Math.round(${level} / 2)`;
      const odd = formula`2 * Math.floor(${level} / 2) + 1`;
      return formula`${interval} * ${builder.branch(formula`0.5 - Math.abs(${level} - ${even})`, even, odd)}`;
    }),
  ],
});
