import { NEVER, toTicks } from "../../sim/devs/time";
import { StepwiseSource } from "../../sim/discrete/stepwise-source";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { finite, vector } from "../params";
import { COMPUTED_SOURCE, elementOf, elementwise } from "../ports";
import { formula, time } from "../terms";

export default defineBlock({
  type: "ramp",
  title: "Ramp",
  category: "Sources",
  keywords: ["slope", "linear", "reference"],
  help: "Stays level until its start, and then rises steadily: out = initial + slope · (t − start).",
  params: {
    slope: vector({ label: "Slope", unit: "1/s", help: "How much it rises in a second.", default: 1 }),
    start: finite({ label: "Start", unit: "s", help: "When it begins to.", default: 0 }),
    initial: vector({ label: "Initial value", help: "The output until then.", default: 0 }),
  },
  ports: () => COMPUTED_SOURCE,
  follows: () => ["slope", "initial"],
  face: () => curve("M2 19H9L22 5"),
  ...elementwise("slope", "initial"),
  compute({ slope, start, initial }, builder) {
    const begins = toTicks(start);
    const [hasBegun] = builder.companion({
      create: ({ identity, context, held }) =>
        new StepwiseSource(identity, context, held, (now) =>
          now < begins ? { value: [0], until: begins } : { value: [1], until: NEVER },
        ),
    });
    const elapsed = formula`${hasBegun} ? ${time()} - ${start} : 0`;
    return [
      Array.from(
        { length: builder.outputWidths[0] },
        (_, index) => formula`${elementOf(initial, index)} + ${elementOf(slope, index)} * ${elapsed}`,
      ),
    ];
  },
});
