import { LIMITS } from "../model/limits";
import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import { type Input, isBorder, type Netlist, type Output, type Part } from "./netlist";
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

/** Borders multiply the ways from an output to event inputs. `borders` has each after those that it leads to. */
function limitWays(parts: readonly Part[], borders: readonly Input[], findings: Findings): void {
  const waysBeyond = new Map<Input, number>();
  const waysFrom = ({ targets }: Output) =>
    targets.reduce((sum, target) => sum + (target.kind === "event" ? 1 : (waysBeyond.get(target) ?? 0)), 0);
  for (const input of borders) waysBeyond.set(input, waysFrom(input.part.outputs[0]));
  let ways = 0;
  for (const part of parts) {
    for (const output of part.outputs) if (output.kind !== "border") ways += waysFrom(output);
    if (ways <= LIMITS.wires) continue;
    return findings.add(part, {
      cause: `Through the ports of subsystems, events have over ${LIMITS.wires.toLocaleString("en")} ways to go.`,
      cure: "A port joins each wire on one side to each on the other: wire fewer to it, or use a network.",
    });
  }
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
    (_, ring) => findings.isFull || reportRing(ring(), findings),
  );
  for (const input of borders) {
    input.leadsToEvent = beyond(input).some(({ leadsToEvent }) => leadsToEvent);
    input.leadsToSignal = beyond(input).find(({ leadsToSignal }) => leadsToSignal)?.leadsToSignal;
  }
  if (borders.length > 0) limitWays(parts, borders, findings);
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
