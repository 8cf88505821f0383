import { attachGauge, MOTION_GAP } from "../../sim/ports/scope";
import { defineBlock } from "../define";
import { vectorText } from "../faces";
import { finite, optional, text } from "../params";
import { requireWidth } from "../ports";
import { formula } from "../terms";

const POSE = ["x", "y", "heading"] as const;

export default defineBlock({
  type: "position",
  title: "Position",
  category: "Networks",
  keywords: ["place", "location", "pose", "heading", "mobile", "node"],
  icon: "M12 22C7 16 5 13 5 9A7 7 0 0 1 19 9C19 13 17 16 12 22ZM12 7A2 2 0 1 0 12 11A2 2 0 1 0 12 7",
  help: "Places the node in its subsystem on every radio and ultrasound network that it is on. Each input is added to the param of its name.",
  params: {
    x: finite({ label: "x", unit: "m", help: "With the input open, where it stands.", default: 0 }),
    y: finite({ label: "y", unit: "m", help: "Likewise.", default: 0 }),
    heading: finite({
      label: "Heading",
      unit: "rad",
      help: "Anticlockwise from the x axis. A path-loss function gets it.",
      default: 0,
    }),
    block: optional(
      text({ label: "For block", help: "The id of a block or subsystem beside it. Empty: all in its own subsystem." }),
    ),
  },
  ports: () => ({
    inputs: POSE.map((name) => ({ name, kind: "signal" })),
    outputs: [{ name: "pose", kind: "computed", isHidden: true }],
  }),
  face: ({ x, y, heading }) => ({
    kind: "text",
    text: `x ${vectorText([x])}\ny ${vectorText([y])}\nθ ${vectorText([heading])}`,
  }),
  placesNodes: true,
  observe: (_, site) => attachGauge(site.context, site.identity.path, site.probeOutputs(), MOTION_GAP),
  widths: () => [POSE.length],
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute: (params, builder) => [POSE.map((name, port) => formula`${builder.input(port)[0]} + ${params[name]}`)],
});
