import { outOfLimits, storyFigures } from "../../tunnel/figures.js";

const REAL_TIME = { name: "real time", run: () => ({ rate: 1 }) };

export const tunnels = [
  {
    name: "tunnel",
    unit: "simulated seconds",
    model: () => "example:tunnel",
    work(results) {
      if (outOfLimits(storyFigures(results)).length > 0) throw new Error("The run did not tell the story.");
      return results.endTime;
    },
    peer: REAL_TIME,
    floor: 100,
  },
];
