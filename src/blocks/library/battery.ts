import { attachGauge } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { finite } from "../params";
import { clamp, limitedRate } from "../switching";
import { chain } from "../terms";

export default defineBlock({
  type: "battery",
  title: "Battery",
  category: "Real time",
  keywords: ["truetime battery", "energy", "power", "charge"],
  icon: "M3 7H19V17H3ZM22 10V14M7 10V14M11 10V14",
  help: "Stores energy, which falls at the sum of the watts on its input. It stays between 0 and its starting value. Wire it to a kernel's energy ports.",
  params: {
    energy: finite({ label: "Energy", unit: "J", help: "What it holds when full, as at time 0.", default: 1, min: 0 }),
  },
  ports: () => ({ inputs: [{ name: "power", kind: "signal" }], outputs: [{ name: "energy", kind: "computed" }] }),
  face: ({ energy }) => ({ kind: "battery", full: energy }),
  compute({ energy }, builder) {
    const draws = builder.input(0);
    const gain = chain(0, Array<"-">(draws.length).fill("-"), draws);
    const level = builder.state(energy);
    level.rate = limitedRate(builder, level, gain, 0, energy);
    return [[clamp(builder, level, 0, energy)]];
  },
  observe: (_, site) => attachGauge(site.context, site.identity.path, site.probeOutputs()),
});
