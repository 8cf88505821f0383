import type { Values } from "../../model/document";
import { chosen, written } from "./fields";
import type { DroppedPort, Mapping, Reading } from "./mapping";
import { functionName, has, present, renamed, type Renaming, SCHEDULE, WAKE_UP_CALLS } from "./truetime-reading";

export function networkCodeMachine(reading: Reading): never {
  return reading.refuse(
    "It belongs to the Network Code Machine (NCM), which Tickloom does not have.",
    "Use TDMA or round robin for the same order of senders.",
  );
}

/** The first choice is the default. */
function protocolOf<Meaning>(reading: Reading, choices: Readonly<Record<string, Meaning>>): Meaning {
  return /^NCM/i.test(written(reading, "nwtype", ""))
    ? networkCodeMachine(reading)
    : chosen(reading, "nwtype", Object.keys(choices)[0], choices);
}

/** The mask starts with 0 in the fields for lists. */
function isBlank(reading: Reading, name: string): boolean {
  return reading.numbers(written(reading, name, "0")).every((value) => value === 0);
}

const PLACE: Renaming = { number: ["nwnbr", "1"], nodes: ["nnodes", "1"] };
const SLOTS: Renaming = { slotSize: ["slotsize", "512"], schedule: ["schedule", "[1 1 2]", "vector"] };

function switchOf(reading: Reading): Values {
  return {
    ...renamed(reading, { switchMemory: ["memsize", "80000"] }),
    switchOverflow: chosen(reading, "overflow", "Retransmit", { Retransmit: "retransmit", Drop: "drop" }),
  };
}

function dynamicSegmentOf(reading: Reading): Values {
  // A segment of no length, for which any size of minislot will do.
  if (isBlank(reading, "miniSlotSize") && isBlank(reading, "dynSchedule"))
    return { dynamicSchedule: [], miniSlotSize: 1 };
  return renamed(reading, { dynamicSchedule: ["dynSchedule", "[]", "vector"], miniSlotSize: ["miniSlotSize", "0"] });
}

/** Each reads only its own parameters: those of the other protocols hold stale values. */
const WIRED_PROTOCOLS: Readonly<Record<string, (reading: Reading) => Values>> = {
  "CSMA/CD (Ethernet)": () => ({ protocol: "ethernet" }),
  "CSMA/AMP (CAN)": () => ({ protocol: "can" }),
  "Round Robin": () => ({ protocol: "roundRobin" }),
  FDMA: (reading) => ({ protocol: "fdma", ...renamed(reading, { bandwidths: ["bandwidths", "[0.5 0.5]", "vector"] }) }),
  TDMA: (reading) => ({ protocol: "tdma", ...renamed(reading, SLOTS) }),
  "Switched Ethernet": (reading) => ({
    protocol: "switchedEthernet",
    ...switchOf(reading),
    switchBuffer: chosen(reading, "buftype", "Common buffer", {
      "Common buffer": "common",
      "Symmetric output buffers": "symmetric",
    }),
  }),
  FlexRay: (reading) => ({
    protocol: "flexRay",
    ...renamed(reading, { ...SLOTS, idleTime: ["NIT", "0"] }),
    ...dynamicSegmentOf(reading),
  }),
  PROFINET: (reading) => ({
    protocol: "profinet",
    ...switchOf(reading),
    ...renamed(reading, {
      syncLength: ["sync", "0"],
      nrtLength: ["nrtLength", "0"],
      nodeGraph: ["nodeGraph", "0", "matrix"],
    }),
    irtSchedule: isBlank(reading, "irtSchedule") ? [] : reading.param("irtSchedule", "[]", "matrix"),
  }),
};

/** In TrueTime 1.5 a network has one input more, for the kernels' wake-up calls. */
function hasInput(reading: Reading, input: number): boolean {
  return reading.isFed(input) || reading.block.portCounts?.inputs === input;
}

function scheduleOutput(reading: Reading): DroppedPort[] {
  return reading.isOn("scheduleoutput", true) ? [SCHEDULE] : [];
}

export const network: Mapping = (reading) => {
  const own = protocolOf(reading, WIRED_PROTOCOLS)(reading);
  const isOld = hasInput(reading, 1) || reading.feeds(2);
  const isSorted = own.protocol !== "profinet" && chosen(reading, "QSortMode", "FIFO", { FIFO: false, Priority: true });
  return {
    type: "network",
    params: {
      ...own,
      ...renamed(reading, {
        ...PLACE,
        rate: ["rate", "1e7"],
        minFrameSize: ["minsize", "512"],
        lossProbability: ["lossprob", "0"],
      }),
      ...(isSorted && { queueOrder: "priority" }),
    },
    inputs: isOld ? [WAKE_UP_CALLS] : [],
    outputs: isOld ? [WAKE_UP_CALLS, SCHEDULE] : scheduleOutput(reading),
  };
};

function pathLossOf(reading: Reading, isCustom: boolean): Values {
  if (!isCustom) return renamed(reading, { pathLossExponent: ["pathloss", "3.5"] });
  const name = functionName(reading, "pathloss_function");
  return {
    pathLoss:
      reading.codeFile(name) ??
      reading.refuse(`Its path-loss function, ${name}.m, is not among the files.`, "Put that file beside the diagram."),
  };
}

export const wireless: Mapping = (reading) => {
  const protocol = protocolOf(reading, { "802.11b (WLAN)": "802.11", "802.15.4 (ZigBee)": "802.15.4" });
  const pathLoss = written(reading, "use_pathloss_function", "default").toLowerCase();
  const hasOldMask =
    ["on", "off"].includes(pathLoss) && !has(reading, "scheduleoutput") && !has(reading, "poweroutput");
  const isOld = hasInput(reading, 3) || (hasOldMask && !reading.block.portCounts);
  return {
    type: "wireless",
    params: {
      protocol,
      ...renamed(reading, {
        ...PLACE,
        rate: ["rate", "1e7"],
        minFrameSize: ["minsize", "512"],
        transmitPower: ["transpower", "20"],
        receiverThreshold: ["threshold", "-48"],
        ackTimeout: ["acktimeout", "4e-5"],
        retryLimit: ["retrylimit", "5"],
        errorCodingThreshold: ["error_threshold", "0.03"],
        lossProbability: ["lossprob", "0"],
      }),
      ...pathLossOf(reading, pathLoss === "custom" || pathLoss === "on"),
    },
    inputs: isOld ? [WAKE_UP_CALLS, "x", "y"] : ["x", "y"],
    outputs: isOld
      ? [WAKE_UP_CALLS, SCHEDULE, "power"]
      : [...scheduleOutput(reading), ...present(reading.isOn("poweroutput", false) && "power")],
  };
};

export const ultrasound: Mapping = (reading) => ({
  type: "ultrasound",
  params: renamed(reading, {
    ...PLACE,
    reach: ["reach", "10"],
    pingLength: ["pinglength", "0.001"],
    speedOfSound: ["speedofsound", "344"],
  }),
  inputs: hasInput(reading, 3) ? [WAKE_UP_CALLS, "x", "y"] : ["x", "y"],
  outputs: hasInput(reading, 3) ? [WAKE_UP_CALLS, SCHEDULE] : [SCHEDULE],
});
