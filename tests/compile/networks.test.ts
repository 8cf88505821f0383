import { describe, expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { formatProblem } from "../../src/model/problem";
import { line } from "../support/network";
import { block, model, subsystem } from "../support/simulate";

const problemsOf = (blocks, wires = []) => checkDiagram(model({ blocks, wires })).findings.problems;
const net = (params = {}, type = "network", id = "net") => block(id, type, { nodes: 2, ...params });
const kernel = (id, ...networks) => block(id, "kernel", { init: "k.ts", networks });

function onlyProblem(blocks, expected, severity = "error") {
  const problems = problemsOf(blocks);
  expect(problems.map(formatProblem)).toEqual([expect.stringMatching(expected)]);
  expect(problems[0]).toMatchObject({ severity, cure: expect.stringMatching(/\w/) });
  return problems[0];
}

function fixed(blocks, { changes }) {
  const root = { blocks: structuredClone(blocks) };
  for (const { address, param, at = [], value } of changes) {
    const { params } = address.reduce((holder, id) => holder.blocks.find((inner) => inner.id === id), root);
    const keys = [param, ...at];
    keys.slice(0, -1).reduce((holder, key) => holder[key], params)[keys.at(-1)] = value;
  }
  return root.blocks;
}

const FLEXRAY = { protocol: "flexRay", dynamicSchedule: [1], miniSlotSize: 10 };
const PROFINET = { protocol: "profinet", nrtLength: 1000, nodeGraph: line(2) };

describe("a problem whose fix makes the model valid", () => {
  test.each([
    [
      "two kernels on a node",
      [net(), kernel("a", [1, 1]), kernel("b", [1, 1])],
      /^b: "a" and "b" are both node 1 on network 1/,
      "Make b node 2",
    ],
    [
      "the same on a full network",
      [net(), kernel("a", [1, 1]), subsystem("s", { blocks: [kernel("b", [1, 1])] }), kernel("c", [1, 2])],
      /^s\/b: /,
      "Make b node 3",
    ],
    [
      "a kernel and a receive on a node",
      [net(), kernel("a", [1, 1]), block("rx", "receive")],
      /^rx: .*both node 1/,
      "Make rx node 2",
    ],
    [
      "a missing network",
      [net({ number: 4 }), kernel("a", [1, 1])],
      /^a: There is no network 1.*join network 4/,
      "Make a node 1 on network 4",
    ],
    [
      "the same for a send",
      [net(), block("tx", "send", { network: 2 })],
      /^tx: There is no network 2/,
      "Make tx node 1 on network 1",
    ],
    [
      "a missing node",
      [net(), kernel("a", [1, 5])],
      /^a: It is node 5, but network 1 \("net"\) has only 2 nodes/,
      "Give net 5 nodes",
    ],
    [
      "a number used by two kinds",
      [net(), net({}, "ultrasound", "sonar")],
      /^sonar: .*both network 1/,
      "Make sonar network 2",
    ],
    ["too few shares", [net({ protocol: "fdma", nodes: 4 })], /^net: "bandwidths" has 2 shares/, "Share equally"],
    [
      "an empty schedule",
      [net({ protocol: "tdma", schedule: [] })],
      /^net: "schedule" is empty/,
      "Give each node a slot",
    ],
    [
      "no dynamic schedule",
      [net({ protocol: "flexRay", miniSlotSize: 10 })],
      /needs a "dynamicSchedule"/,
      "Give each node a minislot",
    ],
    [
      "no minislot size",
      [net({ protocol: "flexRay", dynamicSchedule: [] })],
      /needs a "miniSlotSize"/,
      "Make it 512 bits",
    ],
    [
      "a graph of another size",
      [net({ ...PROFINET, nodes: 7 })],
      /needs a "nodeGraph" of 7 × 7/,
      "Join the nodes in a line",
    ],
    [
      "too few positions",
      [net({ positions: [[1, 2]] }, "wireless")],
      /"positions" has 1 pair, but/,
      "Put the rest at the origin",
    ],
  ])("%s", (_, blocks, expected, label) => {
    const { fix } = onlyProblem(blocks, expected);
    expect(fix.label).toBe(label);
    expect(problemsOf(fixed(blocks, fix))).toEqual([]);
  });
});

test.each([
  ["network", { number: 0 }],
  ["network", { nodes: 1.5 }],
  ["network", { protocol: "token" }],
  ["network", { preset: "can" }],
  ["network", { rate: 0 }],
  ["network", { minFrameSize: 0 }],
  ["network", { overhead: -1 }],
  ["network", { lossProbability: 1.1 }],
  ["network", { queueOrder: "lifo" }],
  ["network", { frameFormat: "fd" }],
  ["network", { bandwidths: [1, -1] }],
  ["network", { slotSize: 0 }],
  ["network", { schedule: [1.5] }],
  ["network", { dynamicSchedule: [0] }],
  ["network", { miniSlotSize: 0 }],
  ["network", { idleTime: -1 }],
  ["network", { switchMemory: 0 }],
  ["network", { switchBuffer: "own" }],
  ["network", { switchOverflow: "wait" }],
  ["network", { syncLength: -1 }],
  ["network", { nrtLength: -1 }],
  ["network", { irtSchedule: [[0, 1, 2, 0, 1]] }],
  ["network", { irtSchedule: [[1, 1, 2, 0]] }],
  ["network", { nodeGraph: [[1, 2], [1]] }],
  ["wireless", { minFrameSize: -1 }],
  ["wireless", { pathLossExponent: 0 }],
  ["wireless", { ackTimeout: -1 }],
  ["wireless", { retryLimit: -1 }],
  ["wireless", { errorCodingThreshold: 2 }],
  ["wireless", { minBackoffExponent: 6 }],
  ["wireless", { transmitPower: "high" }],
  ["wireless", { positions: [[1], [2]] }],
  ["ultrasound", { reach: -1 }],
  ["ultrasound", { pingLength: -1 }],
  ["ultrasound", { speedOfSound: 0 }],
  ["send", { receiver: -1 }],
  ["send", { segment: "idle" }],
  ["send", { messageId: 0.5 }],
  ["receive", { width: 0 }],
  ["receive", { node: 0 }],
  ["kernel", { networks: [[1, 0]] }],
  [
    "kernel",
    {
      networks: [
        [1, 1],
        [1, 2],
      ],
    },
  ],
])("a %s block refuses %j", (type, params) => {
  const [param] = Object.keys(params);
  expect(onlyProblem([block("x", type, params)], new RegExp(`^x: "${param}" is `)).param).toBe(param);
});

test.each([
  [{ protocol: "tdma", schedule: [1, 3] }, /"schedule" names node 3, but the network has 2 nodes/],
  [{ ...FLEXRAY, dynamicSchedule: [3] }, /"dynamicSchedule" names node 3/],
  [{ protocol: "tdma", slotSize: 1e-9 }, /"slotSize" lasts less than a picosecond/],
  [{ ...PROFINET, nrtLength: 0 }, /cycle has no length/],
  [{ ...PROFINET, irtSchedule: [[1, 1, 3, 0, 1]] }, /"irtSchedule" names node 3/],
  [
    {
      ...PROFINET,
      nodeGraph: [
        [1, 3],
        [1, 2],
      ],
    },
    /Row 1 .* names node 3, which does not exist/,
  ],
  [
    {
      ...PROFINET,
      nodeGraph: [
        [1, 2],
        [1, 1],
      ],
    },
    /Row 2 .* has 1 in column 2. The diagonal/,
  ],
  [{ ...PROFINET, nodes: 6, nodeGraph: Array(6).fill([1, 2, 3, 4, 5, 6]) }, /node 1 has 5 neighbours/],
])("params that do not fit together: %j", (params, expected) => {
  onlyProblem([net(params)], expected);
});

test.each([
  ["shares above 1", [net({ protocol: "fdma", bandwidths: [1, 0.5] })], /add up to 1.5/],
  [
    "a route in a circle",
    [
      net({
        ...PROFINET,
        nodeGraph: [
          [1, 1],
          [1, 2],
        ],
      }),
    ],
    /from node 1 to node 2 goes round in a circle/,
  ],
  [
    "a route left out",
    [
      net({
        ...PROFINET,
        nodeGraph: [
          [1, 2],
          [0, 2],
        ],
      }),
    ],
    /from node 2 to node 1 comes to a 0/,
  ],
  ["two senders on a node", [net(), block("a", "send"), block("b", "send")], /^b: .*share one send queue/],
  ["a position for nobody", [net(), kernel("a", [1, 1]), block("at", "position")], /^at: It places no node/],
])("only a warning: %s", (_, blocks, expected) => {
  onlyProblem(blocks, expected, "warning");
});

const copies = (node) => ({ ...subsystem("mote", { blocks: [kernel("cpu", [1, node])] }), params: { count: 2 } });
const RADIO = [net({}, "wireless"), kernel("cpu", [1, 1])];

test.each([
  ["copies on one node", [net(), copies(1)], /^mote2\/cpu: .*"=index"/],
  [
    "a missing network among several",
    [net({ number: 2 }), net({ number: 3 }, "wireless", "air"), kernel("a", [1, 1])],
    /join network 2 \("net"\) or 3 \("air"\)/,
  ],
  ["a send on ultrasound", [net({}, "ultrasound"), block("tx", "send")], /^tx: .*only pings/],
  ["a network at fault, but not its members too", [net({ number: -1 }), kernel("a", [7, 9])], /^net: "number"/],
  [
    "a position for a missing block",
    [...RADIO, block("at", "position", { block: "cpuu" })],
    /^at: .*Did you mean "cpu"/,
  ],
  [
    "two positions for the same blocks",
    [...RADIO, block("p", "position"), block("q", "position")],
    /^q: "p" and "q" both place the same blocks/,
  ],
  [
    "two positions for one node",
    [
      net({}, "wireless"),
      block("tx", "send"),
      block("rx", "receive"),
      block("p", "position"),
      block("q", "position", { block: "rx" }),
    ],
    /^q: .*both place node 1 of network 1/,
  ],
])("a problem with no one fix: %s", (_, blocks, expected) => {
  expect(onlyProblem(blocks, expected).fix).toBeUndefined();
});

test("the x input needs a number for each node", () => {
  const problems = problemsOf([net({}, "wireless"), block("xs", "constant", { value: [1, 2, 3] })], ["xs.out > net.x"]);
  expect(problems.map(formatProblem)).toEqual([expect.stringMatching(/^net: Input "x" takes .* width 2, but .* 3/)]);
});

test.each([
  [
    "each kind with its defaults",
    [block("a", "network"), block("b", "wireless", { number: 2 }), block("c", "ultrasound", { number: 3 })],
  ],
  ["a send and a receive on one node", [net(), block("tx", "send"), block("rx", "receive")]],
  ["copies with their own nodes", [net(), copies("=index")]],
  ["another protocol's params", [net({ protocol: "can", schedule: [9], bandwidths: [1, 1, 1], nodeGraph: [[0]] })]],
  ["a schedule for nobody, and no minislots", [net({ ...FLEXRAY, schedule: [0], dynamicSchedule: [] })]],
  ["PROFINET with only a row", [net({ ...PROFINET, nrtLength: 0, irtSchedule: [[1, 1, 2, 0, 1e-4]] })]],
  ["shares that add up to 1 but for rounding", [net({ protocol: "fdma", nodes: 9, bandwidths: Array(9).fill(1 / 9) })]],
  ["a radio without padding, timeout or retries", [net({ minFrameSize: 0, ackTimeout: 0, retryLimit: 0 }, "wireless")]],
])("valid: %s", (_, blocks) => {
  expect(problemsOf(blocks)).toEqual([]);
});
