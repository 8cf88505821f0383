import { SenderModel } from "../../sim/network/sender";
import { EDGE_KINDS } from "../../sim/ports/edge";
import { defineBlock } from "../define";
import { MOST_NUMBER, STATION_PARAMS, stationMemberships } from "../networks/memberships";
import { choice, count, finite, flag, optional } from "../params";
import { requireSpreadable, requireWidth } from "../ports";

const FIELDS = ["receiver", "length", "priority", "messageId"] as const;
const [DATA, TRIGGER, FIRST_FIELD] = [0, 1, 2];
const MORE = { group: "More" };

export default defineBlock({
  type: "send",
  title: "Send",
  category: "Networks",
  keywords: ["truetime send", "ttsendmsg", "transmit", "sensor", "message"],
  icon: "M3 12H15M11 8L15 12L11 16M20 4V20",
  help: "A node without a kernel. At each edge of its trigger it sends its data, a number or a vector. A wired input replaces the param of its name.",
  params: {
    ...STATION_PARAMS,
    receiver: count({ label: "Receiver", help: "A node, or 0 for all others.", default: 1, min: 0 }),
    length: finite({
      label: "Length",
      unit: "bits",
      help: "Of each message. A negative one counts as 0.",
      default: 1000,
      suggested: 64,
    }),
    priority: finite({ label: "Priority", help: "On CAN the smallest number wins.", default: 1 }),
    triggerEdge: choice({
      label: "Trigger edge",
      help: "Which changes of sign count. The value at time 0 is no edge.",
      options: EDGE_KINDS,
      default: "rising",
    }),
    messageId: count({
      label: "Message id",
      help: "PROFINET: 0 for NRT, or the id of an IRT row.",
      default: 0,
      min: 0,
      max: MOST_NUMBER,
      ...MORE,
    }),
    segment: choice({
      label: "Segment",
      help: "FlexRay: where its messages go.",
      options: ["dynamic", "static"],
      default: "dynamic",
      ...MORE,
    }),
    width: optional(
      count({
        label: "Width",
        help: "How many numbers a message holds. A scalar is spread to it. Empty: as many as the data has.",
        min: 1,
        ...MORE,
      }),
    ),
    showsFields: flag({
      label: "Field ports",
      help: "Shows the inputs for receiver, length, priority and id.",
      ...MORE,
    }),
  },
  ports: ({ showsFields }) => ({
    inputs: [
      { name: "data", kind: "signal" },
      { name: "trigger", kind: "trigger" },
      ...FIELDS.map((name) => ({ name, kind: "signal" as const, isHidden: !showsFields })),
    ],
    outputs: [],
  }),
  face: ({ receiver }) => ({
    kind: "card",
    family: "network",
    file: receiver === 0 ? "to all" : `to node ${receiver}`,
  }),
  checkWidths: ({ width }, inputs, ports) =>
    requireSpreadable("width", width ?? inputs[DATA], inputs[DATA], "data") ??
    requireWidth(1, inputs.with(DATA, 1), ports),
  memberships: stationMemberships("send"),
  create(params, site) {
    const [receiver, length, priority, messageId] = FIELDS.map((name, index) =>
      site.isWired(FIRST_FIELD + index) ? site.read(FIRST_FIELD + index) : () => params[name],
    );
    const width = params.width ?? Math.max(1, site.widthOf(DATA));
    return new SenderModel(site.identity, {
      link: site.links()[0],
      inputNames: site.inputNames,
      data: { read: site.readVector(DATA, width), width },
      trigger: site.readSign(TRIGGER),
      triggerEdge: params.triggerEdge,
      fields: { receiver, length, priority, messageId },
      isStatic: params.segment === "static",
    });
  },
});
