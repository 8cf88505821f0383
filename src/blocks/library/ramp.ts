import { NEVER, toTicks } from "../../sim/devs/time";
import { StepwiseSource } from "../../sim/discrete/stepwise-source";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { each, finite, vector } from "../params";
import { COMPUTED_SOURCE, elementOf, elementwise } from "../ports";
import { formula, time } from "../terms";
import { sideBySide } from "../waveform";

export default defineBlock({
  type: "ramp",
  title: "Ramp",
  category: "Sources",
  keywords: ["slope", "linear", "reference"],
  help: "Stays level until its start, and then rises steadily: out = initial + slope · (t − start).",
  params: {
    slope: vector({ label: "Slope", unit: "1/s", help: "How much it rises in a second.", default: 1 }),
    start: each(finite({ label: "Start", unit: "s", help: "When it begins to.", default: 0 })),
    initial: vector({ label: "Initial value", help: "The output until then.", default: 0 }),
  },
  ports: () => COMPUTED_SOURCE,
  follows: () => ["slope", "initial"],
  face: () => curve("M2 19H9L22 5"),
  ...elementwise("slope", "start", "initial"),
  compute({ slope, start, initial }, builder) {
    const hasBegun = builder.companion({
      width: start.length,
      create: ({ identity, context, held }) =>
        new StepwiseSource(
          identity,
          context,
          held,
          sideBySide(start.length, (index) => {
            const begins = toTicks(start[index]);
            return (now) => (now < begins ? { value: [0], until: begins } : { value: [1], until: NEVER });
          }),
        ),
    });
    const elapsed = start.map((begins, index) => formula`${hasBegun[index]} ? ${time()} - ${begins} : 0`);
    return [
      Array.from(
        { length: builder.outputWidths[0] },
        (_, index) => formula`${elementOf(initial, index)} + ${elementOf(slope, index)} * ${elementOf(elapsed, index)}`,
      ),
    ];
  },
});
