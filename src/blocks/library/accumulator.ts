import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { requireOrderedLimits } from "../limits";
import { choice, flag, vector } from "../params";
import { elementOf, elementwise } from "../ports";

/** The share of a sample that is in the output at once. */
const SHARES = { forward: 0, backward: 1, trapezoid: 0.5 };
const NUMERATORS = { forward: "K", backward: "Kz", trapezoid: "K(z + 1)/2" };

const params = {
  gain: vector({ label: "Gain", help: "On each sample. For an integral, give the sample time.", default: 1 }),
  method: choice({
    label: "Method",
    help: "forward adds a sample at the next one, backward at once, and trapezoid half at each.",
    options: ["forward", "backward", "trapezoid"],
    default: "forward",
  }),
  initial: vector({ label: "Initial value", help: "The sum before the first sample.", default: 0 }),
  startsAtInitial: flag({
    label: "First output is the initial value",
    help: "It leaves out what the first sample would add at once.",
    appliesIf: ({ method }) => method !== "forward",
  }),
  lower: vector({ label: "Lower limit", help: "The sum stops there.", default: "=-inf", allowsInfinity: true }),
  upper: vector({ label: "Upper limit", help: "Likewise.", default: "=inf", allowsInfinity: true }),
  sampleTime: SAMPLE_TIME,
};

export default defineBlock({
  type: "accumulator",
  title: "Accumulator",
  keywords: ["discrete integrator", "running sum"],
  icon: "M18 7V4H6L13 12L6 20H18V17",
  help: "Adds up the samples of its input: out[k + 1] = out[k] + gain · in[k]. It is the discrete-time integrator.",
  params,
  face: ({ method }) => ({ kind: "fraction", over: NUMERATORS[method], under: "z − 1" }),
  check: ({ lower, upper }) => requireOrderedLimits(lower, upper),
  ...elementwise("gain", "initial", "lower", "upper"),
  ...sampled<typeof params>({
    feedsThrough: ({ method }) => method !== "forward",
    system({ gain, method, initial, startsAtInitial, lower, upper }, width) {
      const state = Float64Array.from({ length: width }, (_, index) => elementOf(initial, index));
      const share = SHARES[method];
      let atOnce = startsAtInitial ? 0 : share;
      const added = (sum: number, part: number, u: number, index: number) =>
        Math.min(
          Math.max(part === 0 ? sum : sum + part * elementOf(gain, index) * u, elementOf(lower, index)),
          elementOf(upper, index),
        );
      return {
        inputWidth: width,
        state,
        output: (input, out) => input.forEach((u, index) => (out[index] = added(state[index], atOnce, u, index))),
        update(input) {
          input.forEach(
            (u, index) => (state[index] = added(added(state[index], atOnce, u, index), 1 - share, u, index)),
          );
          atOnce = share;
        },
      };
    },
  }),
});
