import { Cadence, tickAfter, toTicks } from "../../sim/devs/time";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { each, number, period, vector } from "../params";
import { elementOf, elementwise, HELD_SOURCE } from "../ports";
import { sideBySide, waveformSource } from "../waveform";

export default defineBlock({
  type: "pulse",
  title: "Pulse",
  category: "Sources",
  keywords: ["pulse generator", "square", "pwm"],
  help: "A train of pulses: bias + amplitude from delay + k·period, for duty·period, and bias between them.",
  params: {
    amplitude: vector({ label: "Amplitude", help: "The height of a pulse.", default: 1 }),
    period: each(period({ label: "Period", help: "From the start of one pulse to the next.", suggested: 0.5 })),
    duty: each(
      number({ label: "Duty", help: "The share of a period that a pulse lasts.", default: 0.5, min: 0, max: 1 }),
    ),
    delay: each(
      number({ label: "Delay", unit: "s", help: "When the first pulse starts.", default: 0, min: -1e9, max: 1e9 }),
    ),
    bias: vector({ label: "Bias", help: "The output between pulses.", default: 0 }),
  },
  ports: () => HELD_SOURCE,
  follows: () => ["amplitude", "duty", "bias"],
  face: () => curve("M1 19H4V5H10V19H15V5H21V19H23"),
  ...elementwise("amplitude", "period", "duty", "delay", "bias"),
  create: (params, site) =>
    waveformSource(params, site, (tuned, width) =>
      sideBySide(width, (index) => {
        const lists = [tuned.amplitude, tuned.period, tuned.duty, tuned.delay, tuned.bias];
        const [amplitude, period, duty, delay, bias] = lists.map((values) => elementOf(values, index));
        const [low, high] = [[bias], [bias + amplitude]];
        const starts = new Cadence(toTicks(delay), period);
        return (now) => {
          const k = Math.max(starts.indexAt(now), -1);
          const nextStart = Math.max(starts.at(k + 1), tickAfter(now));
          const end = duty === 1 ? nextStart : Math.min(starts.at(k) + toTicks(duty * period), nextStart);
          return k >= 0 && now < end ? { value: high, until: end } : { value: low, until: nextStart };
        };
      }),
    ),
});
