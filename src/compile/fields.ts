import type { BlockDefinition } from "../blocks/define";
import type { Block } from "../model/document";
import { nearestName } from "../text/wording";
import type { Findings } from "./findings";
import type { Place } from "./netlist";

/** Unknown fields are kept, since later versions may have them, but one that is nearly a known name is likely a slip. */
export function warnOfMisspelling(fields: object, known: readonly string[], place: Place, findings: Findings): void {
  for (const name in fields) {
    const meant = known.includes(name) ? undefined : nearestName(name, known);
    if (meant === undefined) continue;
    findings.add(place, {
      severity: "warning",
      cause: `The field "${name}" is ignored.`,
      cure: `Did you mean "${meant}"?`,
    });
  }
}

/** A param that stands anywhere but in "params" would be ignored, and its default used in silence. */
export function refuseMisplacedFields(
  block: Block,
  definition: BlockDefinition,
  place: Place,
  findings: Findings,
): void {
  for (const name in block) {
    if (Object.hasOwn(definition.params, name)) {
      findings.add(place, {
        cause: `"${name}" stands beside "type", where it has no effect.`,
        cure: 'Move it into "params".',
      });
    } else if (name === "setup" && block.type !== "subsystem") {
      findings.add(place, {
        cause: 'Only a subsystem has "setup" scripts.',
        cure: "Move them to the diagram around it.",
      });
    } else if (name === "parameters" && block.type !== "subsystem") {
      findings.add(place, { cause: 'Only a subsystem has "parameters".', cure: 'Did you mean "params"?' });
    }
  }
}
