import { didYouMean } from "../text/wording";
import type { Findings } from "./findings";
import type { Netlist } from "./netlist";

/** Puts each `fault` block into the energy supply of the kernel that it names, from its own subsystem. */
export function insertFaults({ parts }: Netlist, findings: Findings): void {
  const faults = parts.filter(({ definition, isSound }) => definition.type === "fault" && isSound);
  if (faults.length === 0) return;
  const kernels = new Map(
    parts.filter(({ definition }) => definition.type === "kernel").map((part) => [part.path.join("/"), part]),
  );
  for (const fault of faults) {
    const name = [...fault.level.path, fault.params.block as string].join("/");
    const energy = kernels.get(name)?.inputs.find((input) => input.name === "energy");
    if (!energy) {
      findings.add(fault, {
        param: "block",
        cause: `There is no kernel "${name}".`,
        cure: didYouMean(name, kernels.keys()) ?? 'Name one by its path, such as "mote3/cpu".',
      });
      continue;
    }
    const [[supply], [output]] = [fault.inputs, fault.outputs];
    for (const source of energy.sources.splice(0, Infinity, output)) {
      source.targets[source.targets.indexOf(energy)] = supply;
      supply.sources.push(source);
    }
    [supply.wireCount, supply.isInDoubt] = [supply.wireCount + energy.wireCount, energy.isInDoubt];
    energy.wireCount = 1;
    output.targets.push(energy);
  }
}
