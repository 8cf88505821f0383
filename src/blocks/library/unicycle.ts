import { defineBlock } from "../define";
import { drive, DRIVE_INPUTS, START_POSE } from "../driving";
import { requireWidth } from "../ports";

export default defineBlock({
  type: "unicycle",
  title: "Unicycle",
  category: "Continuous",
  keywords: ["robot", "vehicle", "differential drive", "kinematics", "pose", "plant"],
  icon: "M11 6A7 7 0 1 0 11 20A7 7 0 1 0 11 6M11 13L21 4M16 4H21V9",
  help: "A vehicle in the plane: x' = speed · cos(heading), y' = speed · sin(heading), heading' = turnRate. The heading is not wrapped.",
  params: START_POSE,
  ports: () => ({
    inputs: DRIVE_INPUTS,
    outputs: ["x", "y", "heading"].map((name) => ({ name, kind: "computed" })),
  }),
  face: () => ({ kind: "named", text: "Unicycle" }),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute: (start, builder) => drive(builder, start, builder.input(0)[0], builder.input(1)[0]).map((state) => [state]),
});
