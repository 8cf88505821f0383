import { NEVER, toTicks } from "../../sim/devs/time";
import { StepwiseSource } from "../../sim/discrete/stepwise-source";
import { formatDuration } from "../../text/quantities";
import { defineBlock } from "../define";
import { number, text } from "../params";
import { requireWidth } from "../ports";
import { formula } from "../terms";

export default defineBlock({
  type: "fault",
  title: "Fault",
  category: "Real time",
  keywords: ["destroy", "kill", "failure", "outage", "crash"],
  icon: "M13 2L5 14H11L10 22L19 9H13Z",
  help: "Takes a kernel's energy to 0 for a time, or for good, whatever supplies it.",
  params: {
    block: text({ label: "Kernel", help: 'Its path from here, such as "mote3/cpu".', suggested: "cpu" }),
    time: number({ label: "From", unit: "s", help: "When it fails.", suggested: 0.5, min: 0 }),
    until: number({ label: "Until", unit: "s", help: "When it goes on, from where it was.", default: "=inf", min: 0 }),
  },
  // The compiler puts it between the kernel and its supply.
  ports: () => ({
    inputs: [{ name: "supply", kind: "signal", isHidden: true }],
    outputs: [{ name: "energy", kind: "computed", isHidden: true }],
  }),
  face: ({ block, time }) => ({ kind: "text", text: `✕ ${block}\nat ${formatDuration(time)}` }),
  check: ({ time, until }) =>
    until >= time ? undefined : { param: "until", cause: "It ends before it begins.", cure: "Swap the two times." },
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute({ time, until }, builder) {
    const [from, to] = [time, until].map(toTicks);
    const [isDown] = builder.companion({
      create: ({ identity, context, held }) =>
        new StepwiseSource(identity, context, held, (now) => ({
          value: [Number(now >= from && now < to)],
          until: now < from ? from : now < to ? to : NEVER,
        })),
    });
    return [[formula`${isDown} ? 0 : ${builder.isWired(0) ? builder.input(0)[0] : 1}`]];
  },
});
