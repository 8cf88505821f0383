import { NEVER, toTicks } from "../../sim/devs/time";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { each, number, vector } from "../params";
import { elementOf, elementwise, HELD_SOURCE } from "../ports";
import { sideBySide, waveformSource } from "../waveform";

export default defineBlock({
  type: "step",
  title: "Step",
  category: "Sources",
  keywords: ["reference", "set point", "jump"],
  help: "Jumps from one value to another, and has the new one from that very instant. Use it for a step response.",
  params: {
    time: each(number({ label: "Step time", unit: "s", help: "When it jumps.", suggested: 0.1 })),
    before: vector({ label: "Before", help: "The output until then.", default: 0 }),
    after: vector({ label: "After", help: "The output from then on.", default: 1 }),
  },
  ports: () => HELD_SOURCE,
  follows: () => ["time", "before", "after"],
  face: () => curve("M2 19H11V5H22"),
  ...elementwise("time", "before", "after"),
  create: (params, site) =>
    waveformSource(params, site, (tuned, width) =>
      sideBySide(width, (index) => {
        const [time, before, after] = [tuned.time, tuned.before, tuned.after].map((values) => elementOf(values, index));
        const jump = toTicks(time);
        return (now) => (now < jump ? { value: [before], until: jump } : { value: [after], until: NEVER });
      }),
    ),
});
