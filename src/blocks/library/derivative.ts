import { defineBlock } from "../define";
import { period } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { startAt } from "../start";
import { formula, restartedBy } from "../terms";

export default defineBlock({
  type: "derivative",
  title: "Derivative",
  category: "Continuous",
  keywords: ["du/dt", "differentiate", "slope"],
  icon: "M3 20C10 20 14 14 17 4M8 21L21 8",
  help: "The slope of its input after a short lag: s / (filterTime·s + 1). It starts at 0, and a jump gives a spike whose area is the jump.",
  params: { filterTime: period({ label: "Filter time", help: "The lag's time constant.", default: 1e-4 }) },
  ports: () => IN_AND_OUT,
  face: () => ({ kind: "fraction", over: "du", under: "dt" }),
  ...elementwise(),
  compute: ({ filterTime }, builder) => [
    builder.input(0).map((u) => {
      const lagged = builder.state(0);
      return (lagged.rate = restartedBy(startAt(builder, lagged, u), formula`(${u} - ${lagged}) / ${filterTime}`));
    }),
  ],
});
