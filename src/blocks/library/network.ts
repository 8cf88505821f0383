import { NetworkModel } from "../../sim/network/network";
import { defineBlock } from "../define";
import { rateText, sizeText } from "../networks/common";
import { WIRED_PARAMS, WIRED_PRESETS } from "../networks/wired-params";
import { PROTOCOLS } from "../networks/wired-protocols";

export default defineBlock({
  type: "network",
  title: "Network",
  category: "Networks",
  keywords: ["truetime network", "bus", "wired", ...Object.values(PROTOCOLS).map(({ title }) => title.toLowerCase())],
  icon: "M2 17H22M6 17V11M18 17V11M3 5H9V11H3ZM15 5H21V11H15Z",
  help: "A wired network. Its protocol decides when each frame gets the medium. Blocks join it by its number, without wires.",
  idStem: "bus",
  params: WIRED_PARAMS,
  presetDefaults: WIRED_PRESETS,
  ports: () => ({ inputs: [], outputs: [] }),
  face: ({ protocol, rate, ...rest }) => ({
    kind: "network",
    title: PROTOCOLS[protocol].title,
    details: [rateText(rate), sizeText(rest)],
  }),
  check: (params) => PROTOCOLS[params.protocol].check?.(params),
  network: ({ number, nodes }) => ({ number, nodes, kind: "wired" }),
  create(params, site) {
    const protocol = PROTOCOLS[params.protocol];
    return new NetworkModel(site.identity, site.context, {
      info: { number: params.number, kind: "wired", protocol: protocol.title, members: site.members().names },
      inputNames: site.inputNames,
      outputNames: site.outputNames,
      lossProbability: params.lossProbability,
      createMedium: (traffic) => protocol.create(traffic, params),
    });
  },
});
