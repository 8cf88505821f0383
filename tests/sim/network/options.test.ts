import { describe, expect, test } from "vitest";
import { copyOf } from "../../../src/sim/ports/copy";
import { along, line, radio, runNetwork, wire, WIRES } from "../../support/network";

describe("outcomes", () => {
  test("the sender is told at the delivery, with data that the receiver cannot have changed", () => {
    const { timedNotes } = runNetwork(wire("can"), [
      `noteOutcomes(); send(10, 2, 100, [1]);`,
      `set("postdelay", 5e-6); reply = ({ data }) => data.push(2);`,
    ]);
    expect(timedNotes).toEqual([
      [115, { data: [1], receiver: 2, timestamp: 10e-6, delivered: true, receivers: [2], attempts: 1 }],
    ]);
  });

  test("a unicast has one outcome, after its last retry", () => {
    const { notes } = runNetwork(radio({ positions: along(0, 1000), retryLimit: 2 }), [
      `noteOutcomes(); send(0, 2, 8);`,
      "",
    ]);
    expect(notes).toMatchObject([{ delivered: false, receivers: [], reason: "too weak", attempts: 3 }]);
  });

  test("a broadcast has one, which names those that got it", () => {
    const { notes } = runNetwork(radio({ positions: along(0, 1, 1000, 2) }), [
      `noteOutcomes(); send(0, 0, 8);`,
      "",
      "",
      "",
    ]);
    expect(notes).toMatchObject([{ receiver: 0, delivered: true, receivers: [2, 4], reason: "too weak" }]);
  });

  test("a discarded message has one, and a message from before the handler none", () => {
    const { notes } = runNetwork(wire("can"), [
      `tt.sendMsg(2, "early", 100); noteOutcomes(); tt.sendMsg(2, "late", 100); discard(50);`,
      "",
    ]);
    expect(notes).toMatchObject([1, { data: "late", delivered: false, reason: "discarded", attempts: 0 }]);
  });

  test("PROFINET's repeats have none", () => {
    const { notes, got } = runNetwork(
      { ...WIRES.profinet, irtSchedule: [[1, 1, 2, 0, 1e-4]] },
      [`noteOutcomes(); send(0, 2, 8, 0, 0, 1);`, "", ""],
      { stopTime: 0.003 },
    );
    expect([notes.length, got.length]).toEqual([1, 3]);
  });
});

describe("CAN's options", () => {
  // The longest frames with stuff bits and the gap: 47 + 8n + floor((33 + 8n) / 4) and 67 + 8n + floor((53 + 8n) / 4).
  test.each([
    ["standard", 0, 55],
    ["standard", 9, 75],
    ["standard", 64, 135],
    ["extended", 0, 80],
    ["extended", 64, 160],
  ])("a %s frame for %d bits has %d", (frameFormat, bits, size) => {
    expect(runNetwork(wire("can", { frameFormat }), [`send(0, 2, ${bits});`, ""]).got[0][0]).toBe(size);
  });

  test("with retransmit, a lost frame is lost for all, and comes again after an error frame of 17 bits", () => {
    const { got, startsOf } = runNetwork(wire("can", { retransmit: true, lossProbability: 0.5 }), [
      `for (let k = 0; k < 200; k++) tt.sendMsg(0, k, 100);`,
      "",
      "",
    ]);
    const tries = startsOf(1).length;
    expect(got.map(([, node, data]) => [data, node])).toEqual(
      Array.from({ length: 400 }, (_, index) => [index >> 1, 2 + (index % 2)]),
    );
    expect(got.at(-1)[0]).toBe(200 * 100 + (tries - 200) * 117);
    // The standard deviation is 20.
    expect(Math.abs(tries - 400)).toBeLessThan(70);
  });
});

describe("presets", () => {
  const FLEXRAY = { schedule: [1], slotSize: 1000, dynamicSchedule: [], miniSlotSize: 1 };

  test.each([
    ["can-125k", {}, 8, 135 / 0.125],
    ["can-500k", {}, 8, 135 / 0.5],
    ["can-1M", {}, 8, 135],
    ["can-1M", { rate: 250e3 }, 8, 135 / 0.25],
    // Frames have 64 to 1518 bytes, and with the preamble and the gap 20 more.
    ["ethernet-10M", {}, 46, 51.2],
    ["ethernet-10M", {}, 1500, (1518 * 8) / 10],
    ["switched-100M", {}, 1, (2 * 84 * 8) / 100],
    ["switched-100M", {}, 1500, (2 * 1538 * 8) / 100],
    ["profinet-100M", { nrtLength: 1e6, nodeGraph: line(2) }, 1500, (1538 * 8) / 100],
    // A header of 5 bytes and a checksum of 3.
    ["flexray-10M", FLEXRAY, 16, (24 * 8) / 10],
    ["802.11b", radio(), 1500, 192 + (1528 * 8) / 11],
    // The longest frame: 127 bytes, after 6 of the physical layer, at 32 µs each.
    ["802.15.4-2.4GHz", radio({ minBackoffExponent: 0 }), 116, 133 * 32],
  ])("%s %j carries %d bytes in %d µs", (preset, params, bytes, time) => {
    const { got } = runNetwork({ preset, ...params }, [`set("staticsegment", 1); send(1000, 2, ${8 * bytes});`, ""]);
    expect(got[0][0] - 1000).toBeCloseTo(time, 5);
  });

  test.each([
    ["802.11b", 7, 222],
    ["802.15.4-2.4GHz", 4, 864],
  ])("%s tries %d times, at least %d µs apart", (preset, tries, gap) => {
    const { transmissions } = runNetwork(
      radio({ preset, positions: along(0, 1000) }),
      [`for (let k = 0; k < 20; k++) tt.sendMsg(2, 0, 8);`, ""],
      { stopTime: 5 },
    );
    const gaps = transmissions.flatMap(({ attempt, start }, index) =>
      attempt > 1 ? [start - transmissions[index - 1].stop] : [],
    );
    expect(transmissions).toHaveLength(20 * tries);
    expect(Math.min(...gaps)).toBeCloseTo(gap, 5);
  });
});

describe("rayleighFading", () => {
  /** The levels at 9 m, over those that the distance alone gives, for broadcasts 1 ms apart from nodes 1 and 2 in turn. */
  function gains(options, count) {
    const files = {
      "loss.ts": `import { rayleighFading } from "tickloom"; export default rayleighFading(${JSON.stringify({ exponent: 2, referenceLoss: 10, ...options })});`,
    };
    const body = `tt.createPeriodicTask("t", arg * 0.001, 0.002, () => (tt.sendMsg(0, 0, 0), -1));`;
    const params = radio({ pathLoss: "loss.ts", positions: along(0, 9), receiverThreshold: -200 });
    const { messages } = runNetwork(params, [body, body], { files, stopTime: (count + 0.5) / 1000 });
    return messages.map(({ signalPower }) => 10 ** ((signalPower - (20 - 10 - 20)) / 10));
  }

  test("gives exponentially distributed levels around that of the distance", () => {
    const sorted = gains({}, 1000).sort((a, b) => a - b);
    const distance = Math.max(...sorted.map((gain, index) => Math.abs(1 - Math.exp(-gain) - (index + 0.5) / 1000)));
    expect(sorted).toHaveLength(1000);
    // Kolmogorov and Smirnov's bound at 1 %.
    expect(distance).toBeLessThan(1.63 / Math.sqrt(1000));
  });

  test("keeps a pair's draw, in both directions, for the coherence time", () => {
    const found = gains({ coherenceTime: 0.0035 }, 8);
    expect(found.map((gain) => found.indexOf(gain))).toEqual([0, 0, 0, 0, 4, 4, 4, 4]);
  });

  test("refuses options that make no sense", () => {
    expect(() => gains({ exponent: 0 }, 1)).toThrow(/loss\.ts:1.*rayleighFading needs an exponent above 0/);
  });
});

describe("warnings at the end of a run", () => {
  const warnings = (...args) => runNetwork(...args).results.message;
  const IN_STEP = `send(1000, 0, 272); send(9000, 0, 272);`;
  const [TO_2, TO_3] = [`send(1000, 2, 500);`, `send(1000, 3, 500);`];

  test("nodes in step are told why they lose every frame", () => {
    const message = warnings(radio({ protocol: "802.15.4" }), [IN_STEP, IN_STEP, ""]);
    expect(message).toMatch(
      /^net.*Every frame of node 1 \(n1\) was lost \(2 messages\): .*in step.*different start times.*\n.*node 2 \(n2\)/,
    );
  });

  test("one frame that gets through is enough for silence, and a discard is no loss", () => {
    expect(warnings(radio(), [`${IN_STEP} send(5000, 0, 8);`, `${IN_STEP} send(6000, 0, 8);`, ""])).toBe("");
    expect(warnings(wire("can"), [`tt.sendMsg(2, 0, 8); tt.discardUnsentMessages();`, ""])).toBe("");
  });

  test.each([
    [radio({ positions: along(0, 500) }), [TO_2, ""], /below the receiver threshold. Raise its transmit power/],
    [
      radio({ positions: along(0, 160, 80), retryLimit: 0 }),
      [TO_3, `send(1100, 3, 500);`, ""],
      /node 2 \(n2\), which it cannot hear/,
    ],
    [radio(), ["", TO_2], /node 2 .*sends to itself.*Name another receiver/],
    [{ type: "ultrasound", positions: along(0, 11) }, [TO_2, ""], /no other node is within reach/],
    [wire("can", { lossProbability: 1 }), [TO_2, ""], /lost at random. Lower lossProbability/],
    [
      wire("switchedEthernet", { switchMemory: 499, switchOverflow: "drop" }),
      [TO_2, ""],
      /no room.*Raise switchMemory/,
    ],
  ])("lost frames are explained: %j", (params, bodies, expected) => {
    expect(warnings(params, bodies)).toMatch(expected);
  });

  test.each([
    [wire("fdma", { bandwidths: [0, 1, 0] }), TO_2, /its share of the bandwidth is 0/],
    [wire("tdma", { schedule: [2, 0] }), TO_2, /no slot for that node/],
    [wire("can", { retransmit: true, lossProbability: 1 }), TO_2, /sent again for ever/],
    [wire("switchedEthernet", { switchMemory: 499 }), TO_2, /too large for the switch's memory/],
    [WIRES.flexRay, `set("staticsegment", 1); ${TO_2}`, /500 bits, and a static slot holds 400/],
    [{ ...WIRES.flexRay, dynamicSchedule: [2, 1, 2, 2, 2] }, TO_2, /500 bits, and its minislots hold 400/],
    [{ ...WIRES.flexRay, dynamicSchedule: [] }, TO_2, /dynamic schedule has no slot/],
    [{ ...WIRES.profinet, nrtLength: 499 }, TO_2, /500 bits, and the NRT phase holds 499/],
    [{ ...WIRES.profinet, switchMemory: 341 }, TO_2, /too little memory even for an address/],
    [WIRES.profinet, `send(0, 2, 8, 0, 0, 4);`, /no row for its id, 4/],
  ])("a frame that can never get through is named: %j", (params, body, expected) => {
    const message = warnings(params, [body, "", ""], { stopTime: 0.01 });
    expect(message).toMatch(/^net.*A message of node 1 \(n1\) can never get through: [^\n]*$/);
    expect(message).toMatch(expected);
  });

  test.each(Object.keys(WIRES))("a frame that is only under way on %s is not", (name) => {
    expect(warnings(WIRES[name], [`send(0, 2, 400);`, "", ""], { stopTime: 0.0001 })).toBe("");
  });
});

test("a message's copy keeps classes, collections and cycles, and shares nothing", () => {
  class Packet {
    parts = new Map([["bytes", new Uint8Array([1, 2])]]);
    seen = new Set([{ node: 1 }]);
    self = this;
  }
  const packet = new Packet();
  const copy = copyOf(packet);
  expect(copy).toStrictEqual(packet);
  expect(copy.self).toBe(copy);
  expect(copy.parts.get("bytes")).not.toBe(packet.parts.get("bytes"));
  expect([...copy.seen][0]).not.toBe([...packet.seen][0]);
});
