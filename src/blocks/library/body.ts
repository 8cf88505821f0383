import { attachGauge, MOTION_GAP } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { drive, DRIVE_INPUTS, START_POSE } from "../driving";
import { positive } from "../params";
import { requireWidth } from "../ports";
import { constant, formula } from "../terms";

export default defineBlock({
  type: "body",
  title: "Body",
  category: "World",
  keywords: ["robot", "vehicle", "disc", "unicycle", "mobile"],
  icon: "M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M12 12H21M8 6H14M8 18H14",
  help: "A disc that moves like a unicycle, but not into what it touches. Its pose is x, y and the heading. Like a position block, it places the nodes in its subsystem.",
  params: { ...START_POSE, radius: positive({ label: "Radius", unit: "m", help: "Its size.", default: 0.2 }) },
  ports: () => ({ inputs: DRIVE_INPUTS, outputs: [{ name: "pose", kind: "computed" }] }),
  face: () => ({ kind: "named", text: "Body" }),
  widths: () => [3],
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  scenery: ({ radius }) => ({ bodyRadius: radius }),
  placesNodes: true,
  compute(start, builder) {
    const [[speed], [turnRate]] = [builder.input(0), builder.input(1)];
    const [forwards, backwards] = builder.scene.bodies.find(({ path }) => path === builder.path)?.blocked ?? [
      constant(0),
      constant(0),
    ];
    return [drive(builder, start, formula`(${speed} > 0 ? ${forwards} : ${backwards}) ? 0 : ${speed}`, turnRate)];
  },
  observe: (_, site) => attachGauge(site.context, site.identity.path, site.probeOutputs(), MOTION_GAP),
});
