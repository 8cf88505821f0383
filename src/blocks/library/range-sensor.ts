import { attachGauge, MOTION_GAP } from "../../sim/ports/scope";
import { castRay } from "../../sim/world/geometry";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { positive, vector } from "../params";
import { COMPUTED_OUT, requireWidth } from "../ports";
import { seenFrom } from "../scene";
import { call } from "../terms";

export default defineBlock({
  type: "rangeSensor",
  title: "Range sensor",
  category: "World",
  keywords: ["ir", "infrared", "lidar", "laser", "ray", "distance", "sweep"],
  help: "Rays from a pose. Each gives the distance to the nearest wall, obstacle or other body, or the range if there is none so near. They are cast when they are read.",
  idStem: "rays",
  params: {
    angles: vector({ label: "Angles", unit: "rad", help: "Of each ray, anticlockwise from the heading.", default: 0 }),
    range: positive({ label: "Range", unit: "m", help: "How far it sees.", default: 1 }),
  },
  ports: () => ({ inputs: [{ name: "pose", kind: "signal" }], outputs: COMPUTED_OUT }),
  face: () => curve("M3 12L19 3M3 12H22M3 12L19 21"),
  widths: ({ angles }) => [angles.length],
  checkWidths: (_, inputs, ports) => requireWidth(3, inputs, ports),
  compute({ angles, range }, builder) {
    const { around, terms } = seenFrom(builder.scene, builder.input(0, 3));
    const { poses } = around;
    const cast = (angle: number) => Math.min(range, castRay(poses[0], poses[1], poses[2] + angle, around.shapes()));
    return [angles.map((angle) => call(() => cast(angle), poses, terms))];
  },
  observe: (_, site) => attachGauge(site.context, site.identity.path, site.probePorts(3), MOTION_GAP),
});
