import type { Complex } from "../../control/eigenvalues";
import type { Matrix } from "../values";
import { fault, numeric, unsupported } from "./arguments";
import { ofRows, rowOf } from "./arrays";
import { blocks, eye, inverse, minus, part, plus, times, zeros } from "./block-matrices";
import { eigenvaluesOf, finiteRows } from "./factorisations";
import { convolved, padded, type Polynomial, rootsOf, summed, trimmed, withRoots } from "./polynomials";

// The two forms of a linear system, and how systems are joined in each.

export interface StateSpace {
  A: Matrix;
  B: Matrix;
  C: Matrix;
  D: Matrix;
}

/** One input and one output. Its roots are kept where it was made from them, since repeated ones are hard to find. */
export interface Transfer {
  num: Polynomial;
  den: Polynomial;
  zeros?: Complex[];
  poles?: Complex[];
}

export type Form = StateSpace | Transfer;

export const isTransfer = (form: Form): form is Transfer => "num" in form;
export const gain = (D: Matrix): StateSpace => ({ A: zeros(0, 0), B: zeros(0, D.columns), C: zeros(D.rows, 0), D });
export const portsOf = (form: Form): [outputs: number, inputs: number] =>
  isTransfer(form) ? [1, 1] : [form.D.rows, form.D.columns];
export const scaled = (p: Polynomial, factor: number): Polynomial => p.map((a) => a * factor + 0);

export const polesOf = (form: Form): Complex[] =>
  isTransfer(form) ? (form.poles ?? rootsOf(form.den)) : eigenvaluesOf(finiteRows(form.A));
export const zerosOf = (form: Transfer): Complex[] => form.zeros ?? rootsOf(form.num);
export const gainOf = ({ num, den }: Transfer): number => trimmed(num)[0] / trimmed(den)[0];

export function fromRoots(zeros: Complex[], poles: Complex[], factor: number): Transfer {
  const [num, den] = [zeros, poles].map(withRoots);
  if ([...num, ...den].some(([, im]) => im !== 0))
    throw fault("a complex root lacks its conjugate.", "Give them in pairs.");
  return { num: num.map(([re]) => re * factor), den: den.map(([re]) => re), zeros, poles };
}

/** The controllable canonical form, as `tf2ss` gives it. */
export function stateSpaceOf(form: Form): StateSpace {
  if (!isTransfer(form)) return form;
  const [top, bottom] = [trimmed(form.num), trimmed(form.den)];
  if (top.length > bottom.length)
    throw fault("the system has more zeros than poles.", "Add a filter, so that it has a state-space form.");
  const [num, den] = [padded(top, bottom.length), bottom].map((p) => p.map((a) => a / bottom[0]));
  const rest = den.slice(1);
  return {
    A: numeric(ofRows(rest.map((_, i) => rest.map((a, j) => (i === 0 ? 0 - a : Number(i === j + 1)))))),
    B: numeric(
      ofRows(
        rest.map((_, i) => [Number(i === 0)]),
        1,
      ),
    ),
    C: numeric(rowOf(rest.map((a, j) => num[j + 1] - num[0] * a))),
    D: numeric(num[0]),
  };
}

/** What is left of a sum after this much cancellation is rounding. */
const NOISE = 1e-14;

/** The numerator is the denominator times the series D + C B / s + C A B / s² + …, which keeps its zeros exact. */
export function transferOf(form: Form): Transfer {
  if (isTransfer(form)) return form;
  const { A, B, C, D } = form;
  if (D.real.length !== 1)
    throw unsupported(
      "transfer functions with several inputs or outputs",
      "Keep the system as ss, or pick a channel with sys(i, j).",
    );
  const { den, poles } = fromRoots([], polesOf(form), 1);
  const series = [D.real[0]];
  for (let reached = B; series.length < den.length; reached = times(A, reached)) series.push(times(C, reached).real[0]);
  const sizes = convolved(den.map(Math.abs), series.map(Math.abs));
  const num = convolved(den, series).slice(0, den.length);
  return { num: num.map((a, at) => (Math.abs(a) < NOISE * sizes[at] ? 0 : a)), den, poles };
}

export const channel = ({ A, B, C, D }: StateSpace, output: number, input: number): StateSpace => ({
  A,
  B: part(B, 0, input, A.rows, 1),
  C: part(C, output, 0, 1, A.rows),
  D: part(D, output, input, 1, 1),
});

function fit(isFitting: boolean, a: Form, b: Form): void {
  if (!isFitting)
    throw fault(
      `systems of ${portsOf(a).join("×")} and ${portsOf(b).join("×")} do not fit.`,
      "Check their numbers of outputs and inputs.",
    );
}

/** `b` feeds `a`. */
export function productOf(a: Form, b: Form): Form {
  if (isTransfer(a) && isTransfer(b)) return { num: convolved(a.num, b.num), den: convolved(a.den, b.den) };
  const [p, q] = [stateSpaceOf(a), stateSpaceOf(b)];
  fit(p.D.columns === q.D.rows, a, b);
  return {
    A: blocks([p.A, times(p.B, q.C)], [0, q.A]),
    B: blocks([times(p.B, q.D)], [q.B]),
    C: blocks([p.C, times(p.D, q.C)]),
    D: times(p.D, q.D),
  };
}

export function sumOf(a: Form, b: Form): Form {
  if (isTransfer(a) && isTransfer(b)) {
    if (a.den.join() === b.den.join()) return { num: summed(a.num, b.num), den: a.den };
    return { num: summed(convolved(a.num, b.den), convolved(b.num, a.den)), den: convolved(a.den, b.den) };
  }
  const [p, q] = [stateSpaceOf(a), stateSpaceOf(b)];
  fit(portsOf(p).join() === portsOf(q).join(), a, b);
  return { A: blocks([p.A, 0], [0, q.A]), B: blocks([p.B], [q.B]), C: blocks([p.C, q.C]), D: plus(p.D, q.D) };
}

export const negated = (form: Form): Form =>
  isTransfer(form) ? { ...form, num: scaled(form.num, -1) } : { ...form, C: times(-1, form.C), D: times(-1, form.D) };

export function inverseOf(form: Form): Form {
  if (isTransfer(form)) return { num: form.den, den: form.num };
  fit(form.D.rows === form.D.columns, form, form);
  const [{ A, B, C }, D] = [form, inverse(form.D)];
  return { A: minus(A, times(B, D, C)), B: times(B, D), C: times(-1, D, C), D };
}

/** `a`, with its output fed back through `b` and subtracted. */
export function loopOf(a: Form, b: Form): Form {
  if (isTransfer(a) && isTransfer(b))
    return { num: convolved(a.num, b.den), den: summed(convolved(a.den, b.den), convolved(a.num, b.num)) };
  const [p, q] = [stateSpaceOf(a), stateSpaceOf(b)];
  fit(p.D.rows === q.D.columns && p.D.columns === q.D.rows, a, b);
  // The input of a is E r + F x, where x is the states of both.
  const E = inverse(plus(eye(p.D.columns), times(q.D, p.D)));
  const F = times(-1, E, blocks([times(q.D, p.C), q.C]));
  const driven = blocks([p.B], [times(q.B, p.D)]);
  return {
    A: plus(blocks([p.A, 0], [times(q.B, p.C), q.A]), times(driven, F)),
    B: times(driven, E),
    C: plus(blocks([p.C, zeros(p.D.rows, q.A.rows)]), times(p.D, F)),
    D: times(p.D, E),
  };
}

/** Side by side with one output, or one above the other with one input. */
export function joined(direction: "horzcat" | "vertcat", a: Form, b: Form): Form {
  const [p, q] = [stateSpaceOf(a), stateSpaceOf(b)];
  const A = blocks([p.A, 0], [0, q.A]);
  fit(direction === "horzcat" ? p.D.rows === q.D.rows : p.D.columns === q.D.columns, a, b);
  if (direction === "horzcat")
    return { A, B: blocks([p.B, 0], [0, q.B]), C: blocks([p.C, q.C]), D: blocks([p.D, q.D]) };
  return { A, B: blocks([p.B], [q.B]), C: blocks([p.C, 0], [0, q.C]), D: blocks([p.D], [q.D]) };
}
