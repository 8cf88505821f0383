import { attachScope } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { count, optional, period } from "../params";
import { numbered } from "../ports";

export default defineBlock({
  type: "scope",
  title: "Scope",
  category: "Signals",
  keywords: ["plot", "record", "trace", "to workspace"],
  icon: "M3 4H21V20H3ZM6 15C8 15 8 8 11 8S14 13 18 12",
  help: "Records its inputs and plots them on the timeline. It only looks, so adding one changes no result.",
  params: {
    inputs: count({ label: "Inputs", help: "How many signals share the plot.", default: 1, min: 1 }),
    sampleTime: optional(period({ label: "Sample time", help: "Empty: every change, and smooth curves between." })),
  },
  ports: ({ inputs }) => ({ inputs: numbered("in", inputs, "signal"), outputs: [] }),
  face: () => ({ kind: "scope" }),
  observe: ({ sampleTime }, site) => attachScope(site.context, site.identity.path, site.probe(), sampleTime),
});
