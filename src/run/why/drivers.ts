import type { Input, Netlist, Output } from "../../compile/netlist";
import { termsAt, termsOf } from "../../compile/signals";
import { isSamePath } from "../../model/paths";

/** A stepwise output, with the number under which its writes are recorded. */
export interface Driver {
  output: Output;
  channel: number;
}

function driverOf(output: Output, element: number): Driver {
  const { part, index, companion } = output;
  return { output, channel: companion ? 0 : (part.definition.channelOf?.(part.params, index, element) ?? index) };
}

/** The stepwise outputs that the terms depend on, through stateless blocks and through the states of plants. */
function driversOf(terms: ReturnType<typeof termsOf>): Driver[] {
  // A set's iterator also visits what is added on the way.
  const seen = new Set(terms);
  const drivers: Driver[] = [];
  for (const term of seen) {
    if (term.kind === "held") drivers.push(driverOf(term.output as Output, term.element));
    for (const next of term.kind === "state" ? [term.rate] : term.args) seen.add(next);
  }
  return drivers;
}

/** What drives a block's or a subsystem's outputs. Of a block that only looks: its inputs, or one column of them. */
export function driversAt({ parts }: Netlist, path: readonly string[], column?: number): Driver[] {
  const part = parts.find((candidate) => isSamePath(candidate.path, path));
  const outputs = (part ?? parts.find(({ level }) => isSamePath(level.path, path))?.level)?.outputs ?? [];
  const terms = outputs.length > 0 ? outputs.flatMap(termsOf) : (part?.inputs ?? []).flatMap((input) => termsAt(input));
  return driversOf(column === undefined ? terms : terms.slice(column, column + 1));
}

/** Of a block that only looks: its inputs, or that of one column, if none of them has a wire. */
export function openInputsAt({ parts }: Netlist, path: readonly string[], column?: number): readonly Input[] {
  const part = parts.find((candidate) => isSamePath(candidate.path, path));
  if (!part || part.outputs.length > 0) return [];
  const byColumn = part.inputs.flatMap((input) => termsAt(input).map(() => input));
  const asked = column === undefined ? part.inputs : byColumn.slice(column, column + 1);
  return asked.every(({ sources }) => sources.length === 0) ? asked : [];
}
