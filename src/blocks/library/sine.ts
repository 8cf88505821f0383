import { defineBlock } from "../define";
import { curve } from "../faces";
import { vector } from "../params";
import { COMPUTED_SOURCE, elementOf, elementwise } from "../ports";
import { formula, time } from "../terms";

export default defineBlock({
  type: "sine",
  title: "Sine",
  category: "Sources",
  keywords: ["sine wave", "sin", "oscillation"],
  help: "A sine wave: out = amplitude · sin(frequency · t + phase) + bias.",
  params: {
    amplitude: vector({ label: "Amplitude", help: "Half the swing.", default: 1 }),
    frequency: vector({
      label: "Frequency",
      unit: "rad/s",
      help: "For f in hertz, write =2*pi*f.",
      suggested: "=2*pi",
    }),
    phase: vector({ label: "Phase", unit: "rad", help: "The angle at time 0.", default: 0 }),
    bias: vector({ label: "Bias", help: "The level that it swings about.", default: 0 }),
  },
  ports: () => COMPUTED_SOURCE,
  follows: () => ["amplitude", "phase", "bias"],
  face: () => curve("M2 12C5 1 9 1 12 12S19 23 22 12"),
  ...elementwise("amplitude", "frequency", "phase", "bias"),
  compute: (params, { outputWidths }) => [
    Array.from({ length: outputWidths[0] }, (_, index) => {
      const [amplitude, frequency, phase, bias] = [params.amplitude, params.frequency, params.phase, params.bias].map(
        (values) => elementOf(values, index),
      );
      const wave = formula`${amplitude} * Math.sin(${frequency} * ${time()} + ${phase}) + ${bias}`;
      return { ...wave, timeScale: 0.5 / Math.abs(frequency) };
    }),
  ],
});
