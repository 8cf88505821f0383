import type { Medium } from "../../sim/network/medium";
import type { Traffic } from "../../sim/network/traffic";
import { Can } from "../../sim/network/wired/can";
import { Ethernet } from "../../sim/network/wired/ethernet";
import { Fdma } from "../../sim/network/wired/fdma";
import { FlexRay } from "../../sim/network/wired/flexray";
import { irtLength, Profinet } from "../../sim/network/wired/profinet";
import { RoundRobin } from "../../sim/network/wired/round-robin";
import { SwitchedEthernet } from "../../sim/network/wired/switched-ethernet";
import { Tdma } from "../../sim/network/wired/tdma";
import { formatNumber } from "../../text/quantities";
import { counted } from "../../text/wording";
import type { Complaint } from "../define";
import { checkNodeGraph } from "./node-graph";
import type { ProtocolName, WiredParams } from "./wired-params";

interface Protocol {
  title: string;
  check?(params: WiredParams): Complaint | undefined;
  create(traffic: Traffic, params: WiredParams): Medium;
}

const SHORTEST_SLOT = 1e-12;

const eachNode = (nodes: number) => Array.from({ length: nodes }, (_, index) => index + 1);

function checkOwners(param: string, owners: readonly number[], nodes: number): Complaint | undefined {
  const stranger = owners.find((node) => node > nodes);
  if (stranger === undefined) return undefined;
  return {
    param,
    cause: `"${param}" names node ${stranger}, but the network has ${counted(nodes, "node")}.`,
    cure: 'Correct it, or raise "nodes".',
  };
}

function checkSlot(param: string, bits: number, rate: number): Complaint | undefined {
  if (bits / rate >= SHORTEST_SLOT) return undefined;
  return {
    param,
    cause: `At this rate, "${param}" lasts less than a picosecond.`,
    cure: "Raise it, or lower the rate.",
  };
}

function checkSchedule({ schedule, slotSize, rate, nodes }: WiredParams): Complaint | undefined {
  if (schedule.length > 0) return checkOwners("schedule", schedule, nodes) ?? checkSlot("slotSize", slotSize, rate);
  const fix = { label: "Give each node a slot", value: eachNode(nodes) };
  return { param: "schedule", cause: '"schedule" is empty.', cure: "List the node that owns each slot.", fix };
}

function checkShares({ bandwidths, nodes }: WiredParams): Complaint | undefined {
  const param = "bandwidths";
  if (bandwidths.length !== nodes) {
    return {
      param,
      cause: `"bandwidths" has ${counted(bandwidths.length, "share")}, but the network has ${counted(nodes, "node")}.`,
      cure: "Give one share for each node.",
      fix: { label: "Share equally", value: Array<number>(nodes).fill(1 / nodes) },
    };
  }
  const sum = bandwidths.reduce((total, share) => total + share, 0);
  if (sum <= 1 + 1e-9) return undefined;
  return {
    severity: "warning",
    param,
    cause: `The "bandwidths" add up to ${formatNumber(sum)}, which is more than the medium has.`,
    cure: "Lower them, so that they add up to 1 at most.",
  };
}

function checkDynamicSegment({
  dynamicSchedule,
  miniSlotSize,
  nodes,
  rate,
  minFrameSize,
}: WiredParams): Complaint | undefined {
  if (!dynamicSchedule) {
    const fix = { label: "Give each node a minislot", value: eachNode(nodes) };
    return {
      param: "dynamicSchedule",
      cause: 'FlexRay needs a "dynamicSchedule".',
      cure: "List the node that owns each minislot, or give [] for none.",
      fix,
    };
  }
  if (miniSlotSize === undefined) {
    const fix = { label: `Make it ${minFrameSize} bits`, value: minFrameSize };
    return {
      param: "miniSlotSize",
      cause: 'FlexRay needs a "miniSlotSize".',
      cure: "Give the length of a minislot in bits.",
      fix,
    };
  }
  return checkOwners("dynamicSchedule", dynamicSchedule, nodes) ?? checkSlot("miniSlotSize", miniSlotSize, rate);
}

function irtRowsOf({ irtSchedule }: WiredParams) {
  return irtSchedule.map(([id, from, to, start, duration]) => ({ id, from, to, start, duration }));
}

function checkProfinet(params: WiredParams): Complaint | undefined {
  const { syncLength, nrtLength, rate, nodes, nodeGraph } = params;
  const rows = irtRowsOf(params);
  if ((syncLength + nrtLength) / rate + irtLength(rows) < SHORTEST_SLOT) {
    return {
      param: "nrtLength",
      cause: "PROFINET's cycle has no length.",
      cure: 'Set "nrtLength" or "syncLength", or add a row to "irtSchedule".',
    };
  }
  return (
    checkOwners(
      "irtSchedule",
      rows.flatMap(({ from, to }) => [from, to]),
      nodes,
    ) ?? checkNodeGraph(nodeGraph, nodes)
  );
}

export const PROTOCOLS: Record<ProtocolName, Protocol> = {
  ethernet: { title: "Ethernet", create: (traffic, params) => new Ethernet(traffic, params) },
  can: { title: "CAN", create: (traffic, params) => new Can(traffic, params) },
  roundRobin: {
    title: "Round robin",
    check: ({ minFrameSize, rate }) => checkSlot("minFrameSize", minFrameSize, rate),
    create: (traffic, params) => new RoundRobin(traffic, params),
  },
  fdma: { title: "FDMA", check: checkShares, create: (traffic, params) => new Fdma(traffic, params) },
  tdma: { title: "TDMA", check: checkSchedule, create: (traffic, params) => new Tdma(traffic, params) },
  switchedEthernet: { title: "Switched Ethernet", create: (traffic, params) => new SwitchedEthernet(traffic, params) },
  flexRay: {
    title: "FlexRay",
    check: (params) => checkSchedule(params) ?? checkDynamicSegment(params),
    create: (traffic, { dynamicSchedule = [], miniSlotSize = 1, ...rest }) =>
      new FlexRay(traffic, { ...rest, dynamicSchedule, miniSlotSize }),
  },
  profinet: {
    title: "PROFINET",
    check: checkProfinet,
    create: (traffic, params) =>
      new Profinet(traffic, { ...params, irtSchedule: irtRowsOf(params), nodeGraph: params.nodeGraph ?? [] }),
  },
};
