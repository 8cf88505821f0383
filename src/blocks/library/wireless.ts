import { NetworkModel } from "../../sim/network/network";
import type { Waits } from "../../sim/network/wireless/access";
import { byDistance, byUsersFunction, reachOf } from "../../sim/network/wireless/levels";
import { Radio } from "../../sim/network/wireless/radio";
import { Wifi } from "../../sim/network/wireless/wifi";
import { Zigbee } from "../../sim/network/wireless/zigbee";
import { formatNumber } from "../../text/quantities";
import { defineBlock } from "../define";
import {
  bitCount,
  checkPositions,
  checkPositionWidths,
  lossProbability,
  nodeCount,
  NUMBER,
  OVERHEAD,
  placementOf,
  POSITION_INPUTS,
  POSITIONS,
  PRIVATE,
  recordPlaces,
  rateText,
  sizeText,
} from "../networks/common";
import { MOST_NUMBER } from "../networks/memberships";
import { choice, code, count, finite, number, optional, positive } from "../params";

const TEMPLATE = `import { type PathLoss, rayleighFading } from "tickloom";

const fading = rayleighFading({ exponent: 3.5, coherenceTime: 0.1 });

// Called for each other node when a frame starts. It returns the watts that arrive there.
const pathLoss: PathLoss = (...link) => fading(...link);

export default pathLoss;
`;

/** 40 dB is the loss in free space over the first metre, at 2.4 GHz. */
const PRESETS = {
  // The long preamble lasts 192 µs, and the MAC header and checksum are 28 bytes.
  "802.11b": {
    protocol: "802.11",
    rate: 11e6,
    minFrameSize: 0,
    overhead: 2336,
    ackTimeout: 222e-6,
    retryLimit: 6,
    transmitPower: 20,
    receiverThreshold: -76,
    referenceLoss: 40,
  },
  // 6 bytes for the physical layer, and 11 for a MAC frame with short addresses.
  "802.15.4-2.4GHz": {
    protocol: "802.15.4",
    rate: 250e3,
    minFrameSize: 0,
    overhead: 136,
    ackTimeout: 864e-6,
    retryLimit: 3,
    minBackoffExponent: 3,
    transmitPower: 0,
    receiverThreshold: -85,
    referenceLoss: 40,
  },
};

const BY_FORMULA = { appliesIf: ({ pathLoss }: Readonly<Record<string, unknown>>) => pathLoss === undefined };
const FRAMES = { group: "Frames and retries" };

export default defineBlock({
  type: "wireless",
  title: "Wireless network",
  category: "Networks",
  keywords: ["truetime wireless network", "radio", "wlan", "wifi", "zigbee", "802.11", "802.15.4"],
  icon: "M12 12V21M8.5 15.5A5 5 0 0 1 8.5 8.5M15.5 8.5A5 5 0 0 1 15.5 15.5M5.5 18.5A9 9 0 0 1 5.5 5.5M18.5 5.5A9 9 0 0 1 18.5 18.5",
  help: "One radio channel in a plane, with path loss, interference and retries. The inputs give all nodes' places, and the output the watts that each transmits.",
  idStem: "radio",
  params: {
    preset: optional(
      choice({
        label: "Preset",
        help: "Takes a standard's real values for the params that are left empty.",
        options: Object.keys(PRESETS),
      }),
    ),
    protocol: choice({
      label: "Protocol",
      help: "Who may send when. It changes no default.",
      options: ["802.11", "802.15.4"],
      default: "802.11",
    }),
    number: NUMBER,
    private: PRIVATE,
    nodes: nodeCount(2),
    rate: positive({ label: "Rate", unit: "bit/s", help: "A frame takes its bits over this.", default: 800e3 }),
    transmitPower: finite({
      label: "Transmit power",
      unit: "dBm",
      help: "Of every node, until its code sets another.",
      default: 20,
    }),
    receiverThreshold: finite({
      label: "Threshold",
      unit: "dBm",
      help: "A weaker frame is neither received nor sensed.",
      default: -48,
    }),
    pathLossExponent: positive({
      label: "Loss exponent",
      help: "The level is the power over (distance + 1) to this.",
      default: 3.5,
      ...BY_FORMULA,
    }),
    referenceLoss: finite({
      label: "Reference loss",
      unit: "dB",
      help: "A further loss, at any distance.",
      default: 0,
      ...BY_FORMULA,
    }),
    pathLoss: optional(
      code({
        label: "Path-loss file",
        help: "A function that replaces the formula.",
        suggested: "path-loss.ts",
        template: TEMPLATE,
        isExtra: true,
      }),
    ),
    positions: POSITIONS,
    minFrameSize: { ...bitCount("Least frame", "Shorter messages are padded to this.", 272, 0), ...FRAMES },
    overhead: { ...OVERHEAD, ...FRAMES },
    ackTimeout: finite({
      label: "ACK timeout",
      unit: "s",
      help: "From a failed frame's end until it is ready again.",
      default: 40e-6,
      min: 0,
      ...FRAMES,
    }),
    retryLimit: count({
      label: "Retry limit",
      help: "How often a failed unicast is sent again.",
      default: 5,
      min: 0,
      max: MOST_NUMBER,
      ...FRAMES,
    }),
    minBackoffExponent: count({
      label: "Back-off exponent",
      help: "802.15.4: a node first waits up to 2 to this power, less 1, periods. The standard has 3.",
      default: 0,
      min: 0,
      max: 5,
      appliesIf: ({ protocol }) => protocol === "802.15.4",
      ...FRAMES,
    }),
    errorCodingThreshold: number({
      label: "Error coding",
      help: "The share of wrong bits that can be corrected.",
      default: 0.03,
      min: 0,
      max: 1,
      ...FRAMES,
    }),
    lossProbability: { ...lossProbability("With this chance a transmission does not reach a node at all."), ...FRAMES },
  },
  presetDefaults: PRESETS,
  ports: () => ({ inputs: POSITION_INPUTS, outputs: [{ name: "power", kind: "held" }] }),
  face: ({ protocol, rate, ...rest }) => ({
    kind: "network",
    title: protocol,
    details: [rateText(rate), sizeText(rest)],
  }),
  figures(params) {
    const reach = reachOf(params);
    const byFormula = reach < 0 ? "none: the power is below the threshold" : `${formatNumber(reach, 4)} m`;
    return [{ label: "Reach", text: params.pathLoss === undefined ? byFormula : `as ${params.pathLoss} decides` }];
  },
  check: checkPositions,
  widths: ({ nodes }) => [nodes],
  checkWidths: checkPositionWidths,
  network: ({ number, nodes }) => ({ number, nodes, kind: "wireless" }),
  observe: recordPlaces,
  create(params, site) {
    const { number, protocol, pathLoss, receiverThreshold } = params;
    const members = site.members();
    const placement = placementOf(params, site, members);
    const propagation =
      pathLoss === undefined ? byDistance(params, placement) : byUsersFunction(site.module(pathLoss), placement);
    const createAccess = (waits: Waits) =>
      protocol === "802.11" ? new Wifi(waits) : new Zigbee(waits, params.minBackoffExponent);
    return new NetworkModel(site.identity, site.context, {
      info: { number, kind: "wireless", protocol, members: members.names, limit: receiverThreshold },
      inputNames: site.inputNames,
      outputNames: site.outputNames,
      lossProbability: params.lossProbability,
      createMedium: (traffic) => new Radio(traffic, params, propagation, createAccess),
      power: site.signal(0),
      file: pathLoss,
    });
  },
});
