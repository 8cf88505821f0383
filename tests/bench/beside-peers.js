// Runs the workloads named on the command line, or all, each in turn with its peer.
import { median, ROUNDS, runModel } from "./measure.js";
import { chosenWorkloads } from "./workloads/index.js";

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function runRound(workload, round) {
  const peer = workload.peer.run(round);
  if (peer && workload.peerWork !== undefined && peer.work !== workload.peerWork)
    throw new Error(`${workload.peer.name} did ${peer.work} units of work, not ${workload.peerWork}.`);
  const results = runModel(workload.model(round));
  return { peer, results, rate: workload.work(results) / results.wallSeconds };
}

function comparison({ peer, floor }, rounds) {
  if (!rounds[0].peer) return "no peer";
  const ratios = rounds.map((round) => round.rate / round.peer.rate);
  const ratio = median(ratios);
  const range = `${figure(Math.min(...ratios))} to ${figure(Math.max(...ratios))}`;
  const peerRate = figure(median(rounds.map((round) => round.peer.rate)));
  return `${figure(ratio)} × ${peer.name} (${peerRate}; ratios ${range}), ${ratio >= floor ? "above" : "BELOW"} the floor of ${figure(floor)}`;
}

console.log(`Medians of ${ROUNDS} rounds. A ratio is Tickloom's rate over the peer's in the same round.`);
for (const workload of chosenWorkloads(process.argv.slice(2))) {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => runRound(workload, round));
  const seconds = figure(median(rounds.map(({ results }) => results.wallSeconds)));
  const rate = figure(median(rounds.map((round) => round.rate)));
  const parts = [
    `${seconds} s, ${rate} ${workload.unit} a second`,
    comparison(workload, rounds),
    workload.remark?.(rounds),
  ];
  console.log(`${workload.name.padEnd(14)} ${parts.filter(Boolean).join("; ")}`);
}
