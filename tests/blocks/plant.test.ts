import { describe, expect, test } from "vitest";
import { attempt, inSeries, rowsOf, source, worstError } from "../support/signals";
import { block, finish, model, subsystem } from "../support/simulate";

const near = (...values) => values.map((value) => expect.closeTo(value, 9));
const constant = (id, value) => block(id, "constant", { value });

describe("a formula", () => {
  const of = (formula) => ({
    parameters: { k: [2, 3] },
    sampleTime: 1,
    blocks: [constant("u", [4, 5]), block("f", "formula", { formula })],
    wires: ["u.out > f.u"],
  });

  test.each([
    ["k[2] * u[1] - t", [11]],
    ["=-u[1]^2 / 2 - -1", [-7]],
    ["[sum(u), max(u), k, 2^t]", [9, 5, 2, 3, 2]],
  ])("%s sees its inputs, the time and the parameters", (formula, values) => {
    expect(rowsOf(of(formula), "f.out")[1]).toEqual(near(1, ...values));
  });

  test.each([
    ["2 * v", /no signal or parameter "v"/],
    ["t + v", /no signal or parameter "v"/],
    ["2 * u", /"u" has the width 2.*u\[1\]/],
    ["u[3]", /element 3 of 2/],
    ["u(1)", /u\[1\]|no function/],
    ["sinn(t)", /Did you mean "sin"/],
    ["atan2(t)", /gives atan2 1 argument/],
    ["k[t]", /lookup table/],
    ["t +", /ends where/],
    ['t + "process.exit()"', /as a number/],
  ])("%s is not valid", (formula, message) => {
    const { status, message: text } = attempt(of(formula), "f.out");
    expect([status, text]).toEqual(["invalid", expect.stringMatching(message)]);
  });
});

test.each([
  [[{ name: "t", rate: "1" }], /"t" is the time/],
  [[{ name: "u", rate: "1" }], /"u" is used twice/],
  [[{ name: "x", rate: "-y" }], /State "x".*no signal or parameter "y"/],
  [[{ name: "x" }], /its rate is missing/],
])("an ODE with the states %j is not valid", (states, message) => {
  expect(
    attempt({ blocks: [block("p", "ode", { inputs: ["u"], states }), block("t", "clock")] }, "t.out").message,
  ).toMatch(message);
});

test("a matrix gain closes the loop that place designs", () => {
  // Both poles at −2 give (1 + 2t)·exp(−2t).
  const { blocks, wires } = inSeries(
    block("p", "stateSpace", { A: "=A", B: "=B", C: "=eye(2)", initial: [1, 0] }),
    block("k", "gain", { gain: "=-place(A, B, [-2, -2])" }),
  );
  const parameters = {
    A: [
      [0, 1],
      [0, 0],
    ],
    B: [[0], [1]],
  };
  const rows = rowsOf({ parameters, blocks, wires: [...wires, "k.out > p.in"], sampleTime: 0.1 }, "p.out");
  expect(worstError(rows, (t) => (1 + 2 * t) * Math.exp(-2 * t))).toBeLessThan(1e-6);
});

test("a PID's step response is the sum of its three terms", () => {
  const parts = inSeries(constant("u", 1), block("c", "pid", { kp: 2, ki: 3, kd: 0.5, filterTime: 0.1 }));
  expect(
    worstError(rowsOf({ ...parts, sampleTime: 0.05 }, "c.out"), (t) => 2 + 3 * t + 5 * Math.exp(-10 * t)),
  ).toBeLessThan(1e-5);
});

test("a PID at its limit does not wind up: its integral settles at the limit", () => {
  const parts = inSeries(
    block("u", "step", { time: 20, before: 1, after: -0.1 }),
    block("c", "pid", { ki: 1, upper: 0.5 }),
  );
  expect(rowsOf({ ...parts, stopTime: 20, sampleTime: 10 }, "c.out").map(([, u]) => u)).toEqual([
    0.5,
    0.5,
    expect.closeTo(0.4, 5),
  ]);
});

test.each([0, 1e-6])(
  "a DC motor with the inductance %d has the speed and the time constant of its data",
  (inductance) => {
    const blocks = [constant("u", 10), constant("load", 0.1), block("m", "dcMotor", { inductance })];
    const rows = rowsOf(
      { blocks, wires: ["u.out > m.voltage", "load.out > m.load"], sampleTime: 0.02 },
      "m.speed",
      "m.current",
    );
    expect(worstError(rows, (t) => 160 * (1 - Math.exp(-t / 0.04)))).toBeLessThan(0.01);
    expect(rows.at(-1)[2]).toBeCloseTo(2, 4);
  },
);

test("a unicycle drives a circle", () => {
  const blocks = [constant("v", 2), constant("w", 4), block("r", "unicycle", { x: 0.5, heading: "=pi/2" })];
  const rows = rowsOf({ blocks, wires: ["v.out > r.speed", "w.out > r.turnRate"], sampleTime: 0.1 }, "r.x", "r.y");
  expect(
    Math.max(
      worstError(rows, (t) => Math.cos(4 * t) / 2),
      worstError(rows, (t) => Math.sin(4 * t) / 2, 2),
    ),
  ).toBeLessThan(1e-5);
});

test("a ramp starts, and a square wave swings, when they should", () => {
  expect(
    rowsOf({ blocks: [block("u", "ramp", { slope: 2, start: 0.25, initial: 1 })], sampleTime: 0.5 }, "u.out"),
  ).toEqual([
    [0, 1],
    [0.5, 1.5],
    [1, 2.5],
  ]);
  expect(rowsOf({ blocks: [block("u", "square", { period: 0.8, delay: 0.1, bias: 1 })] }, "u.out")).toEqual([
    [0, 0],
    [0.1, 2],
    [0.5, 0],
    [0.9, 2],
  ]);
});

test.each([
  ["normal", 3],
  ["uniform", 1.8],
])("%s noise has its mean, its deviation and a kurtosis of %d", (distribution, kurtosis) => {
  const rows = rowsOf(
    { blocks: [block("u", "noise", { distribution, mean: 5, deviation: 2, sampleTime: 1e-4 })] },
    "u.out",
  );
  const moment = (power) => rows.reduce((sum, [, value]) => sum + ((value - 5) / 2) ** power, 0) / rows.length;
  // Four standard errors of each moment.
  expect([
    rows.length,
    Math.abs(moment(1)) < 0.04,
    Math.abs(moment(2) - 1) < 0.06,
    Math.abs(moment(4) - kurtosis) < 0.4,
  ]).toEqual([10_001, true, true, true]);
});

describe("a table source", () => {
  const files = { "d.csv": "\uFEFFRun 7\r\n\r\nzeit;a;b\r\n0,25;1;10\r\n0,5;2;20\r\n0,5;4;40\r\n1;5;50\r\n" };
  const table = (params) => ({ files, stopTime: 1.25, blocks: [block("u", "table", { file: "d.csv", ...params })] });

  test("draws lines between its rows, jumps at a repeated time, and keeps its ends", () => {
    expect(rowsOf({ ...table({ columns: ["b", 2] }), sampleTime: 0.375 }, "u.out")).toEqual([
      [0, 10, 1],
      [0.375, 15, 1.5],
      [0.75, 45, 4.5],
      [1.125, 50, 5],
    ]);
    expect(rowsOf(table({ between: "hold" }), "u.out")).toEqual([
      [0, 1],
      [0.5, 4],
      [1, 5],
    ]);
  });

  test.each([
    [{ columns: "c" }, /^u, d.csv.*"c"/],
    [{ file: "e.csv" }, /"e.csv" is missing. Did you mean "d.csv"/],
  ])("%j is found by checking", (params, message) => {
    const results = attempt(table(params), "u.out");
    expect([results.status, results.message]).toEqual(["invalid", expect.stringMatching(message)]);
  });
});

describe("goto and from", () => {
  const tagged = (id, type, tag = "A") => block(id, type, { tag });

  test("each copy of a subsystem keeps to its own, and a tag from outside reaches all", () => {
    const copy = subsystem("s", {
      params: { count: 2 },
      blocks: [
        constant("own", "=index"),
        tagged("g", "goto"),
        tagged("f", "from"),
        tagged("far", "from", "B"),
        block("sum", "sum"),
        block("o", "outport"),
      ],
      wires: ["own.out > g.in", "f.out > sum.in1", "far.out > sum.in2", "sum.out > o.in"],
    });
    const parts = {
      blocks: [copy, source("u", "10*t"), tagged("g", "goto", "B")],
      wires: ["u.out > g.in"],
      sampleTime: 1,
    };
    expect(rowsOf(parts, "s.o")[1]).toEqual([1, 11, 12]);
  });

  test.each([
    [[tagged("g", "goto", "speed")], /No goto block has the tag "sped". Did you mean "speed"/],
    [[tagged("g", "goto", "sped"), tagged("h", "goto", "sped")], /"g" and "h" all have the tag/],
  ])("a tag with no source or two is not valid", (gotos, message) => {
    expect(attempt({ blocks: [...gotos, tagged("f", "from", "sped")] }, "f.out").message).toMatch(message);
  });
});

test("an XY plot records like a scope, and a display only for the IDE", () => {
  const document = model({
    blocks: [source("u", "2*t"), block("xy", "xyPlot", { sampleTime: 1 }), block("d", "display")],
    wires: ["u.out > xy.y", "u.out > d.in"],
  });
  const { signals, record } = finish(document, { recordDetails: true });
  const [gauge] = record.ofKind("gauge");
  expect([signals, gauge.cell(gauge.length - 1, 0)]).toEqual([
    {
      xy: [
        [0, 0, 0],
        [1, 0, 2],
      ],
    },
    2,
  ]);
});
