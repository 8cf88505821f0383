import { defineBlock } from "../define";
import { finite } from "../params";
import { requireWidth } from "../ports";
import { formula } from "../terms";

export default defineBlock({
  type: "unicycle",
  title: "Unicycle",
  category: "Continuous",
  keywords: ["robot", "vehicle", "differential drive", "kinematics", "pose", "plant"],
  icon: "M11 6A7 7 0 1 0 11 20A7 7 0 1 0 11 6M11 13L21 4M16 4H21V9",
  help: "A vehicle in the plane: x' = speed · cos(heading), y' = speed · sin(heading), heading' = turnRate. The heading is not wrapped.",
  params: {
    x: finite({ label: "x", unit: "m", help: "Where it starts.", default: 0 }),
    y: finite({ label: "y", unit: "m", help: "Likewise.", default: 0 }),
    heading: finite({
      label: "Heading",
      unit: "rad",
      help: "At the start, anticlockwise from the x axis.",
      default: 0,
    }),
  },
  ports: () => ({
    inputs: ["speed", "turnRate"].map((name) => ({ name, kind: "signal" })),
    outputs: ["x", "y", "heading"].map((name) => ({ name, kind: "computed" })),
  }),
  face: () => ({ kind: "named", text: "Unicycle" }),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute(start, builder) {
    const [[speed], [turnRate]] = [builder.input(0), builder.input(1)];
    const [x, y, heading] = [start.x, start.y, start.heading].map((initial) => builder.state(initial));
    x.rate = formula`${speed} * Math.cos(${heading})`;
    y.rate = formula`${speed} * Math.sin(${heading})`;
    heading.rate = turnRate;
    return [[x], [y], [heading]];
  },
});
