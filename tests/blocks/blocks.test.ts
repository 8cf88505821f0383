import { expect, test } from "vitest";
import { polynomialText } from "../../src/blocks/faces";
import { BLOCKS } from "../../src/blocks/registry";
import { suggestedParams } from "../../src/compile/read-params";
import { block, finish, model } from "../support/simulate";

/** The rows of a scope on one block, whose inputs are constants. */
function response(type, params, inputs = [], sampleTime = 1) {
  const { inputs: ports, outputs } = BLOCKS.get(type).ports({
    inputs: inputs.length,
    signs: inputs,
    operators: inputs,
    outputs: params.outputs,
  });
  const { signals } = finish(
    model({
      settings: { relTol: 1e-10, absTol: 1e-12 },
      blocks: [
        block("b", type, params),
        block("y", "scope", { sampleTime, inputs: outputs.length }),
        ...inputs.map((value, index) => block(`c${index}`, "constant", { value })),
      ],
      wires: [
        ...inputs.map((_, index) => `c${index}.out > b.${ports[index].name}`),
        ...outputs.map(({ name }, index) => `b.${name} > y.in${index + 1}`),
      ],
    }),
  );
  return signals.y;
}

test.each([
  ["gain", { gain: [2, -3] }, [4], [8, -12]],
  ["sum", { signs: "-+-" }, [[1, 2], 10, [100, 200]], [-91, -192]],
  ["sum", { signs: "-" }, [[1, 2, 3]], [-6]],
  ["product", { operators: "/*" }, [4, [2, 6]], [0.5, 1.5]],
  ["product", { operators: "*" }, [[2, 3, 4]], [24]],
  ["saturation", { lower: [0, -5, "=-inf"], upper: 2 }, [[-1, 3, -9]], [0, 2, -9]],
  ["mux", {}, [[1, 2], 3], [1, 2, 3]],
  ["demux", { outputs: 2 }, [[1, 2, 3]], [1, 2, 3]],
  ["clock", {}, [], [1]],
  ["sine", { amplitude: [1, 2], frequency: 3, phase: 0.5, bias: 1 }, [], [Math.sin(3.5) + 1, 2 * Math.sin(3.5) + 1]],
  ["integrator", { initial: 1 }, [[2, 3]], [3, 4]],
  // Step responses: 1 − e^−t; (s + 3) / (s + 1) gives 3 − 2e^−t; 1 / (s² + 1) gives 1 − cos t.
  ["transferFunction", { num: 1, den: [0, 1, 1] }, [[1, 2]], [1 - Math.exp(-1), 2 - 2 * Math.exp(-1)]],
  ["transferFunction", { num: [0, 2, 6], den: [2, 2] }, [1], [3 - 2 * Math.exp(-1)]],
  ["transferFunction", { num: 1, den: [1, 0, 1] }, [1], [1 - Math.cos(1)]],
  ["transferFunction", { num: 3, den: 2 }, [4], [6]],
  [
    "stateSpace",
    {
      A: [
        [0, 1],
        [0, 0],
      ],
      B: [0, 1],
      C: [1, 0],
      initial: [1, 2],
    },
    [6],
    [6],
  ],
  ["stateSpace", { A: -1, B: 0, C: 1, D: 2, initial: 1 }, [5], [10 + Math.exp(-1)]],
])("%s with %j and the inputs %j has the right output after a second", (type, params, inputs, expected) => {
  expect(response(type, params, inputs).at(-1)).toEqual([1, ...expected.map((value) => expect.closeTo(value, 8))]);
});

test.each([
  [
    { period: 0.4, duty: 0.25, delay: 0.1, amplitude: 2, bias: 1 },
    [
      [0, 1],
      [0.1, 3],
      [0.2, 1],
      [0.5, 3],
      [0.6, 1],
      [0.9, 3],
      [1, 1],
    ],
  ],
  [
    { period: 1, delay: -0.25 },
    [
      [0, 1],
      [0.25, 0],
      [0.75, 1],
    ],
  ],
  [{ period: 1 / 3, duty: 1 }, [[0, 1]]],
  [{ period: 0.3, duty: 0 }, [[0, 0]]],
])("a pulse with %j switches when it should", (params, rows) => {
  expect(response("pulse", params, [], null)).toEqual(rows);
});

const NEEDED = {
  from: [block("source", "goto", { tag: "A" })],
  body: [block("world", "world")],
  fault: [block("cpu", "kernel", { tasks: [{ name: "t", period: 1, cost: 0 }] })],
};

const PALETTE = [...BLOCKS.values()].filter(({ isUnlisted }) => !isUnlisted);

test.each(PALETTE)("a $type fresh from the palette is valid, and runs", (definition) => {
  const entries = Object.entries(definition.params);
  const params = Object.fromEntries(
    entries.flatMap(([name, { suggested }]) => (suggested === undefined ? [] : [[name, suggested]])),
  );
  const files = Object.fromEntries(
    entries.flatMap(([, { suggested, template }]) => (template ? [[suggested, template]] : [])),
  );
  const around = [...(definition.params.network ? [block("bus", "network")] : []), ...(NEEDED[definition.type] ?? [])];
  expect(finish(model({ blocks: [block("b", definition.type, params), ...around], files })).endTime).toBe(1);
  expect(definition.icon ?? definition.face(suggestedParams(definition)).path).toMatch(/^M/);
});

test("a polynomial is typeset as in a textbook", () => {
  expect([[1, 1, 0], [-1, 0, -2.5], [0], [1]].map((coefficients) => polynomialText(coefficients, "s"))).toEqual([
    "s² + s",
    "−s² − 2.5",
    "0",
    "1",
  ]);
});

test("a send block that addresses only itself is told so", () => {
  const blocks = [block("bus", "network", { nodes: 2 }), block("s", "send"), block("r", "receive", { node: 2 })];
  expect(finish(model({ blocks })).message).toMatch(/^s: It sends to its own node, 1,/);
});
