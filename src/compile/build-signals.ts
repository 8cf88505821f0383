import type { Link, Pending, Term } from "../blocks/terms";
import { builderFor } from "./builder";
import type { Findings } from "./findings";
import { solveLoops } from "./loops";
import { isBorder, type Netlist, type Part } from "./netlist";
import { sceneOf } from "./scene";
import { discreteTermsOf, termsAt, termsOf } from "./signals";
import { dependenciesFirst } from "./traverse";
import { makeTunable } from "./tunable-equations";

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

function isSmoothNow(term: Term): boolean {
  // A level is stepwise whatever its subject. Any other unsettled term has no args, and is like its subject.
  if (term.kind === "pending" && term.settle) return term.args.length === 0 && term.subject.isSmooth;
  return term.args.some(({ isSmooth }) => isSmooth);
}

/** Smoothness can come back round through a delay, so this goes on until nothing changes. */
function spreadSmoothness(roots: readonly Term[]): void {
  // Each after what it takes its smoothness from, so that a chain of delays needs one pass in whatever order it is listed.
  const order = dependenciesFirst(roots, (term) =>
    term.kind === "pending" && term.settle ? [...term.args, term.subject] : term.args,
  );
  for (let hasChanged = true; hasChanged;) {
    for (const term of order) term.isSmooth ||= isSmoothNow(term);
    hasChanged = order.some((term) => !term.isSmooth && isSmoothNow(term));
  }
}

/**
 * Has each block state its equations, finds which signals are smooth, and checks the result. In a diagram that code
 * calls, no time passes, so nothing needs locating.
 */
export function buildSignals(netlist: Netlist, findings: Findings, isCalled: boolean): void {
  const { parts } = netlist;
  const scene = sceneOf(netlist);
  const links: Term[] = [];
  const pending: Pending[] = [];
  for (const part of parts) {
    const results = isBorder(part)
      ? [part.outputs[0].width > 0 ? termsAt(part.inputs[0]) : []]
      : part.definition.compute?.(part.params, builderFor(part, scene, pending));
    if (results && part.followsTuning) part.equations = makeTunable(part, results, scene);
    results?.forEach((terms, port) =>
      termsOf(part.outputs[port]).forEach((link, element) => {
        (link as Link).args.push(terms[element]);
        links.push(link);
      }),
    );
  }
  const rates = parts.flatMap(({ states }) => states.map(({ rate }) => rate));
  const roots = [...links, ...rates, ...discreteTermsOf(parts), ...pending.flatMap((term) => [term, term.subject])];
  solveLoops(roots, parts, findings);
  if (findings.hasErrors) return;
  spreadSmoothness(roots);
  for (const term of pending) {
    if (term.settle) term.args = [term.settle(term.subject.isSmooth && !isCalled)];
    term.settle = undefined;
  }
  if (pending.length > 0) spreadSmoothness(roots);
  checkEventWires(parts, findings);
}
