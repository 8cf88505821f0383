// The blocks that put a node on a network without a kernel.
import { chosen, written } from "./fields";
import type { Mapping, Reading } from "./mapping";
import { renamed } from "./truetime-reading";

/** In the order of their ports. */
const SEND_FIELDS = [
  { field: "receiver", name: "receiver", fallback: "1", source: "recsource" },
  { field: "length", name: "length", fallback: "1000", source: "lengthsource" },
  { field: "priority", name: "prio", fallback: "1", source: "priosource" },
  { field: "messageId", name: "msgID", fallback: "0", source: "msgIDsource" },
];

/** In order, after the data: Tickloom's port, and the checkbox for it. */
const RECEIVE_OUTPUTS = Object.entries({
  trigger: "triggeroutput",
  sender: "senderoutput",
  length: "lengthoutput",
  priority: "priorityoutput",
  timestamp: "timestampoutput",
  signalPower: "signalpoweroutput",
  messageId: "msgIDoutput",
});

function isStatic(reading: Reading): boolean {
  const text = written(reading, "dynamicSegment", "on");
  if (/^(on|dynamic.*)$/i.test(text)) return false;
  return /^(off|static.*)$/i.test(text) || reading.numbers(text)[0] === 0;
}

export const send: Mapping = (reading) => {
  const external = SEND_FIELDS.filter(({ source }) =>
    chosen(reading, source, "internal", { internal: false, external: true }),
  );
  // The parameter behind a port is stale, and an open port reads 0.
  const fields = SEND_FIELDS.map((entry) => {
    const { field, name, fallback } = entry;
    return [field, external.includes(entry) ? 0 : reading.param(name, fallback, "number")] as const;
  });
  const width = written(reading, "indim", "1");
  return {
    type: "send",
    params: {
      ...renamed(reading, { network: ["nwnbr", "1"], node: ["sender", "1"] }),
      ...Object.fromEntries(fields),
      triggerEdge: chosen(reading, "trigger", "falling", { falling: "falling", rising: "rising", either: "either" }),
      ...(isStatic(reading) && { segment: "static" }),
      ...(reading.numbers(width)[0] > 1 && { width: reading.expression(width, "number") }),
    },
    inputs: ["data", "trigger", ...external.map(({ field }) => field)],
    outputs: [],
  };
};

export const receive: Mapping = (reading) => ({
  type: "receive",
  params: renamed(reading, { network: ["nwnbr", "1"], node: ["receiver", "1"], width: ["outdim", "1"] }),
  inputs: [],
  outputs: [
    "data",
    ...RECEIVE_OUTPUTS.filter(([port, checkbox]) => reading.isOn(checkbox, port === "trigger")).map(([port]) => port),
  ],
});
