import type { Findings } from "./findings";
import { link, type Netlist, NONE } from "./netlist";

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
        cure: findings.suggest(name, kernels.keys()) ?? 'Name one by its path, such as "mote3/cpu".',
      });
      continue;
    }
    const [[supply], [output]] = [fault.inputs, fault.outputs];
    for (const source of energy.sources) source.targets = source.targets.with(source.targets.indexOf(energy), supply);
    supply.sources = [...supply.sources, ...energy.sources];
    energy.sources = NONE;
    link(output, energy);
    [supply.wireCount, supply.isInDoubt] = [supply.wireCount + energy.wireCount, energy.isInDoubt];
    energy.wireCount = 1;
  }
}
