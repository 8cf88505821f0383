// PHOLD (Fujimoto) on a ring: each node serves its tokens one at a time, and hands each to a neighbour.
import { median, workDone } from "../measure.js";
import { peer, SYSTEMC } from "../peers.js";
import { atomic, filesOfKinds, KINDS, wire } from "./atomics.js";

const nodeCode = (kind) => `function serve(s) {
  s.random ^= s.random << 13;
  s.random ^= s.random >>> 17;
  s.random ^= s.random << 5;
  s.nanos = Math.ceil(-1e6 * Math.log((s.random >>> 0) / 2 ** 32));
  return s;
}
export default ({ arg }) => ({
  initial: serve({ kind${kind}: true, random: arg.seed, tokens: 1, nanos: 0, stopped: false, count: 0 }),
  timeAdvance: (s) => (s.tokens > 0 ? s.nanos / 1e9 : Infinity),
  output: (s, emit) => (s.stopped ? emit("count", s.count) : emit(s.random & 1 ? "right" : "left", 1)),
  internal(s) {
    s.count += 1;
    s.tokens -= 1;
    return s.tokens > 0 ? serve(s) : s;
  },
  external(s, elapsed, port) {
    if (port === "stop") {
      s.stopped = true;
      s.tokens = 1;
      s.nanos = 0;
      return s;
    }
    s.count += 1;
    s.tokens += 1;
    if (s.tokens === 1) return serve(s);
    s.nanos -= Math.round(elapsed * 1e9);
    return s;
  },
});`;

// Stops the ring, and logs the sum of the nodes' reports.
const TALLY = `export default ({ arg, log }) => ({
  initial: { running: true, missing: arg.reports, sum: 0 },
  timeAdvance: (s) => (s.running ? arg.stopTime : s.missing === 0 ? 0 : Infinity),
  output(s, emit) {
    if (s.running) emit("stop", 1);
  },
  internal(s) {
    if (!s.running) log("done", s.sum);
    return { running: false, missing: s.running ? s.missing : -1, sum: s.sum };
  },
  external: (s, _elapsed, _port, value) => ({ running: false, missing: s.missing - 1, sum: s.sum + value }),
});`;

function pholdModel(size, stopTime) {
  const indices = Array.from({ length: size }, (_, index) => index);
  const node = (index) =>
    atomic(`n${index}`, `node${index % KINDS}.ts`, ["in", "stop"], ["left", "right", "count"], {
      seed: Math.imul(index + 1, 2654435761),
    });
  return {
    settings: { stopTime },
    // The tally is last in SELECT, so that hops at the stop time count.
    blocks: [...indices.map(node), atomic("tally", "tally.ts", ["in"], ["stop"], { reports: size, stopTime })],
    wires: indices.flatMap((index) => [
      wire(`n${index}.left`, `n${(index + size - 1) % size}.in`),
      wire(`n${index}.right`, `n${(index + 1) % size}.in`),
      wire("tally.stop", `n${index}.stop`),
      wire(`n${index}.count`, "tally.in"),
    ]),
    files: { "tally.ts": TALLY, ...filesOfKinds("node", nodeCode) },
  };
}

const phold = (size, seconds, transitions) => ({
  name: `phold-${size}`,
  unit: "transitions",
  model: () => pholdModel(size, seconds),
  work: (results) => workDone(results, transitions),
  peer: peer(SYSTEMC, "phold", () => [size, seconds]),
  peerWork: transitions,
  floor: 0.9,
  remark: (rounds) => {
    const loading = median(rounds.map(({ results }) => results.commandSeconds - results.wallSeconds));
    return `the command takes ${loading.toFixed(1)} s besides the run`;
  },
});

// The counts are SystemC's too.
export const pholds = [phold(1000, 10, 10_061_568), phold(100_000, 0.05, 5_372_718)];
