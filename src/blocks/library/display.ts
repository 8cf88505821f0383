import { attachGauge } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { SIGNAL_IN } from "../ports";

export default defineBlock({
  type: "display",
  title: "Display",
  category: "Signals",
  keywords: ["readout", "value", "number", "meter"],
  icon: "M2 6H22V18H2ZM7 10V14M11 14H11.5M15 10H18V14H15Z",
  help: "Shows its input as a number, at the time cursor or at the run's latest time. It only looks.",
  params: {},
  ports: () => ({ inputs: SIGNAL_IN, outputs: [] }),
  face: () => ({ kind: "display" }),
  observe: (_, site) => attachGauge(site.context, site.identity.path, site.probe()),
});
