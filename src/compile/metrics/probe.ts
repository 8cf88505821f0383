import { termsOfFormula } from "../../blocks/formula-terms";
import type { Switches } from "../../blocks/switching";
import { captured, formula, type Term } from "../../blocks/terms";
import type { Probe } from "../../sim/ports/scope";
import type { HeldSignal } from "../../sim/ports/signal";
import type { Hierarchy } from "../elaborate";
import type { Named } from "../global-names";
import type { Output } from "../netlist";
import { coneOf, termsOf } from "../signals";
import { isSent, type MeasuredSource } from "./plan";

/** A metric may add no watcher to the run. It locates its own corners and jumps. */
const UNWATCHED: Switches = {
  branch: (guard, ifNotNegative, otherwise) => formula`${guard} >= 0 ? ${ifNotNegative} : ${otherwise}`,
  level: (term, levels) => formula`${captured(levels)}(${term})`,
};

/** The one signal that a metric measures. A log or an event output gets a signal of the metric's own, which `feed` must keep up. */
export function probeFor(
  source: MeasuredSource,
  { signals }: Hierarchy,
  feed: (named: Named, signal: HeldSignal) => void,
): Probe {
  function elementsOf(named: Named): Term[] {
    if (named.kind === "outputs" && !isSent(named)) return named.outputs.flatMap(termsOf);
    const part = named.kind === "log" ? named.part : named.outputs[0].part;
    const output: Output = {
      name: "",
      kind: "held",
      part,
      index: 0,
      targets: [],
      carriesEvents: false,
      width: 1,
      terms: undefined,
    };
    feed(named, signals.signalOf(output));
    return termsOf(output);
  }
  let terms: Term[];
  if (source.kind === "formula") {
    const inputs = new Map([...source.inputs].map(([name, named]) => [name, elementsOf(named)]));
    terms = termsOfFormula(source.formula, inputs, UNWATCHED);
    for (const term of coneOf(terms)) term.isSmooth ||= term.args.some(({ isSmooth }) => isSmooth);
  } else terms = elementsOf(source.named);
  return signals.probeOf([terms[source.element ?? 0]], []);
}
