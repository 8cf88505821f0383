import { call, captured, formula, type Term } from "../blocks/terms";
import { LIMITS } from "../model/limits";
import { describeLoop, LOOP_CURE, LoopSolver } from "../sim/continuous/loop-solver";
import type { VectorReader } from "../sim/ports/signal";
import type { Findings } from "./findings";
import { Generator, NO_LEAVES } from "./generate";
import { isBorder, type Part } from "./netlist";
import { holderOf, precursorsOf } from "./signals";
import { dependenciesFirst, knotsAmong } from "./traverse";

const numbered = (terms: Iterable<Term>) => new Map([...new Set(terms)].map((term, index) => [term, index]));
const elementOf = (array: Term, index: number) => formula`${array}[${index}]`;

/** A function that evaluates the loop's own terms once, from the solver's unknowns and inputs. */
function goingRound(
  loop: readonly Term[],
  leafOf: (term: Term) => Term | undefined,
  ends: readonly Term[],
): VectorReader {
  const copies = new Map<Term, Term>(loop.map((term) => [term, { ...term, args: [] }]));
  for (const [{ args }, copy] of copies)
    (copy.args as Term[]).push(...args.map((arg) => leafOf(arg) ?? copies.get(arg) ?? arg));
  return new Generator(NO_LEAVES).vectorReader(ends.map((term) => copies.get(term) ?? term));
}

/** Cuts the loop open at the torn terms, whose users within it then read Newton's solution instead. */
function tear(loop: readonly Term[], torn: ReadonlyMap<Term, number>, members: readonly Part[]): void {
  const inside = new Set(loop);
  const isFixed = (term: Term) => (term.kind === "constant" && !term.tuned) || term.kind === "captured";
  const isInput = (term: Term) => !inside.has(term) && !isFixed(term);
  const inputs = numbered(loop.flatMap(({ args }) => args.filter(isInput)));
  const standIns = new Map<Term, Term>();

  // Made when first needed, since the page checks diagrams too and generates no code.
  let around: VectorReader | undefined;
  const solver = new LoopSolver(
    members.map(({ path }) => path),
    { unknowns: torn.size, inputs: inputs.size },
    (result) => {
      (around ??= goingRound(loop, (term) => standIns.get(term), [...torn.keys()]))(0, result);
    },
  );

  const solution = call(solver.solve, solver.inputs, [...inputs.keys()]);
  const solved = new Map([...torn].map(([term, index]) => [term, elementOf(solution, index)]));
  [...solved.values()].forEach((term, index) => standIns.set(term, elementOf(captured(solver.unknowns), index)));
  for (const [term, index] of inputs) standIns.set(term, elementOf(captured(solver.inputs), index));
  for (const term of loop) {
    term.args.forEach((arg, index) => ((term.args as Term[])[index] = solved.get(arg) ?? arg));
    // A watcher would hold its value through the iterations.
    if (term.kind === "pending") term.settle = undefined;
  }
}

/** Finds the loops that have no state in them, and has each solved wherever its signals are read. */
export function solveLoops(roots: readonly Term[], parts: readonly Part[], findings: Findings): void {
  const loops = knotsAmong(roots, precursorsOf);
  const places = new Map(loops.length > 0 ? parts.map((part, index) => [part.path, index]) : []);
  for (const loop of loops) {
    const paths = new Set(loop.map((term) => (term.kind === "link" ? term.path : holderOf(term)?.path)));
    const members = [...paths]
      .flatMap((path) => (path && places.get(path)) ?? [])
      .sort((a, b) => a - b)
      .map((index) => parts[index])
      .filter((part) => !isBorder(part));
    const refuse = (why: string) =>
      findings.add(members[0], {
        cause: `The ${describeLoop(members.map(({ path }) => path))} ${why}.`,
        cure: LOOP_CURE,
        loop: members.map(({ path }) => path),
      });

    const inside = new Set(loop);
    const ends: Term[] = [];
    dependenciesFirst(
      [loop[0]],
      ({ args }) => args.filter((arg) => inside.has(arg)),
      (first) => ends.push(first),
    );
    const torn = numbered(ends);
    if (loop.some(holderOf))
      refuse("holds a discrete-time block whose output waits for its input, so it cannot be solved");
    else if (torn.size > LIMITS.loopUnknowns) refuse(`has over ${LIMITS.loopUnknowns} unknowns`);
    else tear(loop, torn, members);
  }
}
