import { NetworkModel } from "../../sim/network/network";
import { Ultrasound } from "../../sim/network/ultrasound";
import { formatNumber } from "../../text/quantities";
import { defineBlock } from "../define";
import {
  checkPositions,
  checkPositionWidths,
  nodeCount,
  NUMBER,
  placementOf,
  POSITION_INPUTS,
  POSITIONS,
  PRIVATE,
  recordPlaces,
  sizeText,
} from "../networks/common";
import { finite, number, positive } from "../params";

export default defineBlock({
  type: "ultrasound",
  title: "Ultrasound network",
  category: "Networks",
  keywords: ["truetime ultrasound network", "ping", "sonar", "ranging", "localisation"],
  icon: "M3 9H7L11 5V19L7 15H3ZM15 9A4 4 0 0 1 15 15M18 6A8 8 0 0 1 18 18",
  help: "Pings that carry nothing, and invoke the network handler of each node within reach after their time of flight.",
  params: {
    number: NUMBER,
    private: PRIVATE,
    nodes: nodeCount(1),
    reach: number({ label: "Reach", unit: "m", help: "A node further away hears nothing.", default: 10, min: 0 }),
    pingLength: finite({
      label: "Ping length",
      unit: "s",
      help: "The flight starts when the ping ends.",
      default: 0,
      min: 0,
    }),
    speedOfSound: positive({
      label: "Speed of sound",
      unit: "m/s",
      help: "344 is that in air at 21 °C.",
      default: 344,
    }),
    positions: POSITIONS,
  },
  ports: () => ({ inputs: POSITION_INPUTS, outputs: [] }),
  face: ({ reach, ...rest }) => ({
    kind: "network",
    title: "Ultrasound",
    details: [`reach ${formatNumber(reach, 4)} m`, sizeText(rest)],
  }),
  check: checkPositions,
  checkWidths: checkPositionWidths,
  network: ({ number, nodes }) => ({ number, nodes, kind: "ultrasound" }),
  observe: recordPlaces,
  create(params, site) {
    const members = site.members();
    const placement = placementOf(params, site, members);
    return new NetworkModel(site.identity, site.context, {
      info: {
        number: params.number,
        kind: "ultrasound",
        protocol: "Ultrasound",
        members: members.names,
        limit: params.reach,
      },
      inputNames: site.inputNames,
      outputNames: site.outputNames,
      lossProbability: 0,
      createMedium: (traffic) => new Ultrasound(traffic, params, placement),
    });
  },
});
