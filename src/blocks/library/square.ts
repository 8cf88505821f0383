import { Cadence, tickAfter, toTicks } from "../../sim/devs/time";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { each, number, period, vector } from "../params";
import { elementOf, elementwise, HELD_SOURCE } from "../ports";
import { sideBySide, waveformSource } from "../waveform";

export default defineBlock({
  type: "square",
  title: "Square wave",
  category: "Sources",
  keywords: ["signal generator", "reference", "alternate"],
  help: "bias + amplitude in the first half of each period, and bias − amplitude in the second.",
  params: {
    amplitude: vector({ label: "Amplitude", help: "Half the swing. Below 0, it starts low.", default: 1 }),
    period: each(period({ label: "Period", help: "Of one whole wave.", suggested: 0.5 })),
    delay: number({
      label: "Shift",
      unit: "s",
      help: "When a period begins. The wave runs before that, too.",
      default: 0,
      min: -1e9,
      max: 1e9,
    }),
    bias: vector({ label: "Bias", help: "The level that it swings about.", default: 0 }),
  },
  ports: () => HELD_SOURCE,
  follows: () => ["amplitude", "bias"],
  face: () => curve("M2 12V5H12V19H22V12"),
  ...elementwise("amplitude", "period", "bias"),
  create: (params, site) =>
    waveformSource(params, site, ({ amplitude, period, delay, bias }, width) =>
      sideBySide(width, (index) => {
        const levels = [1, -1].map((sign) => [elementOf(bias, index) + sign * elementOf(amplitude, index)]);
        const halves = new Cadence(toTicks(delay), elementOf(period, index) / 2);
        return (now) => {
          const half = halves.indexAt(now);
          return { value: levels[Math.abs(half % 2)], until: Math.max(halves.at(half + 1), tickAfter(now)) };
        };
      }),
    ),
});
