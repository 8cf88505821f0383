import type { Values } from "../../model/document";
import { CAN_FORMATS } from "../../sim/network/wired/can";
import { choice, finite, flag, isWhole, list, optional, positive, rows, type ValuesOf } from "../params";
import { bitCount, lossProbability, nodeCount, NUMBER, PRIVATE, OVERHEAD } from "./common";

const PROTOCOL_NAMES = [
  "ethernet",
  "can",
  "roundRobin",
  "fdma",
  "tdma",
  "switchedEthernet",
  "flexRay",
  "profinet",
] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

const can = (rate: number) => ({ protocol: "can", rate, frameFormat: "standard", retransmit: true });
/** With the preamble and the gap, which are 160 bits. */
const FAST_ETHERNET = { rate: 100e6, minFrameSize: 672, overhead: 304 };

export const WIRED_PRESETS: Record<string, Values> = {
  "can-125k": can(125e3),
  "can-500k": can(500e3),
  "can-1M": can(1e6),
  // Without preamble and gap, since the least frame is also the back-off slot, which is 512 bits.
  "ethernet-10M": { protocol: "ethernet", rate: 10e6, minFrameSize: 512, overhead: 144 },
  "switched-100M": { protocol: "switchedEthernet", ...FAST_ETHERNET, switchOverflow: "drop" },
  "flexray-10M": { protocol: "flexRay", rate: 10e6, minFrameSize: 64, overhead: 64 },
  "profinet-100M": { protocol: "profinet", ...FAST_ETHERNET },
};

const only = (...names: ProtocolName[]) => ({
  appliesIf: ({ protocol }: Readonly<Record<string, unknown>>) => names.some((name) => name === protocol),
});
const UNLESS_CAN_FORMAT = {
  appliesIf: ({ protocol, frameFormat }: Readonly<Record<string, unknown>>) =>
    protocol !== "can" || frameFormat === "plain",
};

export const WIRED_PARAMS = {
  preset: optional(
    choice({
      label: "Preset",
      help: "Takes a standard's real values for the params that are left empty.",
      options: Object.keys(WIRED_PRESETS),
    }),
  ),
  protocol: choice({ label: "Protocol", help: "Who may send when.", options: PROTOCOL_NAMES, default: "ethernet" }),
  number: NUMBER,
  private: PRIVATE,
  nodes: nodeCount(1),
  rate: positive({ label: "Rate", unit: "bit/s", help: "A frame takes its bits over this.", default: 10e6 }),
  frameFormat: choice({
    label: "Frame format",
    help: "CAN: plain takes the length as it is. The others make a real frame of up to 8 bytes, with the most stuff bits.",
    options: CAN_FORMATS,
    default: "plain",
    ...only("can"),
  }),
  minFrameSize: { ...bitCount("Least frame", "Shorter messages are padded to this.", 512, 1), ...UNLESS_CAN_FORMAT },
  overhead: { ...OVERHEAD, ...UNLESS_CAN_FORMAT },
  lossProbability: lossProbability("Each copy of a message is lost with this chance, after it has used the medium."),
  retransmit: flag({
    label: "Retransmit",
    help: "CAN: a lost frame is lost for all nodes, and sent again after an error frame.",
    ...only("can"),
  }),
  queueOrder: choice({
    label: "Queue order",
    help: "Within one node: in order of sending, or the smallest priority number first.",
    options: ["fifo", "priority"],
    default: "fifo",
    appliesIf: ({ protocol }) => protocol !== "profinet",
  }),
  bandwidths: list({
    label: "Bandwidths",
    help: "FDMA: each node's share of the rate.",
    default: [0.5, 0.5],
    wanted: "numbers, 0 or more",
    fits: (share) => share >= 0,
    ...only("fdma"),
  }),
  slotSize: positive({
    label: "Slot size",
    unit: "bits",
    help: "TDMA and FlexRay: the length of a static slot.",
    default: 512,
    ...only("tdma", "flexRay"),
  }),
  schedule: list({
    label: "Schedule",
    help: "TDMA and FlexRay: the node that owns each slot, or 0 for nobody.",
    default: [1, 1, 2],
    wanted: "whole numbers, 0 or more",
    fits: isWhole(0),
    ...only("tdma", "flexRay"),
  }),
  dynamicSchedule: optional(
    list({
      label: "Dynamic schedule",
      help: "FlexRay needs it: the node that owns each minislot.",
      wanted: "whole numbers, 1 or more",
      fits: isWhole(1),
      ...only("flexRay"),
    }),
  ),
  miniSlotSize: optional(
    positive({
      label: "Minislot size",
      unit: "bits",
      help: "FlexRay needs it: the length of a minislot.",
      ...only("flexRay"),
    }),
  ),
  idleTime: finite({
    label: "Idle time",
    unit: "bits",
    help: "FlexRay: the silence that ends each cycle.",
    default: 0,
    min: 0,
    ...only("flexRay"),
  }),
  switchMemory: positive({
    label: "Switch memory",
    unit: "bits",
    help: "Switched Ethernet and PROFINET: the room for waiting frames, in all.",
    default: 80_000,
    ...only("switchedEthernet", "profinet"),
  }),
  switchBuffer: choice({
    label: "Switch buffer",
    help: "Switched Ethernet: one memory for all, or an equal share for each destination.",
    options: ["common", "symmetric"],
    default: "common",
    ...only("switchedEthernet"),
  }),
  switchOverflow: choice({
    label: "On overflow",
    help: "Switched Ethernet and PROFINET: what happens to a frame that finds no room.",
    options: ["retransmit", "drop"],
    default: "retransmit",
    ...only("switchedEthernet", "profinet"),
  }),
  syncLength: finite({
    label: "Sync phase",
    unit: "bits",
    help: "PROFINET: the silence that begins each cycle.",
    default: 0,
    min: 0,
    ...only("profinet"),
  }),
  irtSchedule: rows({
    label: "IRT schedule",
    help: "PROFINET: rows [id, from, to, start, duration], with the times in seconds.",
    default: [],
    wanted: "rows [id, from, to, start, duration], with whole numbers from 1 and then two times, 0 or more",
    fits: (row) => row.length === 5 && row.slice(0, 3).every(isWhole(1)) && row.every((value) => value >= 0),
    ...only("profinet"),
  }),
  nrtLength: finite({
    label: "NRT phase",
    unit: "bits",
    help: "PROFINET: the time for messages with the id 0.",
    default: 0,
    min: 0,
    ...only("profinet"),
  }),
  nodeGraph: optional(
    rows({
      label: "Node graph",
      help: "PROFINET needs it: row a and column b hold the node to which a forwards a message for b.",
      wanted: "equally long rows of whole numbers",
      fits: (row) => row.every(isWhole(0)),
      ...only("profinet"),
    }),
  ),
};

export type WiredParams = ValuesOf<typeof WIRED_PARAMS>;
