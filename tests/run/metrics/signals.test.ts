import { describe, expect, test } from "vitest";
import { kernel, runKernel } from "../../support/kernel";
import { source } from "../../support/signals";
import { block, model, PLAYER, subsystem } from "../../support/simulate";
import { each, measured } from "./support";

const TIGHT = { relTol: 1e-10, absTol: 1e-12 };
const response = (denominator, stopTime, { time = 0, final = 1 } = {}) =>
  model({
    stopTime,
    settings: TIGHT,
    blocks: [
      block("r", "step", { time, after: final }),
      block("plant", "transferFunction", { num: [denominator.at(-1)], den: denominator }),
    ],
    wires: ["r.out > plant.in"],
  });
const y = { signal: "plant.out" };
const error = { formula: "r - y", inputs: { r: "r.out", y: "plant.out" } };

describe("a smooth signal", () => {
  test("has the figures of a first-order step response", () => {
    const [tau, end] = [0.5, 4];
    const decay = Math.exp(-end / tau);
    const found = measured(response([tau, 1], end), {
      ...each(y, "mean", "least", "largest", "last", "overshoot"),
      ...each(error, "integral", "integralOfSquare"),
      settling: { ...y, measure: "settlingTime", target: 1 },
      loose: { ...y, measure: "settlingTime", target: 1, band: 0.1 },
      never: { ...y, measure: "settlingTime", target: 2 },
      median: { ...y, measure: "percentile", percent: 50 },
    });
    expect(found.mean).toBeCloseTo(1 - (tau * (1 - decay)) / end, 9);
    expect(found.least).toBeCloseTo(0, 12);
    expect(found.largest).toBeCloseTo(1 - decay, 9);
    expect(found.last).toBeCloseTo(1 - decay, 9);
    expect(found.overshoot).toBeCloseTo(0, 9);
    expect(found.integral).toBeCloseTo(tau * (1 - decay), 9);
    expect(found.integralOfSquare).toBeCloseTo((tau / 2) * (1 - decay * decay), 9);
    expect(found.settling).toBeCloseTo(tau * Math.log(50), 8);
    expect(found.loose).toBeCloseTo(tau * Math.log(10), 8);
    expect(found.never).toBeNull();
    expect(Math.abs(found.median - (1 - Math.exp(-2 / tau)))).toBeLessThan(1 / 4000);
  });

  test.each([1, -3])("has the figures of a second-order response to a step of %d after the warm-up", (final) => {
    const [zeta, omega] = [0.3, 5];
    const root = Math.sqrt(1 - zeta * zeta);
    const found = measured(response([1, 2 * zeta * omega, omega * omega], 22, { time: 2, final }), {
      overshoot: { ...y, measure: "overshoot", warmUp: 2 },
      aimed: { ...y, measure: "overshoot", target: final, warmUp: 2 },
      settling: { ...y, measure: "settlingTime", target: final, warmUp: 2 },
      ise: { ...error, measure: "integralOfSquare" },
    });
    const overshoot = 100 * Math.exp((-Math.PI * zeta) / root);
    expect(found.overshoot).toBeCloseTo(overshoot, 6);
    expect(found.aimed).toBeCloseTo(overshoot, 6);
    expect(found.ise).toBeCloseTo((final * final * (1 + 4 * zeta * zeta)) / (4 * zeta * omega), 8);
    const exact = (t) => (Math.exp(-zeta * omega * t) * Math.sin(omega * root * t + Math.acos(zeta))) / root;
    let last = 5;
    while (Math.abs(exact(last)) <= 0.02) last -= 1e-5;
    expect(found.settling).toBeCloseTo(last, 4);
  });

  test.each([1, 300])("has the figures of a sine of %d Hz, whose peaks no grid meets", (hertz) => {
    const sine = model({ blocks: [source("u", `3 * sin(2 * pi * ${hertz} * t + 0.1234)`)] });
    const found = measured(sine, {
      ...each({ signal: "u.out" }, "mean", "rms", "integralOfAbsolute", "least", "largest"),
      upper: { signal: "u.out", measure: "percentile", percent: 75 },
      above: { formula: "u > 1.5", inputs: { u: "u.out" }, measure: "mean" },
    });
    expect(found.mean).toBeCloseTo(0, 7);
    expect(found.rms).toBeCloseTo(3 / Math.SQRT2, 7);
    expect(found.integralOfAbsolute).toBeCloseTo(6 / Math.PI, 7);
    expect(found.least).toBeCloseTo(-3, 7);
    expect(found.largest).toBeCloseTo(3, 7);
    expect(Math.abs(found.upper - 3 / Math.SQRT2)).toBeLessThan(6 / 2000);
    expect(found.above).toBeCloseTo(1 / 3, 7);
  });

  test("does not swing beyond a jump inside a formula", () => {
    const found = measured(
      model({ blocks: [] }),
      each({ formula: "t > 1 / 3", inputs: {} }, "least", "largest", "integral"),
    );
    expect(found).toEqual({ least: 0, largest: 1, integral: expect.closeTo(2 / 3, 10) });
  });

  test("is followed through a transport delay", () => {
    const delayed = model({
      stopTime: 3,
      blocks: [source("u", "t * t"), block("late", "transportDelay", { delay: 1 })],
      wires: ["u.out > late.in"],
    });
    expect(measured(delayed, each({ signal: "late.out" }, "integral")).integral).toBeCloseTo(8 / 3, 5);
  });

  test("has the cost that Lyapunov's equation gives", () => {
    // With u = −2 x1 − 3 x2 and x(0) = (1, 0), A'P + PA = −W has P11 = (11 W11 − 12 W12 + 4 W22) / 12.
    const loop = model({
      stopTime: 30,
      settings: TIGHT,
      parameters: {
        Q: [
          [2, 0.5],
          [0.5, 1],
        ],
        R: 0.1,
      },
      blocks: [
        block("plant", "stateSpace", {
          A: [
            [0, 1],
            [0, 0],
          ],
          B: [[0], [1]],
          C: [
            [1, 0],
            [0, 1],
          ],
          D: [[0], [0]],
          initial: [1, 0],
        }),
        block("law", "formula", { inputs: ["x"], formula: "-2 * x[1] - 3 * x[2]" }),
      ],
      wires: ["plant.out > law.x", "law.out > plant.in"],
    });
    const inputs = { x: "plant.out", u: "law.out" };
    const cost = (w11, w12, w22) => (11 * w11 - 12 * w12 + 4 * w22) / 12;
    const found = measured(loop, {
      share: { formula: "diagonal / cost" },
      cost: { formula: "quadratic(x, Q) + quadratic(u, R)", inputs, measure: "integral" },
      diagonal: { formula: "quadratic([x[1], x[2]], [1, 3])", inputs, measure: "integral" },
      speed: { signal: "plant.out", element: 2, measure: "least" },
      constant: { formula: "quadratic([1, 2], Q)" },
    });
    expect(found.cost).toBeCloseTo(cost(2 + 0.4, 0.5 + 0.6, 1 + 0.9), 8);
    expect(found.diagonal).toBeCloseTo(cost(1, 0, 3), 8);
    expect(found.share).toBe(found.diagonal / found.cost);
    expect(found.speed).toBeCloseTo(-0.5, 8);
    expect(found.constant).toBe(8);
    expect(Object.keys(found)).toEqual(["share", "cost", "diagonal", "speed", "constant"]);
  });

  test("is found through a subsystem's port that nothing reads", () => {
    const inner = subsystem("sub", { blocks: [source("u", "2 * t"), block("y", "outport")], wires: ["u.out > y.in"] });
    expect(measured(model({ blocks: [inner] }), each({ signal: "sub.y" }, "mean")).mean).toBeCloseTo(1, 10);
  });
});

describe("values at times", () => {
  const VALUES = [
    [0, 2],
    [1, -4],
    [4, 100],
    [4, 6],
    [8, 1],
  ];
  const writing = (write) =>
    VALUES.map(
      ([time, value], index) =>
        `tt.createHandler("h${index}", ${index}, () => (${write(value)}, -1)); tt.createTimer("t${index}", ${time}, "h${index}");`,
    ).join("");
  const held = kernel(
    writing((value) => `tt.analogOut(1, ${value})`),
    { stopTime: 10, params: { outputs: 1 } },
  );
  const logged = kernel(`tt.createLog("x"); ${writing((value) => `tt.logValue("x", ${value})`)}`, { stopTime: 10 });
  const emitted = model({
    stopTime: 10,
    blocks: [block("player", "atomic", { code: "player.ts", outputs: ["out"], arg: VALUES })],
    files: { "player.ts": PLAYER },
  });
  const ALL = [
    "mean",
    "rms",
    "integral",
    "integralOfSquare",
    "integralOfAbsolute",
    "least",
    "largest",
    "last",
    "count",
  ];
  const INTEGRALS = {
    integral: 2 - 12 + 24 + 2,
    integralOfSquare: 4 + 48 + 144 + 2,
    integralOfAbsolute: 2 + 12 + 24 + 2,
  };

  test("of a stepwise signal count by time, and not if they last for none", () => {
    const out = { signal: "cpu.out1" };
    expect(measured(held, each(out, ...ALL))).toEqual({
      ...INTEGRALS,
      mean: 1.6,
      rms: Math.sqrt(19.8),
      least: -4,
      largest: 6,
      last: 1,
      count: 3,
    });
    const at = (percent) => ({ ...out, measure: "percentile", percent });
    expect(Object.values(measured(held, { a: at(0), b: at(30), c: at(31), d: at(60), e: at(61), f: at(100) }))).toEqual(
      [-4, -4, 1, 2, 6, 6],
    );
    expect(measured(held, each({ ...out, warmUp: 6 }, "mean", "least", "count"))).toEqual({
      mean: 3.5,
      least: 1,
      count: 1,
    });
  });

  test.each([
    ["a log", logged, { log: "cpu/x" }],
    ["an event output", emitted, { signal: "player.out" }],
  ])("of %s count one by one, and are held for integrals", (_, document, from) => {
    expect(measured(document, each(from, ...ALL))).toEqual({
      ...INTEGRALS,
      mean: 21,
      rms: Math.sqrt(10057 / 5),
      least: -4,
      largest: 100,
      last: 1,
      count: 5,
    });
    expect(measured(document, each({ ...from, warmUp: 2 }, "mean", "count", "integral"))).toEqual({
      mean: 107 / 3,
      count: 3,
      integral: -8 + 24 + 2,
    });
    expect(measured(document, each({ ...from, warmUp: 9 }, "mean", "count", "last"))).toEqual({
      mean: null,
      count: 0,
      last: null,
    });
    expect(measured(document, each({ ...from, target: 1 }, "overshoot", "settlingTime"))).toEqual({
      overshoot: 500,
      settlingTime: 8,
    });
    const inputs = { x: Object.values(from)[0] };
    expect(measured(document, each({ formula: "2 * x", inputs }, "mean")).mean).toBe(3.2);
  });

  test("of a stamp are a log", () => {
    const body = `tt.createPeriodicTask("a", 0, 1, function* () { const s = tt.stamp("age"); yield 0.25; tt.reached(s); });`;
    expect(runKernel(body, { stopTime: 3 }).values("age")).toHaveLength(3);
    expect(measured(kernel(body, { stopTime: 3 }), each({ log: "cpu/age" }, "mean", "count"))).toEqual({
      mean: 0.25,
      count: 3,
    });
  });
});
