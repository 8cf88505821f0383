import { expect, test } from "vitest";
import { FRAME_CSV_HEADER, frameCsvRows, NODE_CSV_HEADER, nodeCsvRow, nodeFigures } from "../../src/run/frames/figures";
import { sendersMeanwhile, storyOfMessage } from "../../src/run/frames/frame-story";
import { frameTablesOf } from "../../src/run/frames/frame-table";
import { transmissionAt, transmissionNear } from "../../src/run/frames/lookup";
import { rowAfterSlots, rowAt, sequenceFrom } from "../../src/run/frames/sequence";
import { block, finish, init, model } from "../support/simulate";

/** Each node makes its sends, which are [time, receiver, bits, data]. */
function traffic(type, params, sends, stopTime = 1) {
  const body = `arg.forEach(([time, receiver, bits, data = 0], index) =>
    tt.createTask("t" + index, time, 1, () => (tt.sendMsg(receiver, data, bits), -1)));`;
  const kernels = sends.map((arg, index) =>
    block(`n${index + 1}`, "kernel", { init: "n.ts", arg, networks: [[1, index + 1]] }),
  );
  const blocks = [block("net", type, { nodes: sends.length, ...params }), ...kernels];
  const { record } = finish(model({ stopTime, blocks, files: { "n.ts": init(body) } }), { recordDetails: true });
  const named = (header) => (row) => Object.fromEntries(header.map((name, column) => [name, row[column]]));
  const [frames] = frameTablesOf(record);
  return {
    frames,
    schedules: nodeFigures(record).map(({ schedule }) => schedule),
    rows: [...frameCsvRows([frames])].map(named(FRAME_CSV_HEADER)),
    nodes: nodeFigures(record).map(nodeCsvRow).map(named(NODE_CSV_HEADER)),
  };
}

const CAN = { protocol: "can", rate: 1000, minFrameSize: 1 };
/** Node 1 has the bus during 0–0.1 s, and node 2, which asks at 0.05 s, during 0.1–0.3 s. */
const contention = (stopTime) =>
  traffic(
    "network",
    CAN,
    [
      [[0, 2, 100, -2.5]],
      [
        [0.05, 0, 200, "@cmd"],
        [0.06, 1, 10],
      ],
      [],
    ],
    stopTime,
  );

test("the frames have a row for each transmission and addressee, and what is unfinished is pending", () => {
  expect(contention(0.305).rows).toMatchObject([
    { message: 1, sender: 1, addressee: 2, start: 0, end: 0.1, outcome: "delivered", delay: 0.1, payload: -2.5 },
    { message: 2, addressee: 1, sent: 0.05, start: 0.1, end: 0.3, delay: 0.25, payload: '"@cmd"' },
    { message: 2, addressee: 3, delay: 0.25 },
    { message: 3, attempt: 1, start: 0.3, end: "", outcome: "pending" },
  ]);
  expect(contention(0.2).rows.at(-1)).toMatchObject({ message: 3, attempt: "", outcome: "pending" });
});

test("a node's statistics count a broadcast once for each addressee", () => {
  expect(contention(0.305).nodes[1]).toMatchObject({
    blocks: "n2",
    sent: 2,
    copies: 3,
    delivered: 2,
    lost: 0,
    pending: 1,
    received: 1,
    "most delay (s)": 0.25,
  });
});

test("a moment in a node's row means the frame that it sends or waits to send", () => {
  const { frames } = contention(1);
  expect([0.01, 0.07, 0.2, 0.305, 0.9].map((time) => transmissionAt(frames, 2, time))).toEqual([undefined, 1, 1, 2, 2]);
  expect([0.048, 0.312, 0.9].map((time) => transmissionNear(frames, 2, time, 0.003))).toEqual([1, 2, undefined]);
});

test("a frame that waited says who sent meanwhile", () => {
  const { frames, schedules } = contention(1);
  expect(sendersMeanwhile(frames, schedules, 2)).toEqual([
    { name: "its own node", seconds: 0.2 },
    { name: "node 1 (n1)", seconds: 0.04 },
  ]);
});

test("the sequence gives each event a slot, and one to all the deliveries of a broadcast", () => {
  const { frames } = contention(1);
  const { slots, bars } = sequenceFrom(frames, 0, 100);
  expect(slots.map(({ time }) => time)).toEqual([0, 0, 0.05, 0.06, 0.1, 0.1, 0.1, 0.3, 0.3, 0.3, 0.31, 0.31]);
  expect(
    bars.map(({ queued, start, stop, outcomes }) => [queued, start, stop, outcomes.map(({ slot }) => slot)]),
  ).toEqual([
    [0, 1, 4, [6]],
    [2, 5, 7, [9, 9]],
    [3, 8, 10, [11]],
  ]);
  expect([rowAt(frames, 0.07), rowAfterSlots(frames, slots[10].row, -2)]).toEqual([slots[4].row, slots[8].row]);
  // Between the two sends, node 1's frame has no event of its own.
  expect(sequenceFrom(frames, slots[2].row, 2).bars[0]).toMatchObject({
    transmission: { index: 0 },
    start: -1,
    stop: Infinity,
  });
});

test("a frame that is too weak gives its level against the threshold, for every retry", () => {
  // 20 − 35 · log10(99 + 1) = −50 dBm.
  const { frames, rows, nodes } = traffic(
    "wireless",
    {
      positions: [
        [0, 0],
        [99, 0],
      ],
      retryLimit: 1,
    },
    [[[0.1, 2, 272]], []],
  );
  const weak = "−50 dBm, below the −48 dBm threshold";
  expect(rows.map(({ reason, final }) => [reason, final])).toEqual([
    [weak, false],
    [`${weak}; retries used up`, true],
  ]);
  expect(nodes[0]).toMatchObject({ lost: 1, retries: 1, losses: "retries used up (too weak): 1" });
  expect(storyOfMessage(frames, 0)).toMatchObject({ isLost: true, attempts: 2, delays: undefined });
});

test.each([
  ["collided with node 2", "wireless", { retryLimit: 0 }, [[[0.1, 3, 272]], [[0.1, 3, 272]], []]],
  ["node 2 was sending itself", "wireless", { retryLimit: 0 }, [[[0.1, 2, 272]], [[0.1, 1, 272]]]],
  [
    "the channel was busy five times in a row",
    "wireless",
    { protocol: "802.15.4" },
    [[[0.2, 2, 272]], [[0.1, 1, 400_000]]],
  ],
  ["lost at random", "network", { lossProbability: 1 }, [[[0, 2, 1]], []]],
  [
    "the switch was full",
    "network",
    { protocol: "switchedEthernet", switchMemory: 10, switchOverflow: "drop" },
    [[[0, 2, 11]], []],
  ],
  [
    "5 m away, beyond the reach of 4 m",
    "ultrasound",
    {
      reach: 4,
      positions: [
        [0, 0],
        [3, 4],
      ],
    },
    [[[0, 0, 0]], []],
  ],
])("a lost frame says: %s", (reason, type, params, sends) => {
  expect(traffic(type, params, sends).rows.find(({ sender }) => sender === 1)).toMatchObject({
    reason,
    final: true,
    delay: "",
  });
});

test("a TDMA frame's pause is in the sequence, and no transmission is there twice", () => {
  const { frames } = traffic("network", { ...CAN, protocol: "tdma", slotSize: 100, schedule: [1, 2] }, [
    [[0, 2, 150]],
    [],
  ]);
  const { slots, bars } = sequenceFrom(frames, 0, 100);
  expect(bars[0].pauses.flat().map((slot) => slots[slot].time)).toEqual([0.1, 0.2]);
  expect(sequenceFrom(frames, 0, 1).bars).toHaveLength(1);
});
