import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { vector } from "../params";
import { elementOf, elementwise } from "../ports";

const params = {
  initial: vector({ label: "Initial value", help: "The output until the second sample.", default: 0 }),
  sampleTime: SAMPLE_TIME,
};

export default defineBlock({
  type: "unitDelay",
  title: "Unit delay",
  keywords: ["1/z", "memory", "previous"],
  icon: "M5 10H12L5 19H12M14 7H17M20 10V4L19 5",
  help: "Gives the previous sample of its input: out[k] = in[k − 1].",
  idStem: "delay",
  params,
  face: () => ({ kind: "fraction", over: "1", under: "z" }),
  ...elementwise("initial"),
  ...sampled<typeof params>({
    feedsThrough: () => false,
    system({ initial }, width) {
      const state = Float64Array.from({ length: width }, (_, index) => elementOf(initial, index));
      return { inputWidth: width, state, output: (_, out) => out.set(state), update: (input) => state.set(input) };
    },
  }),
});
