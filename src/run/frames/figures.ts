import { type LogValue, type RunRecord, type Series, seriesKey } from "../record";
import { between } from "../sample";
import { type FrameTable, type NodeTraffic, type SentMessage, type Transmission } from "./frame-table";
import { framesBehind } from "./lookup";
import { reasonFor } from "./reasons";

export interface NodeFigures {
  frames: FrameTable;
  schedule: Series;
  /** As in the results: `bus/node2`. */
  key: string;
  /** The blocks on it. */
  members: string;
  traffic: NodeTraffic;
}

export function nodeFigures(record: RunRecord): NodeFigures[] {
  return record.groupsOfKind("schedule").flatMap((schedules) => {
    const frames = framesBehind(record, schedules[0]);
    if (!frames) return [];
    return schedules.map((schedule, index) => ({
      frames,
      schedule,
      key: seriesKey(schedule.info),
      members: frames.network.members[index],
      traffic: frames.nodes[index + 1],
    }));
  });
}

/** "collision: 3, too weak: 1", the most frequent first. */
export function lossesText({ lost }: NodeTraffic): string {
  return [...lost]
    .sort(([, a], [, b]) => b - a)
    .map(([reason, count]) => `${reason}: ${count.toLocaleString("en")}`)
    .join(", ");
}

const known = (value: number | undefined) => (value === undefined || Number.isNaN(value) ? "" : value);

export const NODE_CSV_HEADER = [
  ...["node", "blocks", "sent", "copies", "retries", "delivered", "lost", "pending", "received"],
  ...["least delay (s)", "mean delay (s)", "most delay (s)", "losses"],
];

export function nodeCsvRow({ key, members, traffic }: NodeFigures): LogValue[] {
  const { messages, copies, retries, delay, lostInAll, pending, received } = traffic;
  const delays = [delay.least, delay.mean, delay.most].map((seconds) => known(Number(seconds.toPrecision(12))));
  return [
    key,
    members,
    messages,
    copies,
    retries,
    delay.count,
    lostInAll,
    pending,
    received,
    ...delays,
    lossesText(traffic),
  ];
}

export const FRAME_CSV_HEADER = [
  ...["network", "message", "sender", "addressee", "bits", "priority", "id", "sent", "attempt", "start", "end"],
  ...["outcome", "final", "time", "delay", "level", "other node", "reason", "payload"],
];

function* rowsOfTransmission(
  frames: FrameTable,
  message: SentMessage,
  transmission: Transmission | undefined,
): Generator<LogValue[]> {
  const { number, sender, bits, priority, id, time, payload } = message;
  const outcomes = new Map(
    (transmission ? frames.outcomesOf(transmission.index) : []).map((outcome) => [outcome.node, outcome]),
  );
  const timing = transmission?.attempt
    ? [transmission.attempt, transmission.start, known(transmission.stop)]
    : ["", "", ""];
  // PROFINET's rows choose the addressee themselves.
  for (const node of outcomes.size === 1 && message.receiver !== 0 ? outcomes.keys() : frames.addresseesOf(message)) {
    const outcome = outcomes.get(node);
    const result =
      outcome && transmission
        ? [
            outcome.fate,
            outcome.isFinal,
            outcome.time,
            outcome.fate === "delivered" ? between(time, outcome.time) : "",
            frames.network.kind === "wireless" ? known(outcome.measure) : "",
            outcome.culprit || "",
            reasonFor(frames, transmission, outcome),
          ]
        : ["pending", false, "", "", "", "", ""];
    yield [
      frames.series.info.path.join("/"),
      number + 1,
      sender,
      node,
      bits,
      priority,
      id,
      time,
      ...timing,
      ...result,
      numberIn(payload),
    ];
  }
}

/** As a text, a negative number would get the apostrophe that guards against formulas. */
function numberIn(payload: string): LogValue {
  return String(Number(payload)) === payload ? Number(payload) : payload;
}

/** A row for each transmission and addressee. A message that waits for a transmission has rows that are `pending`. */
export function* frameCsvRows(tables: readonly FrameTable[]): Generator<LogValue[]> {
  for (const frames of tables) {
    for (let number = 0; number < frames.messageCount; number++) {
      const [message, transmissions] = [frames.message(number), frames.transmissionsOf(number)];
      for (const transmission of transmissions) yield* rowsOfTransmission(frames, message, transmission);
      const last = transmissions.at(-1);
      if (!last || frames.outcomesOf(last.index).some(({ isFinal }) => !isFinal))
        yield* rowsOfTransmission(frames, message, undefined);
    }
  }
}
