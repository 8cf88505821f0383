import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Rota } from "../../../src/sim/network/wired/rota";
import { decodingChance } from "../../../src/sim/network/wireless/decoding";
import { along, network, radio, runModel, runNetwork, WIRES } from "../../support/network";
import { finish } from "../../support/simulate";

const ROWS = [
  [1, 1, 3, 0, 1e-4],
  [2, 2, 1, 5e-5, 1e-4],
  [1, 3, 2, 0, 0],
];
/** Nodes 1 and 3 are hidden from each other. */
const HIDDEN = { positions: along(0, 50, 110), retryLimit: 2 };
const MEDIA = {
  ...WIRES,
  "can with retransmission": { ...WIRES.can, retransmit: true },
  switchedEthernet: { ...WIRES.switchedEthernet, switchMemory: 800 },
  "switchedEthernet that drops": {
    ...WIRES.switchedEthernet,
    switchMemory: 1200,
    switchBuffer: "symmetric",
    switchOverflow: "drop",
  },
  profinet: { ...WIRES.profinet, irtSchedule: ROWS, switchMemory: 1200 },
  "profinet that drops": { ...WIRES.profinet, irtSchedule: ROWS, switchMemory: 1200, switchOverflow: "drop" },
  "802.11": radio(HIDDEN),
  "802.15.4": radio({ ...HIDDEN, protocol: "802.15.4", minFrameSize: 0 }),
  ultrasound: { type: "ultrasound", positions: along(0, 0.1, 0.3), reach: 0.25, pingLength: 1e-4 },
};
const SHARED_WIRES = ["ethernet", "can", "roundRobin", "tdma", "flexRay"];

const action = fc.record({
  // On a coarse grid, so that many things happen in one instant.
  time: fc.tuple(fc.nat(30), fc.constantFrom(0, 0, 0, 0.5)).map(([slot, offset]) => slot * 50 + offset),
  kind: fc.constantFrom("send", "send", "send", "send", "send", "ask", "discard", "delays"),
  to: fc.nat(3),
  bits: fc.constantFrom(0, 100, 150, 400),
  choice: fc.nat(2),
});
const traffic = fc.record({
  nodes: fc.array(fc.array(action, { minLength: 4, maxLength: 12 }), { minLength: 3, maxLength: 3 }),
  lossProbability: fc.constantFrom(0, 0.3),
  queueOrder: fc.constantFrom("fifo", "priority"),
  stopTime: fc.constantFrom(0.0015, 0.003, 0.02),
});

function modelOf(params, { nodes, lossProbability, queueOrder, stopTime }) {
  const isProfinet = params.protocol === "profinet";
  const bodyOf = (actions, index) => {
    const lines = actions.map(({ time, kind, to, bits, choice }) => {
      if (kind === "discard") return `at(${time}, () => tt.discardUnsentMessages());`;
      if (kind === "delays")
        return `at(${time}, () => { set("predelay", ${choice * 1e-4}); set("postdelay", ${to * 1e-4}); set("staticsegment", ${choice % 2}); });`;
      const receiver = isProfinet && (to === 0 || to === index + 1) ? ((index + 1) % 3) + 1 : to;
      return `send(${time}, ${receiver}, ${bits}, "${kind}", ${to}, ${isProfinet ? choice : 0});`;
    });
    return `reply = (message) => message?.data === "ask" && tt.sendMsg(message.sender, 0, 100); ${lines.join(" ")}`;
  };
  const more = { wireless: { lossProbability }, ultrasound: {} }[params.type] ?? { lossProbability, queueOrder };
  return network({ ...params, ...more }, nodes.map(bodyOf), { stopTime });
}

const overlap = ([from, to], [otherFrom, otherTo]) => from < otherTo && otherFrom < to;
const spanOf = ({ start, stop }) => [start, Number.isNaN(stop) ? Infinity : stop];

/** Sent = delivered + lost + pending, with the last from the network's own queues and the deliveries as the code saw them. */
function checkBalance({ table, messages }, held) {
  const sum = (count) => table.nodes.reduce((total, node) => total + count(node), 0);
  const pending = [...held.values()].reduce((total, count) => total + count, 0);
  expect(sum((node) => node.copies)).toBe(messages.length + sum((node) => node.lostInAll) + pending);
}

/** The copies that the network holds, by message. A copy in postdelay or on a downlink is listed on its own. */
function heldCopies({ inspected: { inPredelay, underWay, inPostdelay }, table, transmissions }) {
  const held = new Map();
  const hold = (number, copies) => held.set(number, (held.get(number) ?? 0) + copies);
  for (const { message } of inPostdelay) hold(message - 1, 1);
  const listed = [...inPredelay, ...underWay];
  for (const { message, receiver } of listed) {
    const last = transmissions.findLast((one) => one.message.number === message - 1);
    const isInSwitch = table.network.protocol === "Switched Ethernet" && last !== undefined && !Number.isNaN(last.stop);
    hold(message - 1, receiver === 0 && !isInSwitch ? 2 : 1);
  }
  return held;
}

function checkOutcomes({ table, transmissions }, held) {
  for (const transmission of transmissions) {
    const { message, stop, outcomes } = transmission;
    const isLast = transmissions.findLast((other) => other.message.number === message.number) === transmission;
    const [nodes, addressees] = [outcomes.map(({ node }) => node).sort(), table.addresseesOf(message)];
    if (isLast && held.has(message.number)) expect(addressees).toEqual(expect.arrayContaining(nodes));
    else {
      expect(nodes).toEqual(addressees);
      expect(outcomes.map(({ isFinal }) => isFinal)).toEqual(nodes.map(() => isLast));
      if (table.network.protocol !== "PROFINET") expect(stop).not.toBeNaN();
    }
  }
}

/** By the schedule, since a TDMA frame can pause. Frames that collide take no time in it. */
function checkOneAtATime({ sending, transmissions }, protocol) {
  const successes = transmissions.filter(({ outcomes }) => outcomes.some(({ fate }) => fate === "delivered"));
  for (const spans of [[1, 2, 3].flatMap(sending), protocol === "tdma" ? [] : successes.map(spanOf)])
    expect(spans.filter((span, index) => spans.slice(0, index).some((other) => overlap(span, other)))).toEqual([]);
}

function checkHalfDuplex({ sending, transmissions }) {
  for (const transmission of transmissions) {
    for (const { node } of transmission.outcomes.filter(({ fate }) => fate === "delivered"))
      expect(sending(node).filter((span) => overlap(span, spanOf(transmission)))).toEqual([]);
  }
}

describe.each(Object.entries(MEDIA))("random traffic on %s", (_, params) => {
  test("keeps the books, and the medium's rule", () => {
    let delivered = 0;
    const property = fc.property(traffic, (drawn) => {
      const run = runModel(modelOf(params, drawn));
      const held = heldCopies(run);
      checkBalance(run, held);
      checkOutcomes(run, held);
      if (SHARED_WIRES.includes(params.protocol)) checkOneAtATime(run, params.protocol);
      if (params.type === "wireless") checkHalfDuplex(run);
      delivered += run.messages.length;
    });
    fc.assert(property, { seed: 1, numRuns: 6 });
    expect(delivered).toBeGreaterThan(10);
  });

  test("gives the same on both engines, and with or without details", () => {
    const property = fc.property(traffic, (drawn) => {
      const document = modelOf(params, drawn);
      const [plain, detailed] = [finish(document), finish(document, { engine: "hierarchical", recordDetails: true })];
      expect([detailed, detailed.message]).toEqual([plain, plain.message]);
    });
    fc.assert(property, { seed: 2, numRuns: 2 });
  });

  test("costs nothing once it is idle", () => {
    const transitions = (stopTime) =>
      runNetwork(params, [`send(10, 3, 200);`, `send(20, 1, 200);`, ""], { stopTime }).results.atomics.map(
        (atomic) => atomic.lastTransition,
      );
    expect(transitions(10)).toEqual(transitions(0.1));
  });
});

test("among many overlapping broadcasts, each reception is as a comparison of all pairs has it", () => {
  const NODES = 8;
  const frames = fc.array(
    fc.record({
      start: fc.nat(8).map((slot) => 1000 + 100 * slot),
      bits: fc.constantFrom(100, 200, 300, 700),
      levels: fc.array(fc.constantFrom(0, 1, 1, 2, 30, 1000, 30000), { minLength: 3, maxLength: 3 }),
    }),
    { minLength: NODES, maxLength: NODES },
  );
  const seen = new Set();
  const property = fc.property(frames, (all) => {
    // The senders do not hear one another. Three more nodes only listen.
    const files = {
      "loss.ts": `const all = ${JSON.stringify(all)}; export default (watts, from, x1, y1, to) => 1e-8 * (all[from - 1].levels[to - ${NODES + 1}] ?? 0);`,
    };
    const blocks = all.flatMap(({ start, bits }, index) => [
      { id: `on${index}`, type: "step", params: { time: start / 1e6 } },
      { id: `tx${index}`, type: "send", params: { node: index + 1, receiver: 0, length: bits } },
    ]);
    const wires = all.map((_, index) => `on${index}.out > tx${index}.trigger`);
    const params = radio({ pathLoss: "loss.ts", rate: 1e6, minFrameSize: 0, errorCodingThreshold: 0.001 });
    for (const { sender, outcomes } of runNetwork(params, Array(NODES + 3).fill(null), { files, blocks, wires })
      .transmissions) {
      const own = all[sender - 1];
      const rivals = all.filter(
        (other) => other !== own && overlap([own.start, own.start + own.bits], [other.start, other.start + other.bits]),
      );
      outcomes
        .toSorted((a, b) => a.node - b.node)
        .slice(-3)
        .forEach(({ fate }, ear) => {
          const level = own.levels[ear];
          const sumAt = (time) =>
            rivals.reduce(
              (sum, { start, bits, levels }) => sum + (start <= time && time < start + bits ? levels[ear] : 0),
              0,
            );
          const most = Math.max(0, ...rivals.map(({ start }) => sumAt(Math.max(start, own.start))));
          const chance = decodingChance(1e-8 * level, 1e-8 * most, own.bits, 0.001);
          const decoded = [...(chance > 1e-6 ? ["delivered"] : []), ...(chance < 1 - 1e-6 ? ["not decoded"] : [])];
          const isDestroyed = rivals.some(({ levels }) => levels[ear] >= level);
          expect(level < 1.58 ? ["too weak"] : isDestroyed ? ["collision"] : decoded).toContain(fate);
          seen.add(fate);
        });
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
  expect(seen.size).toBe(4);
});

test("a rota finds the same slot as a walk through all", () => {
  const property = fc.property(
    fc.array(fc.nat(6), { minLength: 1, maxLength: 20, size: "max" }),
    fc.uniqueArray(fc.nat(6)),
    fc.nat(50),
    (owners, nodes, from) => {
      const hops = owners.findIndex((_, hop) => nodes.includes(owners[(from + hop) % owners.length]));
      expect(new Rota(owners).next(from, new Set(nodes))).toBe(hops < 0 ? Infinity : from + hops);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 300 });
});
