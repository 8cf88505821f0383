import { frameTablesOf } from "../../src/run/frames/frame-table";
import { block, finish, model } from "./simulate";

/**
 * Line 1 of every node's file. Times are in µs. `at` runs a function in a handler, and `send` sends a message then.
 * Each message or ping that arrives is printed and passed to `reply`, which the body may set.
 */
const PRELUDE = `tt.initKernel("prioFP"); let timers = 0; let reply = () => {};
  const at = (time, action) => { const name = "at" + timers++; tt.createHandler(name, 0, () => (action(), -1)); tt.createTimer(name, time / 1e6, name); };
  const send = (time, to, bits, data = bits, priority, id) => at(time, () => tt.sendMsg(to, data, bits, priority, id));
  const note = (value) => console.log("note " + JSON.stringify(value));
  const discard = (time) => at(time, () => note(tt.discardUnsentMessages()));
  const set = tt.setNetworkParameter;
  const noteOutcomes = () => { tt.createHandler("told", 1, () => (note(tt.getOutcome()), -1)); tt.attachOutcomeHandler("told"); };
  tt.createHandler("rx", 1, () => { const message = tt.getMsg(); console.log("got " + JSON.stringify({ node: arg, ...message })); reply(message); return -1; });
  tt.attachNetworkHandler("rx");`.replaceAll("\n", " ");

const nodeFile = (body) => `export default function (tt, arg) { ${PRELUDE}\n${body}\n}`;

/** Seconds as µs, to the picosecond. */
export const micro = (seconds) => Math.round(seconds * 1e12) / 1e6;

/**
 * A model with the network "net", of type "network" unless `params.type` says otherwise, and for each entry of `bodies`
 * a kernel "n1", "n2", … whose init function has that body from line 2 on. A node with `null` is left empty.
 */
export function network(
  { type = "network", ...params },
  bodies,
  { stopTime = 1, seed = 1, blocks = [], wires = [], files = {}, kernels = {} } = {},
) {
  const nodes = bodies.flatMap((body, index) => (body === null ? [] : [{ node: index + 1, body }]));
  return model({
    stopTime,
    settings: { seed },
    blocks: [
      block("net", type, { nodes: bodies.length, ...params }),
      ...nodes.map(({ node }) =>
        block(`n${node}`, "kernel", { init: `n${node}.ts`, arg: node, networks: [[1, node]], ...kernels[node] }),
      ),
      ...blocks,
    ],
    wires,
    files: { ...Object.fromEntries(nodes.map(({ node, body }) => [`n${node}.ts`, nodeFile(body)])), ...files },
  });
}

/** Runs a model with a network "net" to its end. All times that it gives are in µs. */
export function runModel(document, options = {}) {
  const results = finish(document, { recordDetails: true, ...options });
  const printed = (word) =>
    results.console
      .filter(([, , text]) => text.startsWith(word))
      .map(([time, , text]) => [micro(time), JSON.parse(text.slice(word.length))]);
  const messages = printed("got ").map(([time, message]) => ({ time, ...message }));
  const [table] = frameTablesOf(results.record);
  const transmissions = Array.from({ length: table?.starts.length ?? 0 }, (_, index) => {
    const { message, attempt, start, stop } = table.transmission(index);
    const outcomes = table.outcomesOf(index);
    return { message, sender: message.sender, attempt, start: micro(start), stop: micro(stop), outcomes };
  });
  const states = (node) => (results.schedule[`net/node${node}`] ?? []).map(([time, state]) => [micro(time), state]);
  return {
    results,
    table,
    messages,
    transmissions,
    states,
    /** Each delivery, as [time, node, data]. */
    got: messages.map(({ time, node, data }) => [time, node, data]),
    notes: printed("note ").map(([, value]) => value),
    timedNotes: printed("note "),
    /** The [from, to] in which the node is sending. */
    sending: (node) =>
      states(node).flatMap(([from, state], index, rows) =>
        state === "sending" ? [[from, rows[index + 1]?.[0] ?? Infinity]] : [],
      ),
    startsOf: (node) => transmissions.filter((one) => one.sender === node && one.attempt > 0).map(({ start }) => start),
    inspected: results.atomics.find(({ path }) => path.join("/") === "net").inspect(),
  };
}

export const runNetwork = (...args: Parameters<typeof network>) => runModel(network(...args));

/** PROFINET's table for nodes in a line. */
export const line = (nodes) =>
  Array.from({ length: nodes }, (_, from) => Array.from({ length: nodes }, (_, to) => from + 1 + Math.sign(to - from)));

/** A bit takes 1 µs. */
export const wire = (protocol, params = {}) => ({ protocol, rate: 1e6, minFrameSize: 100, ...params });
export const radio = (params = {}) => ({ type: "wireless", ...params });
export const along = (...places) => places.map((x) => [x, 0]);

/** Every wired protocol, for three nodes that can each send frames of up to 400 bits. */
export const WIRES = {
  ethernet: wire("ethernet"),
  can: wire("can"),
  roundRobin: wire("roundRobin"),
  fdma: wire("fdma", { bandwidths: [0.5, 0.25, 0.25] }),
  tdma: wire("tdma", { slotSize: 150, schedule: [1, 1, 2, 0, 3] }),
  switchedEthernet: wire("switchedEthernet"),
  flexRay: wire("flexRay", {
    slotSize: 400,
    schedule: [1, 2, 3],
    dynamicSchedule: [1, 2, 3, 1, 2, 3],
    miniSlotSize: 100,
    idleTime: 50,
  }),
  profinet: wire("profinet", { syncLength: 50, nrtLength: 1000, nodeGraph: line(3) }),
};
