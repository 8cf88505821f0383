import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import { type Input, isBorder, type Netlist, type Part } from "./netlist";
import { dependenciesFirst } from "./traverse";

const nameOf = ({ path }: Part) => path.join("/");

function reportRing(ring: Input[], findings: Findings): void {
  findings.add(ring[0].part, {
    cause: `The ports ${quoteAll(ring.map(({ part }) => nameOf(part)))} form a ring with no block in it.`,
    cure: "Remove one of its wires.",
  });
}

function reportTwoSources(input: Input, signal: Input, findings: Findings): void {
  const sources = quoteAll(
    input.sources.map(({ part, name }) => (isBorder(part) ? nameOf(part) : `${nameOf(part)}.${name}`)),
  );
  const subject =
    input === signal
      ? `The signal input "${input.name}"`
      : `This port feeds the signal input of "${nameOf(signal.part)}", but`;
  findings.add(input.part, {
    cause: `${subject} has ${input.wireCount} wires, from ${sources}.`,
    cure: "A signal has one source: remove a wire, or combine them with a sum.",
  });
  input.isInDoubt = true;
}

/** Works out what each input leads to, through any subsystem borders, and checks that each signal has one source. */
export function followBorders({ parts }: Netlist, findings: Findings): void {
  for (const { inputs } of parts) {
    for (const input of inputs) {
      input.leadsToEvent = input.kind === "event";
      if (input.kind === "signal" || input.kind === "trigger") input.leadsToSignal = input;
    }
  }
  const beyond = (input: Input) => input.part.outputs[0].targets;
  const borders = dependenciesFirst(
    parts.filter(isBorder).map(({ inputs }) => inputs[0]),
    (input) => beyond(input).filter(({ kind }) => kind === "border"),
    (ring) => reportRing(ring, findings),
  );
  for (const input of borders) {
    input.leadsToEvent = beyond(input).some(({ leadsToEvent }) => leadsToEvent);
    input.leadsToSignal = beyond(input).find(({ leadsToSignal }) => leadsToSignal)?.leadsToSignal;
  }
  for (const { part, sources } of borders.toReversed()) {
    part.outputs[0].carriesEvents = sources.some(({ carriesEvents }) => carriesEvents);
  }
  for (const { inputs } of parts) {
    for (const input of inputs) {
      if (input.leadsToSignal && input.wireCount > 1 && !input.isInDoubt)
        reportTwoSources(input, input.leadsToSignal, findings);
    }
  }
}
