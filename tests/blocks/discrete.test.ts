import { describe, expect, test } from "vitest";
import { block, finish, init, model, simulate, withWires } from "../support/simulate";

const close = (values) => values.map((value) => expect.closeTo(value, 9));
const column = (rows, index = 1) => rows.map((row) => row[index]);

/** The block's output at 0, 0.1, … 0.4 s, for an input from `source`. */
function samples(type, params, source = block("u", "constant", { value: 1 })) {
  const blocks = [source, block("b", type, { sampleTime: 0.1, ...params }), block("y", "scope", { sampleTime: 0.1 })];
  return finish(model({ stopTime: 0.4, blocks, wires: ["u.out > b.in", "b.out > y.in1"] })).signals.y;
}

test.each([
  ["unitDelay", { initial: 7 }, [7, 1, 1, 1, 1]],
  ["discreteTransferFunction", { num: 0.5, den: [1, -0.5] }, [0, 0.5, 0.75, 0.875, 0.9375]],
  ["discreteTransferFunction", { num: [2, 0], den: [2, -2] }, [1, 2, 3, 4, 5]],
  ["discreteTransferFunction", { num: [1, 1, 1], den: [3, 0, 0] }, [1 / 3, 2 / 3, 1, 1, 1]],
  // y[k] = y[k − 1] + y[k − 2] + 1 is a Fibonacci number less 1.
  ["discreteTransferFunction", { num: [1, 0, 0], den: [1, -1, -1] }, [1, 2, 4, 7, 12]],
  [
    "discreteStateSpace",
    { A: "=[[1, 1], [0, 1]]", B: [0.5, 1], C: [1, 0], D: 10, initial: [1, 0] },
    [11, 11.5, 13, 15.5, 19],
  ],
  ["discretePid", { kp: 2, ki: 10, kd: 0.3 }, [5, 3, 4, 5, 6]],
  ["discretePid", { kp: 0, kd: 0.2, filterTime: 0.1 }, [1, 0.5, 0.25, 0.125, 0.0625]],
])("the step response of %s %j", (type, params, expected) => {
  expect(column(samples(type, params))).toEqual(close(expected));
});

test("a PID controller leaves its limit as soon as the error turns, since it has not wound up", () => {
  const source = block("u", "step", { time: 0.3, before: 1, after: -0.25 });
  expect(column(samples("discretePid", { kp: 1, ki: 10, upper: 1.5 }, source))).toEqual(
    close([1, 1.5, 1.5, 0.75, 0.5]),
  );
});

test("each element of a vector has its own state", () => {
  const rows = samples(
    "discreteTransferFunction",
    { num: 1, den: [1, -1, 0] },
    block("u", "constant", { value: [1, -2] }),
  );
  expect(rows.at(-1)).toEqual([0.4, 3, -6]);
});

test("a hold samples a smooth signal, and a source's new value at the instant it switches", () => {
  expect(column(samples("zeroOrderHold", { sampleTime: 0.15 }, block("u", "clock")))).toEqual([0, 0, 0.15, 0.3, 0.3]);
  expect(column(samples("zeroOrderHold", {}, block("u", "step", { time: 0.2 })))).toEqual([0, 0, 1, 1, 1]);
});

test.each([
  ["flat", false],
  ["flat", true],
  ["hierarchical", true],
])("a sampled loop is exact on the %s engine, with its blocks reversed: %s", (engine, isReversed) => {
  const blocks = [
    block("r", "constant", { value: 1 }),
    block("e", "sum", { signs: "+-" }),
    block("hold", "zeroOrderHold", { sampleTime: 0.1 }),
    block("pid", "discretePid", { kp: 5, sampleTime: 0.1 }),
    block("delay", "unitDelay", { sampleTime: 0.1 }),
    block("x", "integrator"),
    block("y", "scope", { sampleTime: 0.1 }),
  ];
  const wires = [
    "r.out > e.in1",
    "x.out > e.in2",
    "e.out > hold.in",
    "hold.out > pid.in",
    "pid.out > delay.in",
    "delay.out > x.in",
    "x.out > y.in1",
  ];
  const { signals } = finish(model({ stopTime: 0.5, blocks: isReversed ? blocks.toReversed() : blocks, wires }), {
    engine,
  });
  // x[k + 1] = x[k] + (1 − x[k − 1]) / 2.
  expect(column(signals.y)).toEqual(close([0, 0, 0.5, 1, 1.25, 1.25]));
});

test("a kernel sees a sample of the same instant, and a hold sees what the kernel then writes", () => {
  const { signals } = finish(
    model({
      stopTime: 0.2,
      blocks: [
        block("after", "zeroOrderHold", { sampleTime: 0.1 }),
        block("cpu", "kernel", { init: "k.ts", inputs: 1, outputs: 1 }),
        block("before", "zeroOrderHold", { sampleTime: 0.1 }),
        block("t", "clock"),
        block("y", "scope"),
      ],
      wires: ["t.out > before.in", "before.out > cpu.in1", "cpu.out1 > after.in", "after.out > y.in1"],
      files: { "k.ts": init('tt.createPeriodicTask("t", 0, 0.1, () => (tt.analogOut(1, 1 + tt.analogIn(1)), -1));') },
    }),
  );
  expect(column(signals.y)).toEqual([1, 1.1, 1.2]);
});

test.each([
  [block("b", "zeroOrderHold", { sampleTime: 1 }), /^b: The algebraic loop/],
  [block("b", "unitDelay"), /^b: "sampleTime" is missing/],
  [block("b", "discreteTransferFunction", { num: [1, 0], den: 1, sampleTime: 1 }), /improper.*future samples/],
  [block("b", "discretePid", { lower: 2, upper: 1, sampleTime: 1 }), /lower limit, 2, is above/],
])("fed by itself, %j is not valid", (faulty, message) => {
  const results = simulate(model({ blocks: [faulty], wires: ["b.out > b.in"] }));
  expect([results.status, results.message]).toEqual(["invalid", expect.stringMatching(message)]);
});

describe("the quantiser", () => {
  const quantised = (source, interval, rest = []) => [
    source,
    block("q", "quantizer", { interval }),
    block("y", "scope", { sampleTime: 1 }),
    ...rest,
  ];

  test("rounds to the nearest level, and halves away from zero", () => {
    const blocks = quantised(
      block("u", "constant", { value: [0.04, 0.05, 0.15, 0.35, 0.26, -0.05, -0.25, -0.14] }),
      0.1,
    );
    const { signals } = finish(model({ blocks, wires: ["u.out > q.in", "q.out > y.in1"] }));
    expect(signals.y[0].slice(1)).toEqual(close([0, 0.1, 0.2, 0.4, 0.3, -0.1, -0.3, -0.1]));
  });

  test("has its steps located by a solver behind it", () => {
    const blocks = quantised(block("u", "clock"), 0.3, [block("x", "integrator")]);
    const { signals } = finish(model({ blocks, wires: ["u.out > q.in", "q.out > x.in", "x.out > y.in1"] }));
    // It steps at 0.15, 0.45 and 0.75 s.
    expect(signals.y[1][1]).toBeCloseTo(0.3 * (0.85 + 0.55 + 0.25), 11);
  });
});

describe("callBlockSystem", () => {
  const accumulator = withWires({
    blocks: [
      block("scaled", "outport"),
      block("last", "outport"),
      block("a", "inport"),
      block("b", "inport"),
      block("k", "discreteTransferFunction", { num: "=gain", den: 1 }),
      block("sum", "sum", { signs: "+-+" }),
      block("hold", "zeroOrderHold"),
      block("z", "unitDelay"),
    ],
    wires: [
      "a.out > sum.in1",
      "b.out > sum.in2",
      "z.out > sum.in3",
      "sum.out > hold.in",
      "hold.out > z.in",
      "hold.out > k.in",
      "k.out > scaled.in",
      "z.out > last.in",
    ],
  });
  const calling = (call, { files, ...rest } = {}) =>
    model({
      stopTime: 0.25,
      parameters: { gain: 10 },
      definitions: { accumulator },
      blocks: [block("cpu", "kernel", { init: "k.ts" })],
      ...rest,
      files: {
        ...files,
        "k.ts": init(
          `for (const [name, period] of [["p", 0.1], ["q", 0.2]]) tt.createPeriodicTask(name, 0, period, () => (console.log(name, ${call}), -1));`,
        ),
      },
    });
  const printed = (document) => finish(document).console.map(([, , text]) => text);

  test("steps a definition, with a state for each caller that lasts between jobs", () => {
    expect(printed(calling('tt.callBlockSystem(2, [3, 1], "accumulator")'))).toEqual([
      "p [20, 0]",
      "q [20, 0]",
      "p [40, 2]",
      "q [40, 2]",
      "p [60, 4]",
    ]);
  });

  test.each(["sums", "sums.tickloom.json"])("finds a model file as %s, with its own parameters", (name) => {
    const files = {
      "sums.tickloom.json": JSON.stringify({ format: "tickloom/1", parameters: { gain: -1 }, ...accumulator }),
    };
    expect(printed(calling(`tt.callBlockSystem(1, [3, 1], "${name}")`, { files })).at(-1)).toBe("p [-6]");
  });

  const only = (...blocks) => ({ definitions: { d: { blocks } } });
  test.each([
    ['1, [1, 2], "acumulator"', {}, /no diagram "acumulator". Did you mean "accumulator"\?/],
    ['3, [1, 2], "accumulator"', {}, /number of outputs.* is 3.*from 0 to 2/],
    ['1, [1], "accumulator"', {}, /has 2 input ports, but is given 1 value/],
    ['0, [], "../d"', {}, /outside the model's folder/],
    ['0, [], "d"', only(block("x", "integrator")), /holds "x".*needs time to pass/],
    ['0, [], "d"', only(block("g", "gain")), /d\/g: "gain" is missing/],
    ['0, [], "d"', { files: { "d.tickloom.json": "{" } }, /d.tickloom.json:1.*not valid JSON/],
    [
      '1, [], "d"',
      {
        definitions: {
          d: withWires({
            blocks: [block("c", "constant", { value: [1, 2] }), block("y", "outport")],
            wires: ["c.out > y.in"],
          }),
        },
      },
      /output "y".*width 2/,
    ],
  ])("(%s) fails at the call", (args, extra, cause) => {
    const { status, message } = simulate(calling(`tt.callBlockSystem(${args})`, extra));
    expect([status, message]).toEqual(["failed", expect.stringMatching(/^cpu, task "p", k.ts:2, t = 0 s: /)]);
    expect(message).toMatch(cause);
  });
});
