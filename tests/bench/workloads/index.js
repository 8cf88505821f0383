// A workload has:
//   name, and unit: what its rate counts a second
//   model(round): a model with its code in `files`, or "example:NAME"
//   work(results): how many units the run did. It throws if the results are wrong
//   peer: see ../peers.js. If `peerWork` is given, the peer must report that much work
//   floor: the least ratio of Tickloom's rate to the peer's that is acceptable
//   remark(rounds), optional: a line about the rounds, each of which is { results, peer }
import { devstones } from "./devstone.js";
import { manets } from "./manet.js";
import { odes } from "./ode.js";
import { pholds } from "./phold.js";
import { canNodes, edfTasks } from "./real-time.js";
import { tunnels } from "./tunnel.js";

const WORKLOADS = [...devstones, ...pholds, ...odes, ...manets, edfTasks, canNodes, ...tunnels];

/** Those that have one of these names, or else begin with it. Without names, all. */
export function chosenWorkloads(names) {
  if (names.length === 0) return WORKLOADS;
  return names.flatMap((wanted) => {
    const exact = WORKLOADS.find(({ name }) => name === wanted);
    const found = exact ? [exact] : WORKLOADS.filter(({ name }) => name.startsWith(wanted));
    if (found.length > 0) return found;
    throw new Error(`No workload is named ${wanted}. There are ${WORKLOADS.map(({ name }) => name).join(", ")}.`);
  });
}
