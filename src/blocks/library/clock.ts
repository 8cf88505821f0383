import { defineBlock } from "../define";
import { curve } from "../faces";
import { COMPUTED_SOURCE } from "../ports";
import { time } from "../terms";

export default defineBlock({
  type: "clock",
  title: "Clock",
  category: "Sources",
  keywords: ["time", "ramp"],
  help: "The simulation time, in seconds.",
  params: {},
  ports: () => COMPUTED_SOURCE,
  face: () => curve("M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M12 7V12L16 14"),
  compute: () => [[time()]],
});
