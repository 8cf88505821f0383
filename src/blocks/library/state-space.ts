import { type Complaint, defineBlock } from "../define";
import { matrix, vector } from "../params";
import { elementOf, IN_AND_OUT, requireWidth } from "../ports";
import { weightedSum } from "../terms";

type Matrix = number[][];

/** A plain list was read as a row. Where a column of that length is needed, it is one. */
function withRows(rows: number, given: Matrix): Matrix {
  return given.length === 1 && rows > 1 && given[0].length === rows ? given[0].map((value) => [value]) : given;
}

function shaped({ A, B, C, D }: Record<"A" | "B" | "C" | "D", Matrix>) {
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

export default defineBlock({
  type: "stateSpace",
  title: "State space",
  category: "Continuous",
  keywords: ["ss", "plant", "lti", "matrix"],
  icon: "M7 4H4V20H7M17 4H20V20H17M9.5 9H10M14 9H14.5M9.5 15H10M14 15H14.5",
  help: "A linear system x' = A·x + B·in, out = C·x + D·in, whose input and output are vectors.",
  idStem: "plant",
  params: {
    A: matrix({ label: "A", help: "n × n, as a list of rows.", suggested: [[-1]] }),
    B: matrix({ label: "B", help: "n × inputs.", suggested: [[1]] }),
    C: matrix({ label: "C", help: "outputs × n.", suggested: [[1]] }),
    D: matrix({ label: "D", help: "outputs × inputs, or just 0.", default: 0 }),
    initial: vector({ label: "Initial state", help: "x at time 0.", default: 0 }),
  },
  ports: () => IN_AND_OUT,
  face: () => ({ kind: "text", text: "x′ = Ax + Bu\ny = Cx + Du" }),
  check(params) {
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
  widths: ({ C }) => [C.length],
  checkWidths: (params, inputs, ports) => requireWidth(shaped(params).B[0].length, inputs, ports),
  compute(params, builder) {
    const { A, B, C, D } = shaped(params);
    const x = A.map((_, index) => builder.state(elementOf(params.initial, index)));
    const both = [...x, ...builder.input(0, B[0].length)];
    x.forEach((state, row) => (state.rate = weightedSum([...A[row], ...B[row]], both)));
    return [C.map((_, row) => weightedSum([...C[row], ...D[row]], both))];
  },
});
