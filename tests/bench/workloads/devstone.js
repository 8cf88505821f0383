// DEVStone (Wainer, Glinsky and Gutierrez-Alcaraz): nested subsystems of atomics that answer every input at once.
import { workDone } from "../measure.js";
import { peer, SYSTEMC } from "../peers.js";
import { atomic, filesOfKinds, KINDS, wire } from "./atomics.js";

const [WIDTH, DEPTH] = [100, 100];

// A negative input asks for the number of transitions so far.
const stoneCode = (kind) => `export default () => ({
  initial: { kind${kind}: true, active: false, asked: false, count: 0 },
  timeAdvance: (s) => (s.active ? 0 : Infinity),
  output: (s, emit) => (s.asked ? emit("count", s.count) : emit("out", s.count)),
  internal(s) {
    s.active = false;
    s.count += 1;
    return s;
  },
  external(s, _elapsed, _port, value) {
    if (value < 0) s.asked = true;
    else s.count += 1;
    s.active = true;
    return s;
  },
});`;

const SOURCE = `export default ({ arg }) => ({
  initial: { sent: 0 },
  timeAdvance: (s) => (s.sent <= arg.events ? 0.001 : Infinity),
  output: (s, emit) => emit("out", s.sent < arg.events ? 1 : -1),
  internal: (s) => ({ sent: s.sent + 1 }),
  external: (s) => s,
});`;

const TALLY = `export default ({ arg, log }) => ({
  initial: { missing: arg.reports, sum: 0 },
  timeAdvance: (s) => (s.missing === 0 ? 0 : Infinity),
  output: () => {},
  internal: (s) => (log("done", s.sum), { missing: -1, sum: s.sum }),
  external: (s, _elapsed, _port, value) => ({ missing: s.missing - 1, sum: s.sum + value }),
});`;

function devstoneModel(type, events) {
  const inputs = type === "HO" ? ["in1", "in2"] : ["in1"];
  const outputs = type === "HO" ? ["out1", "out2", "count"] : ["out1", "count"];
  let stones = 0;
  const stone = (id) => atomic(id, `stone${stones++ % KINDS}.ts`, ["in"], ["out", "count"]);

  function level(depth) {
    const blocks = [...inputs.map((id) => ({ id, type: "inport" })), ...outputs.map((id) => ({ id, type: "outport" }))];
    const wires = [];
    if (depth === 1) {
      blocks.push(stone("a1"));
      wires.push(wire("in1.out", "a1.in"), wire("a1.out", "out1.in"), wire("a1.count", "count.in"));
      return { id: "sub", type: "subsystem", blocks, wires };
    }
    blocks.push(level(depth - 1));
    wires.push(...inputs.map((port) => wire("in1.out", `sub.${port}`)));
    wires.push(wire("sub.out1", "out1.in"), wire("sub.count", "count.in"));
    // The chain's end comes first in SELECT, so that no input finds an atomic active.
    for (let index = WIDTH - 1; index >= 1; index--) {
      const id = `a${index}`;
      blocks.push(stone(id));
      wires.push(wire(`${inputs.at(-1)}.out`, `${id}.in`), wire(`${id}.count`, "count.in"));
      if (type !== "LI" && index < WIDTH - 1) wires.push(wire(`${id}.out`, `a${index + 1}.in`));
      if (type === "HO") wires.push(wire(`${id}.out`, "out2.in"));
    }
    return { id: "sub", type: "subsystem", blocks, wires };
  }

  const top = level(DEPTH);
  return {
    settings: { stopTime: (events + 1) / 1000 },
    blocks: [
      atomic("source", "source.ts", [], ["out"], { events }),
      top,
      atomic("tally", "tally.ts", ["in"], [], { reports: stones }),
    ],
    wires: [...inputs.map((port) => wire("source.out", `sub.${port}`)), wire("sub.count", "tally.in")],
    files: { "source.ts": SOURCE, "tally.ts": TALLY, ...filesOfKinds("stone", stoneCode) },
  };
}

function devstone(type, events) {
  // In a chain, the i-th atomic fires i times an event.
  const firingsPerLevel = type === "LI" ? WIDTH - 1 : (WIDTH * (WIDTH - 1)) / 2;
  const transitions = 2 * events * (firingsPerLevel * (DEPTH - 1) + 1);
  return {
    name: `devstone-${type.toLowerCase()}`,
    unit: "transitions",
    model: () => devstoneModel(type, events),
    work: (results) => workDone(results, transitions),
    peer: peer(SYSTEMC, "devstone", () => [type, WIDTH, DEPTH, events]),
    peerWork: transitions,
    floor: 0.65,
  };
}

export const devstones = [devstone("LI", 1000), devstone("HI", 20), devstone("HO", 20)];
