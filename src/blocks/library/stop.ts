import { Phase } from "../../sim/devs/clock";
import { Reactor } from "../../sim/discrete/reactor";
import { defineBlock } from "../define";
import { optional, text } from "../params";
import { SIGNAL_IN } from "../ports";
import { truthOf } from "../switching";

export default defineBlock({
  type: "stop",
  title: "Stop",
  category: "Signals",
  keywords: ["stop simulation", "end", "finish", "halt", "terminate"],
  icon: "M8 3H16L21 8V16L16 21H8L3 16V8ZM8 12H16",
  help: "Ends the run successfully as soon as its input, or any element of it, is not 0. Put a compare block before it to stop at a level.",
  params: { reason: optional(text({ label: "Reason", help: "Shown when the run ends, and kept in the results." })) },
  ports: () => ({ inputs: SIGNAL_IN, outputs: [] }),
  face: () => ({ kind: "text", text: "STOP" }),
  compute({ reason }, builder) {
    const truths = builder.input(0).map((u) => truthOf(builder, u));
    builder.companion({
      create(site) {
        const [{ read }, values] = [site.follow(truths), new Float64Array(truths.length)];
        return new Reactor(site.identity, site.context, site.held, {
          // By then the relays and the sampled blocks have their outputs for this instant.
          phase: () => Phase.Kernels,
          react(now) {
            read(now, values);
            if (values.includes(1)) site.context.stop(reason);
            return 0;
          },
        });
      },
    });
    return [];
  },
});
