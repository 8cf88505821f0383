import { LIMITS } from "../model/limits";
import type { Findings } from "./findings";
import { type Input, isBorder, type Netlist, type Part } from "./netlist";
import { dependenciesFirst } from "./traverse";

export function widthOf({ sources, isInDoubt }: Input): number {
  return isInDoubt ? NaN : sources.reduce((total, { width }) => total + width, 0);
}

/** The outputs of all other blocks are scalars. */
const hasWidths = (part: Part) => part.definition.widths !== undefined || isBorder(part);

function outputWidths(part: Part): number[] {
  const { definition, params, inputs, outputs } = part;
  if (isBorder(part)) return [inputs[0].leadsToSignal ? widthOf(inputs[0]) : 0];
  return part.isSound && definition.widths ? definition.widths(params, inputs.map(widthOf)) : outputs.map(() => NaN);
}

/** Each element of a computed output becomes a term. */
function limitElements(parts: readonly Part[], findings: Findings): void {
  let elements = 0;
  for (const part of parts) {
    for (const { kind, width } of part.outputs) if (kind === "computed") elements += width || 0;
    if (elements <= LIMITS.allElements) continue;
    return findings.add(part, {
      cause: `With this block the model's signals have over ${LIMITS.allElements.toLocaleString("en")} elements.`,
      cure: "Make fewer copies, or narrower vectors.",
    });
  }
}

/**
 * Gives each output the least width that fits, by widening until nothing changes, and then checks each block. An
 * unknown width is NaN, which spreads by itself and is never complained of.
 */
export function inferWidths({ parts }: Netlist, findings: Findings): void {
  const signalInputs = ({ inputs }: Part) => inputs.filter(({ leadsToSignal }) => leadsToSignal);
  const feeders = (part: Part) =>
    signalInputs(part).flatMap(({ sources }) => sources.map((source) => source.part).filter(hasWidths));
  for (const part of parts) if (!hasWidths(part)) for (const output of part.outputs) output.width = 1;
  // A set visits what is added while it is being iterated, so this is a queue without duplicates.
  const waiting = new Set(dependenciesFirst(parts.filter(hasWidths), feeders));
  for (const part of waiting) {
    waiting.delete(part);
    outputWidths(part).forEach((width, port) => {
      const output = part.outputs[port];
      if (width === output.width || Number.isNaN(output.width)) return;
      output.width = width > LIMITS.width ? NaN : width;
      if (width > LIMITS.width) {
        findings.add(part, {
          cause: `The width of the output "${output.name}" is over ${LIMITS.width.toLocaleString("en")}.`,
          cure: part.inputs.some(({ sources }) => sources.length > 0)
            ? "Make narrower vectors, or look for a mux whose output comes back to its own input."
            : "Give it a shorter list.",
        });
      }
      for (const target of output.targets) if (target.leadsToSignal && hasWidths(target.part)) waiting.add(target.part);
    });
  }
  limitElements(parts, findings);
  for (const part of parts) {
    if (!part.isSound || !part.definition.checkWidths) continue;
    const widths = part.inputs.map(widthOf);
    const complaint = widths.some(Number.isNaN)
      ? undefined
      : part.definition.checkWidths(part.params, widths, part.ports);
    if (complaint) findings.complain(part, complaint);
  }
}
