import type { Complaint, InputWidths, Ports } from "./define";
import { matrix, type ValuesOf, vector } from "./params";
import { requireWidth } from "./ports";

// What the continuous and the discrete-time forms of linear systems share.

type Matrix = number[][];

export const STATE_SPACE_PARAMS = {
  A: matrix({ label: "A", help: "n × n, as a list of rows.", suggested: [[-1]] }),
  B: matrix({ label: "B", help: "n × inputs.", suggested: [[1]] }),
  C: matrix({ label: "C", help: "outputs × n.", suggested: [[1]] }),
  D: matrix({ label: "D", help: "outputs × inputs, or just 0.", default: 0 }),
  initial: vector({ label: "Initial state", help: "x at time 0.", default: 0 }),
};

type StateSpace = ValuesOf<typeof STATE_SPACE_PARAMS>;

/** A plain list was read as a row. Where a column of that length is needed, it is one. */
function withRows(rows: number, given: Matrix): Matrix {
  return given.length === 1 && rows > 1 && given[0].length === rows ? given[0].map((value) => [value]) : given;
}

export function shaped({ A, B, C, D }: StateSpace): Record<"A" | "B" | "C" | "D", Matrix> {
  const input = withRows(A.length, B);
  const isZero = D.length === 1 && D[0].length === 1 && D[0][0] === 0;
  return { A, B: input, C, D: isZero ? C.map(() => input[0].map(() => 0)) : withRows(C.length, D) };
}

function wrongSize(name: string, given: Matrix, rows: number, columns: number): Complaint | undefined {
  if (given.length === rows && given[0].length === columns) return undefined;
  return {
    param: name,
    cause: `"${name}" is ${given.length} × ${given[0].length}, but must be ${rows} × ${columns}.`,
    cure: "With n states, m inputs and p outputs, A is n × n, B is n × m, C is p × n and D is p × m.",
  };
}

export const stateSpaceRules = {
  check(params: StateSpace): Complaint | undefined {
    const { A, B, C, D } = shaped(params);
    const [n, m, p] = [A.length, B[0].length, C.length];
    const complaint =
      wrongSize("A", A, n, n) ?? wrongSize("B", B, n, m) ?? wrongSize("C", C, p, n) ?? wrongSize("D", D, p, m);
    if (complaint || params.initial.length === 1 || params.initial.length === n) return complaint;
    return {
      param: "initial",
      cause: `"initial" has ${params.initial.length} elements, but there are ${n} states.`,
      cure: "Give one number for each state, or one for all.",
    };
  },
  widths: ({ C }: StateSpace) => [C.length],
  checkWidths: (params: StateSpace, inputs: InputWidths, ports: Ports) =>
    requireWidth(shaped(params).B[0].length, inputs, ports),
};

export const FRACTION_PARAMS = {
  num: vector({ label: "Numerator", help: "The coefficients, highest power first.", suggested: [1] }),
  den: vector({ label: "Denominator", help: "The coefficients, highest power first.", suggested: [1, 1] }),
};

type Fraction = ValuesOf<typeof FRACTION_PARAMS>;

function withoutLeadingZeros(coefficients: readonly number[]): number[] {
  const first = coefficients.findIndex((coefficient) => coefficient !== 0);
  return first < 0 ? [] : coefficients.slice(first);
}

/** The denominator `a`, which starts with 1, and the numerator `b`, made as long. */
export function normalised(fraction: Fraction): { a: number[]; b: number[] } {
  const [num, den] = [fraction.num, fraction.den].map(withoutLeadingZeros);
  return {
    a: den.map((coefficient) => coefficient / den[0]),
    b: den.map((_, index) => (num[index - (den.length - num.length)] ?? 0) / den[0]),
  };
}

export function requireProper({ num, den }: Fraction, cure: string): Complaint | undefined {
  const [over, under] = [num, den].map((coefficients) => withoutLeadingZeros(coefficients).length - 1);
  if (under < 0) return { param: "den", cause: "The denominator is 0.", cure: "Give it a coefficient that is not." };
  if (over <= under) return undefined;
  return {
    param: "num",
    cause: `The transfer function is improper: "num" has the degree ${over}, and "den" only ${under}.`,
    cure,
  };
}
