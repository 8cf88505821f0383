// How the cost of a frame, and of an idle medium, grows with the number of nodes.
import { medianRates, tickloom } from "./measure.js";

const SIZES = [10, 100, 1000];

// Each node sends `each` messages, a period apart. With `tells` the senders count outcomes, and else the receivers messages.
const INIT = `export default function (tt, { node, receiver, start, period, each, tells, seconds }) {
  tt.initKernel("prioFP");
  let [sent, done] = [0, 0];
  tt.createPeriodicTask("send", start, period, (segment) => {
    if (segment === 1) return 0.00002;
    if (sent++ < each) tt.sendMsg(receiver, node, 100);
    return -1;
  });
  tt.createHandler("count", 1, (segment) => {
    if (segment > 1) return -1;
    if (tells ? tt.getOutcome() : tt.getMsg()) done++;
    return 0.000005;
  });
  if (tells) tt.attachOutcomeHandler("count");
  else tt.attachNetworkHandler("count");
  tt.noSchedule("send");
  tt.noSchedule("count");
  tt.createLog("done");
  tt.createHandler("report", 2, () => (tt.logValue("done", done), -1));
  tt.createTimer("end", seconds, "report");
}`;

function contender(
  type,
  params,
  { period, each, spread = period, tells = false, broadcasts = false, seconds = (each + 2) * period },
) {
  const { nodes } = params;
  const kernels = Array.from({ length: nodes }, (_, index) => {
    // Neighbours start far apart in time.
    const start = (((index * 7) % nodes) / nodes) * spread;
    const arg = {
      node: index + 1,
      receiver: broadcasts ? 0 : ((index + 1) % nodes) + 1,
      start,
      period,
      each,
      tells,
      seconds,
    };
    return { id: `n${index + 1}`, type: "kernel", params: { init: "node.ts", arg, networks: [[1, index + 1]] } };
  });
  const blocks = [{ id: "net", type, params }, ...kernels];
  return tickloom({ settings: { stopTime: seconds }, blocks, files: { "node.ts": INIT } }, nodes * each);
}

/** On a square grid 60 m apart, where each node hears its eight neighbours. The more nodes, the more send at once. */
function radio(nodes, broadcasts) {
  const side = Math.ceil(Math.sqrt(nodes));
  const positions = Array.from({ length: nodes }, (_, index) => [60 * (index % side), 60 * Math.floor(index / side)]);
  const each = 100_000 / nodes;
  return contender("wireless", { nodes, positions, retryLimit: 0 }, { period: 0.02, each, tells: true, broadcasts });
}

/** Each node sends one frame, at some time in a day. The medium has 1.7 billion slots or token visits in that time. */
function idle(protocol, nodes) {
  const owners = Array.from({ length: nodes }, (_, index) => index + 1);
  const params = { protocol, nodes, schedule: owners, dynamicSchedule: owners, miniSlotSize: 512 };
  return contender("network", params, { period: 1e6, each: 1, spread: 86_000, seconds: 86_400 });
}

const radioRates = medianRates(SIZES.flatMap((nodes) => [radio(nodes, false), radio(nodes, true)]));
const microseconds = (rate) => Number((1e6 / rate).toPrecision(3));

console.table(
  SIZES.map((nodes, index) => ({
    nodes,
    "802.11, µs a unicast": microseconds(radioRates[2 * index]),
    "µs a broadcast": microseconds(radioRates[2 * index + 1]),
  })),
);
console.table(
  SIZES.map((nodes) => {
    const protocols = ["can", "roundRobin", "tdma", "flexRay"];
    const rates = medianRates(protocols.map((protocol) => idle(protocol, nodes)));
    return {
      "nodes, ms for a nearly idle day": nodes,
      ...Object.fromEntries(protocols.map((protocol, index) => [protocol, Math.round((1000 * nodes) / rates[index])])),
    };
  }),
);
