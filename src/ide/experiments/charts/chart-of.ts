import { boxesChart } from "./boxes";
import type { Setup } from "./choices";
import type { Chart } from "./drawing";
import { heatMap } from "./heat-map";
import { meansChart, sharesChart } from "./intervals";
import { scatterChart } from "./scatter";

/** The table is no drawing, and has none. */
export function chartOf(setup: Setup): Chart | undefined {
  switch (setup.kind) {
    case "means":
      return meansChart(setup);
    case "boxes":
      return boxesChart(setup);
    case "scatter":
      return scatterChart(setup);
    case "shares":
      return sharesChart(setup);
    case "heat":
      return setup.across && setup.second && heatMap(setup, setup.across, setup.second);
    case "table":
      return undefined;
  }
}
