import type { Builder } from "../blocks/define";
import { constant, type Link, type State, type Term } from "../blocks/terms";
import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import { type Input, isBorder, type Netlist, type Output, type Part } from "./netlist";
import { dependenciesFirst } from "./traverse";

/** The elements of an output. Those of a computed output or a border are links, which `buildSignals` fills in. */
export function termsOf(output: Output): Term[] {
  const isLinked = output.kind === "computed" || output.kind === "border";
  return (output.terms ??= Array.from({ length: output.width }, (_, element): Term =>
    isLinked
      ? { kind: "link", path: output.part.path, args: [], isSmooth: false }
      : { kind: "held", output, element, args: [], isSmooth: false },
  ));
}

/** The elements that an input reads. An open input reads 0, and a scalar is spread to `width`. */
export function termsAt(input: Input, width?: number): Term[] {
  const terms = input.sources.flatMap(termsOf);
  return terms.length > 1 ? terms : Array<Term>(width ?? 1).fill(terms[0] ?? constant(0));
}

/** The terms and all that they are computed from, each after its arguments. */
export function coneOf(terms: readonly Term[]): Term[] {
  return dependenciesFirst(terms, ({ args }) => args);
}

export function feedsThrough({ definition, params }: Part): boolean {
  return definition.discrete?.feedsThrough(params) ?? false;
}

function holderOf(term: Term): Part | undefined {
  return term.kind === "held" ? (term.output as Output).part : undefined;
}

/** What a term's value waits for within an instant. Unlike `args`, that reaches through discrete-time blocks. */
function precursorsOf(term: Term): readonly Term[] {
  const holder = holderOf(term);
  return holder && feedsThrough(holder) ? termsAt(holder.inputs[0]) : term.args;
}

function discreteTermsOf(parts: readonly Part[]): Term[] {
  return parts.flatMap(({ definition, outputs }) => (definition.discrete ? termsOf(outputs[0]) : []));
}

/** The blocks that hold the outputs of discrete-time blocks or feed them, each after those whose outputs it needs. */
export function orderOfEvaluation(parts: readonly Part[]): Part[] {
  return [...new Set(dependenciesFirst(discreteTermsOf(parts), precursorsOf).flatMap((term) => holderOf(term) ?? []))];
}

function builderFor(part: Part): Builder {
  return {
    input: (port, width) => termsAt(part.inputs[port], width),
    outputWidths: part.outputs.map(({ width }) => width),
    state(initial) {
      const state: State = { kind: "state", initial, rate: constant(0), args: [], isSmooth: true };
      part.states.push(state);
      return state;
    },
    branch: (...args) => ({ kind: "branch", path: part.path, args, isSmooth: false }),
  };
}

function reportLoop(cycle: Term[], parts: readonly Part[], findings: Findings): void {
  const paths = new Set(cycle.map((term) => (term.kind === "link" ? term.path : holderOf(term)?.path)));
  const members = parts.filter((part) => paths.has(part.path) && !isBorder(part));
  findings.add(members[0], {
    cause: `There is an algebraic loop, with no state in it, through ${quoteAll(
      members.map(({ path }) => path.join("/")),
      "and",
      Infinity,
    )}.`,
    cure: "Put an integrator, a unit delay, a strictly proper transfer function or a kernel in the loop.",
  });
}

function checkEventWires(parts: readonly Part[], findings: Findings): void {
  for (const { outputs } of parts) {
    for (const output of outputs) {
      const isSmooth = output.kind === "computed" && termsOf(output).some((term) => term.isSmooth);
      let target = isSmooth ? output.targets.find(({ leadsToEvent }) => leadsToEvent) : undefined;
      while (target?.kind === "border")
        target = target.part.outputs[0].targets.find(({ leadsToEvent }) => leadsToEvent);
      if (!target) continue;
      findings.add(target.part, {
        cause: `The event input "${target.name}" is wired to "${output.part.path.join("/")}", whose output is smooth and so has no events.`,
        cure: "Sample the signal with a zero-order hold or a kernel, and wire that here.",
      });
    }
  }
}

/** Has each block state its equations, finds which signals are smooth, and checks the result. */
export function buildSignals({ parts }: Netlist, findings: Findings): void {
  const links: Term[] = [];
  for (const part of parts) {
    const results = isBorder(part)
      ? [part.outputs[0].width > 0 ? termsAt(part.inputs[0]) : []]
      : part.definition.compute?.(part.params, builderFor(part));
    results?.forEach((terms, port) =>
      termsOf(part.outputs[port]).forEach((link, element) => {
        (link as Link).args.push(terms[element]);
        links.push(link);
      }),
    );
  }
  const rates = parts.flatMap(({ states }) => states.map(({ rate }) => rate));
  let hasLoop = false;
  const order = dependenciesFirst([...links, ...rates, ...discreteTermsOf(parts)], precursorsOf, (cycle) => {
    // Loops that share blocks would repeat one another, and mending one often mends the rest.
    if (!hasLoop) reportLoop(cycle, parts, findings);
    hasLoop = true;
  });
  for (const term of order) term.isSmooth ||= term.args.some(({ isSmooth }) => isSmooth);
  checkEventWires(parts, findings);
}
