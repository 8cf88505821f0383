import { describe, expect, test } from "vitest";
import { attempt, inSeries, rowsOf, source, worstError } from "../support/signals";
import { block, finish, model, SINK } from "../support/simulate";

const near = (...values) => values.map((value) => expect.closeTo(value, 9));
const LOOSE = { relTol: 0.1, absTol: 0.1 };

// On each side of a corner these are polynomials, which the solver integrates exactly, but only if it stops there.
test.each([
  ["abs", {}, 1 / 2 + 2],
  ["deadZone", { lower: -0.5, upper: 1 }, -1 / 8 + 1 / 2],
  ["function", { function: "sign" }, 1],
  ["function", { function: "floor" }, 0],
  ["function", { function: "ceil" }, 3],
  ["function", { function: "round" }, 1.5],
  ["function", { function: "trunc" }, 1],
  ["relay", { onAt: 0.7, offAt: 0, on: 2, off: -1 }, -1.7 + 2.6],
  ["lookup", { x: [-0.5, 0, 1], y: [1, 0, 2] }, 0.5 + 0.25 + 1 + 2],
  ["lookup", { x: [-0.5, 0, 1], y: [1, 0, 2], beyond: "extend" }, 1 + 4],
  ["lookup", { x: [-0.5, 0, 1], y: [1, 0, 2], between: "hold" }, 1 + 2],
  ["lookup", { x: [0, 0], y: [1, 3], beyond: "extend" }, 1 + 6],
  ["rateLimiter", { rising: 2, falling: 3 }, -1 / 8 + (0.75 * 2.75) / 2 + (2 * 2.75) / 2 - 0.75 * 2.75 + 1 / 32],
  ["transportDelay", { delay: 0.7, initial: 5 }, 3.5 + (1.3 * 1.3 - 1) / 2],
])("the integral of %s %j of t − 1 up to 3 is exact at any tolerance", (type, params, integral) => {
  const parts = inSeries(source("u", "t - 1"), block("b", type, params), block("x", "integrator"));
  expect(rowsOf({ ...parts, stopTime: 3, sampleTime: 3, settings: LOOSE }, "x.out")[1]).toEqual(near(3, integral));
});

test.each([
  ["min(t, 1, 2.5 - t)", 1 / 2 + 1 / 2 + 1 / 2 - 1 / 8],
  ["mod(t, 0.8)", 3 * 0.32 + 0.18],
  ["(t - 2) % 1", -1 + 1 / 2],
  ["t > 1 && !(t >= 2.25) || t < 0.5 ? 2 : 0", 3.5],
  ["atan2(1 - t, -1e6) - (t - 1) / 1e6", -Math.PI],
])("so is that of the formula %s", (formula, integral) => {
  const parts = inSeries(source("u", formula), block("x", "integrator"));
  expect(rowsOf({ ...parts, stopTime: 3, sampleTime: 3, settings: LOOSE }, "x.out")[1]).toEqual(near(3, integral));
});

test("comparisons and logic of smooth signals are stepwise, and drive an event port at the crossings", () => {
  const { logs } = finish(
    model({
      stopTime: 3,
      blocks: [
        block("u", "sine", { frequency: 1 }),
        source("v", "cos(t)"),
        block("above", "compare", { relation: ">=" }),
        block("high", "compare", { level: 0.5 }),
        block("either", "logic", { operator: "xor" }),
        block("sink", "atomic", { code: "sink.ts", inputs: ["in"] }),
      ],
      wires: [
        "u.out > above.in1",
        "v.out > above.in2",
        "u.out > high.in1",
        "above.out > either.in1",
        "high.out > either.in2",
        "either.out > sink.in",
      ],
      files: { "sink.ts": SINK },
    }),
  );
  expect(logs["sink/in"]).toEqual([near(Math.PI / 6, 1), near(Math.PI / 4, 0), near((5 * Math.PI) / 6, 1)]);
});

test.each([
  ["logic", { operator: "and" }, [0, 0, 0, 1]],
  ["logic", { operator: "or" }, [0, 1, 1, 1]],
  ["logic", { operator: "nand" }, [1, 1, 1, 0]],
  ["logic", { operator: "nor" }, [1, 0, 0, 0]],
  ["minMax", { function: "max" }, [0, 3, 0, 3]],
  ["minMax", {}, [0, 0, -2, -2]],
  ["compare", { relation: "==" }, [1, 0, 0, 0]],
  ["function", { function: "hypot" }, [0, 3, 2, Math.sqrt(13)]],
])("%s %j works element by element", (type, params, values) => {
  const blocks = [
    block("a", "constant", { value: [0, 0, -2, -2] }),
    block("b", "constant", { value: [0, 3, 0, 3] }),
    block("c", type, params),
  ];
  expect(rowsOf({ blocks, wires: ["a.out > c.in1", "b.out > c.in2"] }, "c.out")).toEqual([near(0, ...values)]);
});

test("a switch finds a control that only grazes its threshold", () => {
  const blocks = [source("u", "1e-8 - (t - 0.4567)^2"), block("one", "constant", { value: 1 }), block("s", "switch")];
  expect(rowsOf({ blocks, wires: ["one.out > s.in1", "u.out > s.control"] }, "s.out")).toEqual([
    [0, 0],
    near(0.4566, 1),
    near(0.4568, 0),
  ]);
});

test("a thermostat cycles with the period that theory gives", () => {
  const { blocks, wires } = inSeries(
    block("relay", "relay", { onAt: 0.6, offAt: 0.4, on: 0, off: 1 }),
    block("room", "transferFunction", { num: 1, den: [1, 1] }),
  );
  const rows = rowsOf({ stopTime: 2, blocks, wires: [...wires, "room.out > relay.in"] }, "relay.out");
  expect(rows.map(([time]) => time)).toEqual([
    0,
    ...[0, 1, 2].map((k) => expect.closeTo(Math.log(2.5) + k * Math.log(1.5), 5)),
  ]);
});

test("a sliding mode is reported as Zeno behaviour, with its block and time", () => {
  const plant = block("mass", "ode", { states: [{ name: "v", rate: "-sign(v)", initial: 0.5 }] });
  expect(attempt({ blocks: [plant] }, "mass.v").message).toMatch(/^mass, t = 0.5\d* s: Zeno/);
});

describe("a rate limiter", () => {
  const limited = (input, params, stopTime) =>
    rowsOf({ ...inSeries(input, block("r", "rateLimiter", params)), stopTime, sampleTime: 0.01 }, "r.out");

  test.each([block("u", "pulse", { period: 2 }), source("u", "mod(t, 2) < 1"), source("u", "(mod(t, 2) < 1) + 0 * t")])(
    "makes ramps of the jumps of %j",
    (input) => {
      const exact = (t) => (t % 2 < 1 ? Math.min(1, 2 * (t % 2)) : Math.max(0, 1 - 4 * ((t % 2) - 1)));
      expect(worstError(limited(input, { rising: 2, falling: 4 }, 4), exact)).toBeLessThan(1e-8);
    },
  );

  test("makes ramps of a quantiser's small steps", () => {
    const parts = inSeries(
      block("t", "clock"),
      block("q", "quantizer", { interval: 0.1 }),
      block("r", "rateLimiter", { rising: 1000, falling: 1 }),
    );
    expect(rowsOf({ ...parts, stopTime: 0.1, sampleTime: 0.05005, settings: { eventStep: 0.1 } }, "r.out")[1]).toEqual([
      0.05005,
      expect.closeTo(0.05, 7),
    ]);
  });

  test("leaves a curve where that becomes too steep, and joins it again", () => {
    // 1 − cos t has the slope 1/2 at π/6, and the tangent there is below it until they meet.
    const exact = (t) =>
      t < Math.PI / 6 ? 1 - Math.cos(t) : Math.min(1 - Math.cos(t), 1 - Math.cos(Math.PI / 6) + (t - Math.PI / 6) / 2);
    expect(worstError(limited(source("u", "1 - cos(t)"), { rising: 0.5, falling: "=inf" }, 6), exact)).toBeLessThan(
      1e-8,
    );
  });
});

describe("an integrator", () => {
  test("leaves its limit as soon as the input turns", () => {
    const rows = rowsOf(
      { ...inSeries(source("u", "cos(t)"), block("x", "integrator", { upper: 0.5 })), stopTime: 4, sampleTime: 0.1 },
      "x.out",
    );
    expect(worstError(rows, (t) => (t < Math.PI / 2 ? Math.min(Math.sin(t), 0.5) : Math.sin(t) - 0.5))).toBeLessThan(
      1e-5,
    );
  });

  test("makes a sawtooth when its own output resets it", () => {
    const blocks = [
      block("one", "constant", { value: 1 }),
      block("x", "integrator", { reset: "rising" }),
      block("full", "compare", { level: 0.3 }),
    ];
    const rows = rowsOf(
      { sampleTime: 0.07, blocks, wires: ["one.out > x.in", "x.out > full.in1", "full.out > x.reset"] },
      "x.out",
    );
    expect(worstError(rows, (t) => t % 0.3)).toBeLessThan(1e-10);
  });

  test("bounces a ball by resetting its speed to a value of its own", () => {
    const blocks = [
      block("g", "constant", { value: -2 }),
      block("v", "integrator", { reset: "falling" }),
      block("h", "integrator", { initial: 1 }),
      block("k", "gain", { gain: -0.5 }),
    ];
    const wires = ["g.out > v.in", "v.out > h.in", "h.out > v.reset", "v.out > k.in", "k.out > v.to"];
    expect(rowsOf({ stopTime: 2.25, sampleTime: 0.75, blocks, wires }, "h.out").slice(2)).toEqual([
      near(1.5, 1 / 4),
      near(2.25, 1 / 16),
    ]);
  });
});

describe("a transport delay", () => {
  test("keeps a stepwise signal stepwise, with many changes under way", () => {
    const parts = inSeries(
      block("u", "pulse", { period: 0.2 }),
      block("d", "transportDelay", { delay: 0.75, initial: -1 }),
    );
    expect(rowsOf(parts, "d.out")).toEqual([
      [0, -1],
      [0.75, 1],
      [0.85, 0],
      [0.95, 1],
    ]);
  });

  test("solves x' = −x(t − 1), whose solution is a polynomial in each second", () => {
    const { blocks, wires } = inSeries(
      block("x", "integrator", { initial: 1 }),
      block("d", "transportDelay", { delay: 1, initial: 1 }),
      block("k", "gain", { gain: -1 }),
    );
    const factorial = (k) => (k < 2 ? 1 : k * factorial(k - 1));
    const exact = (t) =>
      Array.from({ length: Math.floor(t) + 2 }, (_, k) => (-(t - k + 1)) ** k / factorial(k)).reduce((a, b) => a + b);
    const settings = { relTol: 1e-9, absTol: 1e-9 };
    expect(
      worstError(
        rowsOf({ stopTime: 8, sampleTime: 0.1, settings, blocks, wires: [...wires, "k.out > x.in"] }, "x.out"),
        exact,
      ),
    ).toBeLessThan(1e-7);
  });

  test("repeats a fast curve and its jumps, for a scope that draws between events too", () => {
    const parts = inSeries(source("u", "sin(40*t) + floor(4*t)"), block("d", "transportDelay", { delay: 0.1 }));
    const exact = (t) => (t < 0.1 ? 0 : Math.sin(40 * (t - 0.1)) + Math.floor(4 * (t - 0.1) + 1e-13));
    const rows = rowsOf(parts, "d.out");
    expect([worstError(rows, exact) < 1e-5, rows.some(([time]) => time === 0.35)]).toEqual([true, true]);
  });
});

describe.each([
  ["the signal's order", (blocks) => blocks],
  ["reverse", (blocks) => blocks.toReversed()],
])("with the blocks in %s", (_, order) => {
  function lastRow(...row) {
    const { blocks, wires } = inSeries(...row);
    return rowsOf({ blocks: order(blocks), wires }, `${row.at(-1).id}.out`).at(-1);
  }

  test("no jump shows through a rate limiter", () => {
    const row = lastRow(
      block("u", "step", { time: 0.2 }),
      block("held", "zeroOrderHold", { sampleTime: 0.1 }),
      block("slow", "rateLimiter", { rising: 0.1, falling: 0.1 }),
      block("latch", "relay", { onAt: 0.5, offAt: -1 }),
    );
    expect(row[1]).toBe(0);
  });

  test("a relay that is on from the start is never seen at 0", () => {
    const first = [source("u", "1 - 3*t"), block("on", "relay", { onAt: 0.5, offAt: -0.5, off: 1.5 })];
    expect(lastRow(...first, block("latch", "relay", { onAt: 2, offAt: 0.5, startsOn: true }))[1]).toBe(1);
    const { blocks, wires } = inSeries(...first, block("not", "function", { function: "log" }), block("end", "stop"));
    expect(rowsOf({ blocks: order(blocks), wires }, "u.out").at(-1)).toEqual(near(0.5, -0.5));
  });

  test("two integrators that are reset to each other swap their values", () => {
    const blocks = order([
      block("hit", "step", { time: 0.3 }),
      block("a", "integrator", { initial: 1, reset: "rising" }),
      block("b", "integrator", { initial: 2, reset: "rising" }),
    ]);
    const wires = ["hit.out > a.reset", "hit.out > b.reset", "a.out > b.to", "b.out > a.to"];
    expect(rowsOf({ blocks, wires }, "a.out", "b.out").at(-1)).toEqual([1, 2, 1]);
  });
});

test("the corners of a brief pulse are located behind a delay too", () => {
  const parts = inSeries(
    source("u", "max(0, 1 - 1000*abs(t - 50))"),
    block("late", "transportDelay", { delay: 20 }),
    block("area", "integrator"),
  );
  expect(rowsOf({ ...parts, stopTime: 100 }, "area.out").at(-1)).toEqual(near(100, 0.001));
});

test("a rate limiter in a loop without a state joins the loop's solution", () => {
  const blocks = [
    block("e", "formula", { inputs: ["y"], formula: "100 * (sin(t) - y)" }),
    block("slow", "rateLimiter", { rising: 0.8, falling: 0.8 }),
  ];
  const rows = rowsOf({ blocks, wires: ["e.out > slow.in", "slow.out > e.y"], stopTime: 2 }, "slow.out");
  expect(rows.at(-1)).toEqual(near(2, (100 / 101) * Math.sin(2)));
});
