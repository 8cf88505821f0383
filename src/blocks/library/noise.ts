import { Cadence, tickAfter } from "../../sim/devs/time";
import { drawNormal } from "../../sim/devs/random";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { choice, period, vector } from "../params";
import { elementOf, elementwise, HELD_SOURCE } from "../ports";
import { waveformSource } from "../waveform";

export default defineBlock({
  type: "noise",
  title: "Noise",
  category: "Sources",
  keywords: ["random number", "band-limited white noise", "gaussian", "uniform", "disturbance"],
  help: "A new random number at each sample, from the block's own stream. For white noise of the spectral density P, give the deviation =sqrt(P / sampleTime).",
  params: {
    distribution: choice({
      label: "Distribution",
      help: "uniform lies within √3 deviations of the mean.",
      options: ["normal", "uniform"],
      default: "normal",
    }),
    mean: vector({ label: "Mean", help: "A list gives independent elements.", default: 0 }),
    deviation: vector({ label: "Deviation", help: "The standard deviation.", default: 1 }),
    sampleTime: period({ label: "Sample time", help: "How long each number is held.", suggested: 0.01 }),
  },
  ports: () => HELD_SOURCE,
  follows: () => ["mean", "deviation"],
  face: () => curve("M2 13L5 7L7 17L10 4L12 15L15 9L17 20L20 8L22 13"),
  check: ({ deviation }) =>
    deviation.some((value) => value < 0)
      ? { param: "deviation", cause: "A standard deviation is below 0.", cure: "Give it 0 or more." }
      : undefined,
  ...elementwise("mean", "deviation"),
  create(params, site) {
    const stream = site.context.streams.ofBlock(site.identity);
    const draw = () => (params.distribution === "normal" ? drawNormal(stream) : Math.sqrt(12) * (stream() - 0.5));
    const samples = new Cadence(0, params.sampleTime);
    let sample = { value: [0], until: 0 };
    // A waveform is asked more than once for one instant.
    return waveformSource(params, site, ({ mean, deviation }, length) => (now) => {
      if (now < sample.until) return sample;
      const value = Array.from({ length }, (_, index) => elementOf(mean, index) + elementOf(deviation, index) * draw());
      return (sample = { value, until: Math.max(samples.at(samples.indexAt(now) + 1), tickAfter(now)) });
    });
  },
});
