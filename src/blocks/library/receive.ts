import { RECEIVER_OUTPUTS, ReceiverModel } from "../../sim/network/receiver";
import { counted } from "../../text/wording";
import { defineBlock } from "../define";
import { STATION_PARAMS, stationMemberships } from "../networks/memberships";
import { count, flag } from "../params";

const ALWAYS_SHOWN = new Set(["data", "trigger"]);

export default defineBlock({
  type: "receive",
  title: "Receive",
  category: "Networks",
  keywords: ["truetime receive", "ttgetmsg", "actuator", "message"],
  icon: "M4 4V20M9 12H21M17 8L21 12L17 16",
  help: "A node without a kernel. It holds the latest message on its outputs, which are 0 before the first. Its trigger turns 1, −1, 1, … with each.",
  params: {
    ...STATION_PARAMS,
    width: count({
      label: "Width",
      help: "How many numbers a message holds. Any other is dropped, with a warning.",
      default: 1,
      min: 1,
    }),
    showsFields: flag({
      label: "Field ports",
      help: "Shows the outputs for sender, timestamp, length, priority, signal power and id.",
    }),
  },
  ports: ({ showsFields }) => ({
    inputs: [],
    outputs: RECEIVER_OUTPUTS.map((name) => ({
      name,
      kind: "held",
      isHidden: !showsFields && !ALWAYS_SHOWN.has(name),
    })),
  }),
  face: ({ width }) => ({ kind: "card", family: "network", file: counted(width, "number") }),
  widths: ({ width }) => RECEIVER_OUTPUTS.map((name) => (name === "data" ? width : 1)),
  memberships: stationMemberships("receive"),
  create: (_, site) =>
    new ReceiverModel(
      site.identity,
      site.context,
      site.links()[0],
      RECEIVER_OUTPUTS.map((_, port) => site.signal(port)),
    ),
});
