import { attachScope } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { flag, optional, period } from "../params";
import { requireWidth } from "../ports";

export default defineBlock({
  type: "xyPlot",
  title: "XY plot",
  category: "Signals",
  keywords: ["xy graph", "phase plane", "path", "trajectory"],
  icon: "M3 4H21V20H3ZM12 12C14 12 14 9 12 9C8 9 8 16 12 16C17 16 18 10 16 7",
  help: "Plots one signal against another, and records both like a scope. It only looks.",
  idStem: "xy",
  params: {
    sampleTime: optional(period({ label: "Sample time", help: "Empty: every change, and smooth curves between." })),
    equalScales: flag({ label: "Equal scales", help: "Draws a circle as a circle, as for a path on the ground." }),
  },
  ports: () => ({ inputs: ["x", "y"].map((name) => ({ name, kind: "signal" })), outputs: [] }),
  face: () => ({ kind: "xy" }),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  observe: ({ sampleTime }, site) => attachScope(site.context, site.identity.path, site.probe(), sampleTime),
});
