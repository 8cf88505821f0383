import { expect, test } from "vitest";
import { c2d, diag, dlqe, dlqr, eig, expm, eye, inv, lqe, lqr, mmul, place, transpose } from "../../src/control";
import { evaluateValue } from "../../src/model/expression/evaluate";
import { ParameterScope } from "../../src/model/parameters";
import { ModelError } from "../../src/model/problem";
import { DOUBLE_INTEGRATOR as A, expectClose } from "./support";

const { cos, sin, exp, sqrt, SQRT2 } = Math;
const B = [0, 1];
const GOLDEN = (1 + sqrt(5)) / 2;
const chain = (n: number) => eye(n).map((row) => [0, ...row.slice(0, -1)]);

function closedLoop(plant: number[][], inputs: number[][], K: number[][]): number[][] {
  return mmul(inputs, K).map((row, i) => row.map((entry, j) => plant[i][j] - entry));
}

test("the exponential of a rotation's generator is the rotation, in any units", () => {
  expectClose(
    expm([
      [0, 4e10],
      [-4e-8, 0],
    ]),
    [
      [cos(40), 1e9 * sin(40)],
      [-1e-9 * sin(40), cos(40)],
    ],
    1e-12,
  );
  expectClose(
    expm([
      [1, 1e12],
      [0, -1],
    ]),
    [
      [exp(1), 1e12 * Math.sinh(1)],
      [0, exp(-1)],
    ],
    1e-13,
  );
});

test("a sampled double integrator is that of the textbook, also with a delay", () => {
  const [h, delay] = [0.1, 0.03];
  const [Phi, Gamma] = c2d(A, B, h);
  expectClose(Phi, [
    [1, h],
    [0, 1],
  ]);
  expectClose(Gamma, [[(h * h) / 2], [h]]);
  const [, Gamma0, Gamma1] = c2d(A, B, h, delay);
  expectClose(Gamma0, [[(h - delay) ** 2 / 2], [h - delay]]);
  expectClose(Gamma1, [[delay * (h - delay / 2)], [delay]]);
});

test("a huge B costs Phi no digits", () => {
  expectClose(c2d([[-1]], [1e15], 1).flat(), [[exp(-1)], [1e15 * (1 - exp(-1))]], 1e-13);
});

test.each([1e-16, 1, 1e16])("the double integrator's regulator for R = %d has Butterworth poles", (R) => {
  const omega = R ** -0.25;
  expectClose(lqr(A, B, diag([1, 0]), R), [[omega * omega, SQRT2 * omega]]);
});

test("a regulator does not depend on the units of the states", () => {
  expectClose(
    lqr(
      [
        [0, 1e18],
        [0, 0],
      ],
      [0, 1e-9],
      diag([1e-18, 1e18]),
      1,
    ),
    [[1e-9, sqrt(3) * 1e9]],
  );
});

test("with no weight on the state, an unstable pole is mirrored and a stable one is left", () => {
  expectClose(lqr(diag([3, -1]), [1, 1], diag([0, 0]), 1), [[6, 0]]);
  expectClose(dlqr([[2]], [1], [[0]], 1), [[1.5]]);
  expectClose(lqr([[-1]], [1], [[0]], 1), [[0]]);
});

test("a slow disturbance that no input moves gets a feedforward gain", () => {
  // S11 = 1 and S12 = 1 / (1 + 1e-9).
  expectClose(
    lqr(
      [
        [0, 1],
        [0, -1e-9],
      ],
      [1, 0],
      diag([1, 0]),
      1,
    ),
    [[1, 1 / (1 + 1e-9)]],
  );
});

test("a delay of one period makes A singular, and the gain acts on the predicted state", () => {
  expectClose(
    dlqr(
      [
        [1, 1],
        [0, 0],
      ],
      B,
      diag([1, 0]),
      1,
    ),
    [[1 / GOLDEN, 1 / GOLDEN]],
  );
  expectClose(dlqr(A, B, eye(2), 1), [[0, 0]]);
});

test("with fast sampling the discrete regulator nears the continuous one", () => {
  expectClose(dlqr(...c2d(A, B, 1e-7), eye(2), 1), [[1, sqrt(3)]], 1e-6);
});

test("steady Kalman gains are those of the closed forms", () => {
  expectClose(lqe(A, B, [1, 0], 16, 1), [[2 * SQRT2], [4]]);
  // P = 4 P - 4 P² / (P + 1) + 1 gives P = 2 + √5, and M = P / (P + 1).
  expectClose(dlqe([[2]], [1], [1], 1, 1), [[GOLDEN / 2]]);
});

test("the gain of a chain of integrators holds the coefficients of the wanted polynomial", () => {
  expectClose(
    place(A, B, [
      [-1, 2],
      [-1, -2],
    ]),
    [[5, 2]],
  );
  expectClose(place(chain(5), [0, 0, 0, 0, 1], Array(5).fill(-1000)), [[1e15, 5e12, 1e10, 1e7, 5e3]]);
});

test("deadbeat control of a double integrator has the gains 1 / h² and 3 / 2h", () => {
  expectClose(place(...c2d(A, B, 1e-4), [0, 0]), [[1e8, 1.5e4]]);
});

test.each([
  ["an input for each state", diag([0, 0, 0, 0]), eye(4)],
  [
    "two inputs",
    chain(4),
    [
      [0, 0],
      [1, 0],
      [0, 0],
      [0, 1],
    ],
  ],
  [
    "two inputs that do the same",
    chain(4),
    [
      [0, 0],
      [0, 0],
      [0, 0],
      [1, 2],
    ],
  ],
])("complex poles are placed with %s", (_, plant, inputs) => {
  const poles = [
    [-3, -1],
    [-3, 1],
    [-1, -2],
    [-1, 2],
  ];
  expectClose(eig(closedLoop(plant, inputs, place(plant, inputs, poles))), poles);
});

test("eigenvalues are found where the plain shifts go round in circles", () => {
  expectClose(
    eig([
      [0, 1, 0],
      [0, 0, 1],
      [1, 0, 0],
    ]),
    [
      [-0.5, -sqrt(0.75)],
      [-0.5, sqrt(0.75)],
      [1, 0],
    ],
  );
  // The characteristic polynomial is (s + 1) s (s² + 2).
  const found = eig([
    [-1, -1, 0, 0],
    [0, 0, -1, 0],
    [0, 1, 0, 1],
    [0, 0, -1, 0],
  ]);
  expectClose(
    found.sort((a, b) => a[1] - b[1] || a[0] - b[0]),
    [
      [0, -SQRT2],
      [-1, 0],
      [0, 0],
      [0, SQRT2],
    ],
  );
});

test("the helpers take plain lists as vectors, and badly scaled matrices", () => {
  expect([
    mmul(
      [
        [1, 2],
        [3, 4],
      ],
      [1, 1],
    ),
    mmul([1, 2], [[3, 4]]),
    transpose([1, 2]),
  ]).toEqual([
    [3, 7],
    [
      [3, 4],
      [6, 8],
    ],
    [[1], [2]],
  ]);
  expectClose(
    inv([
      [1e-20, 2],
      [3, 4e20],
    ]),
    [
      [-2e20, 1],
      [1.5, -0.5e-20],
    ],
  );
});

test.each<[() => unknown, RegExp]>([
  [() => expm([[1, 2], [3]]), /In expm, row 2 of A has 1 element, but row 1 has 2/],
  [() => expm([[NaN]]), /row 1, column 1 of A is NaN/],
  [() => expm([[1000]]), /too large/],
  [() => c2d(A, [1, 2, 3], 1), /In c2d, B is 1 × 3. It must have 2 rows/],
  [() => c2d(A, B, 0), /h is 0/],
  [() => c2d(A, B, 1, 2), /delay is 2/],
  [() => lqr(A, B, eye(2), 0), /In lqr, R is not positive definite/],
  [
    () =>
      lqr(A, eye(2), eye(2), [
        [1, 1],
        [1, 1],
      ]),
    /R is not positive definite/,
  ],
  [
    () =>
      lqr(
        A,
        B,
        [
          [1, 2],
          [2, 1],
        ],
        1,
      ),
    /Q is not positive semidefinite/,
  ],
  [
    () =>
      lqr(
        A,
        B,
        [
          [1, 1],
          [0, 1],
        ],
        1,
      ),
    /Q is not symmetric/,
  ],
  [() => lqr(A, B, diag([0, 1]), 1), /Q puts no weight on the mode at 0/],
  [
    () =>
      lqr(
        [
          [0, 2],
          [-2, 0],
        ],
        B,
        diag([0, 0]),
        1,
      ),
    /mode at 0 ± 2i/,
  ],
  [() => lqr(eye(2), [1, 1], eye(2), 1), /not stabilisable: the mode at 1 /],
  [() => dlqr(diag([1, 0.5]), B, eye(2), 1), /In dlqr, A and B are not stabilisable/],
  [() => lqe(A, B, [0, 1], 1, 1), /In lqe, A and C are not detectable/],
  [
    () =>
      place(
        [
          [-3, 1],
          [1, -3],
        ],
        [1, 1],
        [-1, -2],
      ),
    /not controllable: no input moves the mode at -4/,
  ],
  [() => place(A, B, [[-1, 1], -2]), /List \[-1, -1\] too/],
  [() => place(A, B, [-1]), /poles has 1 element/],
  [
    () =>
      inv([
        [0.1, 0.2, 0.3],
        [0.4, 0.5, 0.6],
        [0.7, 0.8, 0.9],
      ]),
    /singular/,
  ],
  [() => mmul(A, [1, 2, 3]), /2 columns, but the second has 3 elements/],
])("bad input %# is named", (call, message) => {
  expect(call).toThrow(message);
});

const evaluate = (source: string) => evaluateValue(source, new ParameterScope({ A, B, h: 0.5 }));

test("expressions give gains and sampled plants as lists", () => {
  expectClose(evaluate("=lqr(A, B, eye(2), 1)") as number[][], [[1, sqrt(3)]]);
  expectClose(evaluate("=c2d(A, B, h)[1]") as number[][], [
    [1, 0.5],
    [0, 1],
  ]);
  expectClose(evaluate("=c2d(A, B, h, h)[3]") as number[][], [[0.125], [0.5]]);
  expectClose(evaluate("=place(0, 2, -4)") as number[][], [[2]]);
});

test.each([
  ["=lqr(A, B, eye(2), -1)", /fails: in lqr, R is not positive definite/],
  ["=lqr(A, B, [1, 1], 1)", /diag/],
  ["=inv('A')", /A is "A"/],
  ["=c2d(A, B)", /Give it 3 to 4/],
  ["=eye(1e9)", /30 at most/],
  ["=diag(ones(100000))", /30 at most/],
])("%s is a fault of the model", (source, message) => {
  expect(() => evaluate(source)).toThrow(ModelError);
  expect(() => evaluate(source)).toThrow(message);
});
