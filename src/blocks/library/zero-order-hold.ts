import { defineBlock } from "../define";
import { SAMPLE_TIME, sampled } from "../discrete";
import { curve } from "../faces";
import { elementwise } from "../ports";

const params = { sampleTime: SAMPLE_TIME };

export default defineBlock({
  type: "zeroOrderHold",
  title: "Zero-order hold",
  keywords: ["zoh", "sample and hold", "sampler"],
  help: "Samples its input, and holds that value until the next sample.",
  idStem: "hold",
  params,
  face: () => curve("M2 19H6V12H10V5H15V9H19V15H23"),
  ...elementwise(),
  ...sampled<typeof params>({
    feedsThrough: () => true,
    system: (_, width) => ({
      inputWidth: width,
      state: new Float64Array(0),
      output: (input, out) => out.set(input),
      update() {},
    }),
  }),
});
