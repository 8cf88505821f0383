import { InformationNet } from "../../sim/infonet/information-net";
import { defineBlock } from "../define";
import { anyValue, code, names, optional } from "../params";

const TEMPLATE = `import type { Net } from "tickloom";

// net.signal("plant.out") reads any block's output, and net.signal("cpu/error") any log, without a wire.
export default function (net: Net) {
  const count = net.variable("count", 0);
  const full = net.derive("full", () => count.value >= 3);

  net.process("fill", {
    continue: () => !full.value,
    *body() {
      for (;;) {
        yield* net.hold(0.1);
        count.set(count.value + 1);
      }
    },
  });

  net.process("empty", {
    start: full,
    *body() {
      yield* net.hold(0.25);
      net.log("emptied", count.value);
      count.set(0);
    },
  });
}
`;

export default defineBlock({
  type: "net",
  title: "Information net",
  category: "Events",
  keywords: ["helef", "petri net", "rules", "formula", "supervisor", "monitor", "condition"],
  icon: "M3 4H8V9H3ZM3 15H8V20H3ZM16 9.5H21V14.5H16ZM8 6.5L16 11M8 17.5L16 13",
  help: "Variables, formulas that keep themselves up to date, and processes that wait for conditions. It reads any output or log of the model by name.",
  params: {
    code: code({ label: "Code", help: "Its default export builds the net.", suggested: "net.ts", template: TEMPLATE }),
    arg: optional(anyValue({ label: "Argument", help: "Any value, which the code gets as net.arg." })),
    outputs: names({
      label: "Outputs",
      help: "The names of the variables and formulas that it shows as signals.",
      default: [],
      suggested: ["count"],
    }),
  },
  ports: ({ outputs }) => ({ inputs: [], outputs: outputs.map((name) => ({ name, kind: "held" })) }),
  face: ({ code }) => ({ kind: "card", family: "code", file: code }),
  create: ({ code, arg, outputs }, site) =>
    new InformationNet(site.identity, site.context, {
      module: site.module(code),
      arg,
      outputs,
      signals: outputs.map((_, port) => site.signal(port)),
      findSignal: site.findSignal,
      eventStep: site.eventStep,
    }),
});
