// Five flows across a square grid of radios under AODV, in which each node hears only the four nearest.
import { median } from "../measure.js";
import { NS3, peer } from "../peers.js";

const [SPACING, REACH, SECONDS] = [100, 120, 100];
const [FLOWS, PACKETS, PACKET_BYTES] = [5, 97, 64];
const [POWER_DBM, LOSS_EXPONENT] = [20, 3.5];
/** The long preamble at 1 Mbit/s, and the headers of the MAC, LLC, IP and UDP. */
const OVERHEAD_BITS = 192 + 8 * (28 + 8 + 20 + 8);
const LEAST_DELIVERY = 0.95;

const NODE = `import { aodv } from "tickloom";
export default function (tt, { node, flow }) {
  tt.initKernel("prioFP");
  const router = aodv(tt, { node });
  tt.createLog("received");
  tt.createTask("sink", 0, Infinity, function* () {
    for (;;) tt.logValue("received", (yield* router.receive()).payload);
  });
  if (!flow) return;
  let sent = 0;
  tt.createPeriodicTask("source", flow.start, 1, () => {
    if (sent < ${PACKETS}) router.send(flow.to, sent++, ${8 * PACKET_BYTES});
    return -1;
  });
}`;

function modelOf(side, seed) {
  const nodes = side * side;
  const flows = Array.from({ length: FLOWS }, (_, flow) => {
    const row = Math.floor((flow * (side - 1)) / (FLOWS - 1));
    return { from: row * side + 1, to: (side - row) * side, start: 2.1 + 0.2 * flow };
  });
  const radio = {
    preset: "802.11b",
    nodes,
    rate: 1e6,
    overhead: OVERHEAD_BITS,
    transmitPower: POWER_DBM,
    referenceLoss: 0,
    pathLossExponent: LOSS_EXPONENT,
    receiverThreshold: POWER_DBM - 10 * LOSS_EXPONENT * Math.log10(REACH + 1),
    positions: Array.from({ length: nodes }, (_, at) => [SPACING * (at % side), SPACING * Math.floor(at / side)]),
  };
  const kernels = Array.from({ length: nodes }, (_, index) => {
    const node = index + 1;
    const arg = { node, flow: flows.find(({ from }) => from === node) };
    return { id: `n${node}`, type: "kernel", params: { init: "node.ts", arg, networks: [[1, node]] } };
  });
  return {
    settings: { stopTime: SECONDS, seed },
    blocks: [{ id: "radio", type: "wireless", params: radio }, ...kernels],
    files: { "node.ts": NODE },
  };
}

function deliveredShare({ logs }) {
  const counts = Object.values(logs).map((rows) => new Set(rows.map(([, packet]) => packet)).size);
  return counts.reduce((sum, count) => sum + count) / (FLOWS * PACKETS);
}

/** An acknowledgement is no frame here, as it is in ns-3. */
function framesOf({ schedule }) {
  const rows = Object.entries(schedule).flatMap(([key, rows]) => (key.startsWith("radio/") ? rows : []));
  return rows.filter(([, state]) => state === "sending").length;
}

function describe(frames, shares) {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  return `${median(frames).toLocaleString("en")} frames, ${percent(median(shares))} delivered (worst run ${percent(Math.min(...shares))})`;
}

function remark(rounds) {
  const shares = rounds.map(({ results }) => deliveredShare(results));
  const frames = rounds.map(({ results }) => framesOf(results));
  const own = `${describe(frames, shares)}${median(shares) < LEAST_DELIVERY ? ", which is TOO FEW" : ""}`;
  if (!rounds[0].peer) return own;
  const figures = (index) => rounds.map((round) => round.peer.figures[index]);
  return `${own}; ns-3, with acknowledgements and ARP: ${describe(figures(0), figures(1))}`;
}

export const manets = [5, 10].map((side) => ({
  name: `manet-${side * side}`,
  unit: "simulated seconds",
  model: (round) => modelOf(side, round + 1),
  work: (results) => results.endTime,
  peer: peer(NS3, "manet", (round) => [side, round + 1]),
  peerWork: SECONDS,
  floor: 10,
  remark,
}));
