import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { exponentText } from "../faces";
import { count, vector } from "../params";
import { elementOf, elementwise } from "../ports";

const params = {
  initial: vector({ label: "Initial value", help: "The output until the first sample has come through.", default: 0 }),
  samples: count({ label: "Samples", help: "How many samples back it reaches.", default: 1, min: 1, max: 100_000 }),
  sampleTime: SAMPLE_TIME,
};

export default defineBlock({
  type: "unitDelay",
  title: "Unit delay",
  keywords: ["1/z", "memory", "previous"],
  icon: "M5 10H12L5 19H12M14 7H17M20 10V4L19 5",
  help: "Gives the previous sample of its input: out[k] = in[k − 1], or an earlier one.",
  idStem: "delay",
  params,
  face: ({ samples }) => ({ kind: "fraction", over: "1", under: `z${exponentText(samples)}` }),
  ...elementwise("initial"),
  ...sampled<typeof params>({
    feedsThrough: () => false,
    system({ initial, samples }, width) {
      const state = Float64Array.from({ length: width * samples }, (_, index) => elementOf(initial, index % width));
      const oldest = state.subarray(0, width);
      return {
        inputWidth: width,
        state,
        output: (_, out) => out.set(oldest),
        update: (input) => state.copyWithin(0, width).set(input, state.length - width),
      };
    },
  }),
});
