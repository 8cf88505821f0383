import { expect, test } from "vitest";
import { block, finish, model, PLAYER, simulate } from "../../support/simulate";

/** The body starts on line 2. */
const code = (body) => `export default function* (p) {\n${body}\n}`;
const RISES = "p.derivatives = (t, x, rate) => { rate[0] = 1; };";

function withProcess(body, { params = {}, blocks = [], files = {}, ...rest } = {}) {
  return model({
    stopTime: 10,
    ...rest,
    blocks: [block("p", "process", { code: "p.ts", states: 1, ...params }), ...blocks],
    files: { "p.ts": code(body), "player.ts": PLAYER, ...files },
  });
}
const logOf = (...args) => finish(withProcess(...args)).logs["p/out"];
const near = (time, value) => [expect.closeTo(time, 9), value];

test("a predicate that is true at the start must be seen false first, and a number starts from its first sign", () => {
  expect(logOf(`${RISES} p.log("out", yield* p.integrate(9, (x) => x[0] < 1 || x[0] > 2));`)).toEqual([
    near(2, "state"),
  ]);
  expect(logOf(`${RISES} p.log("out", yield* p.integrate(9, (x) => x[0] * (3 - x[0])));`)).toEqual([near(3, "state")]);
});

test("in one tick a state event beats the time limit", () => {
  expect(logOf(`${RISES} p.log("out", yield* p.integrate(2, (x, t) => t >= 2));`)).toEqual([[2, "state"]]);
});

test("an event sees a jump of an input at its instant, and a value from time 0 as the start", () => {
  const body = `${RISES} p.log("out", yield* p.integrate(9, (x, t, inputs) => inputs[0] > 0));`;
  const at = (time) =>
    logOf(body, { params: { inputs: 1 }, blocks: [block("u", "step", { time })], wires: ["u.out > p.in1"] });
  expect([at(1.5), at(0)]).toEqual([[[1.5, "state"]], [[9, "time"]]]);
});

test("two interrupts in one instant end two phases", () => {
  const bell = block("bell", "atomic", {
    code: "player.ts",
    outputs: ["out"],
    arg: [
      [1, 0],
      [1, 0],
    ],
  });
  expect(
    logOf(`for (let i = 0; i < 3; i++) p.log("out", yield* p.hold(5));`, {
      blocks: [bell],
      wires: ["bell.out > p.interrupt"],
    }),
  ).toEqual([
    [1, "interrupt"],
    [1, "interrupt"],
    [6, "time"],
  ]);
});

test("no step exceeds the longest, and none looks past the time limit", () => {
  const [[, longest], [, latest]] = logOf(`let latest = 0;
    p.derivatives = (t, x, rate) => { latest = Math.max(latest, t); rate[0] = 1; };
    p.setStepLength(0, 0.25);
    yield* p.integrate(9, (x) => x[0] - 5); p.log("out", p.stepLength);
    yield* p.integrate(5.6); p.log("out", latest);`);
  expect([longest, latest]).toEqual([0.25, expect.closeTo(5.6, 12)]);
});

test("while a step is tried, the step length is still that of the last", () => {
  const [[, seen]] = logOf(`${RISES} const seen = [];
    p.errorNorm = () => (seen.push(p.stepLength), 0);
    p.setStepLength(0.25, 0.25);
    yield* p.integrate(0.6); p.log("out", seen.join());`);
  // The steps are 0.25, 0.25 and 0.1.
  expect(seen).toBe("0,0.25,0.25");
});

test.each([
  ["absolute", 1e-4],
  ["absolute", 1e-9],
  ["relative", 1e-4],
  ["relative", 1e-8],
])("the error follows a limit that is %s and %d", (kind, limit) => {
  const [[, x]] = logOf(`p.state[0] = 1000; p.derivatives = (t, x, rate) => { rate[0] = Math.cos(t) * x[0]; };
    p.setErrorLimit("${kind}", ${limit}); yield* p.integrate(10); p.log("out", p.state[0]);`);
  const share = Math.abs(x - 1000 * Math.exp(Math.sin(10))) / (limit * (kind === "relative" ? 1000 : 1));
  expect([share < 20, share > 1e-3]).toEqual([true, true]);
});

test("a process and a block in one loop are one system, and the block goes on while the process holds", () => {
  const { signals } = finish(
    withProcess(
      `p.state[0] = 1; p.derivatives = (t, x, rate, inputs) => { rate[0] = -inputs[0]; }; yield* p.integrate(1);`,
      {
        stopTime: 2,
        params: { inputs: 1 },
        blocks: [block("y", "integrator"), block("s", "scope", { sampleTime: 1 })],
        wires: ["p.state1 > y.in", "y.out > p.in1", "y.out > s.in1"],
      },
    ),
  );
  expect(signals.s.map(([, y]) => y)).toEqual(
    [0, Math.sin(1), Math.sin(1) + Math.cos(1)].map((y) => expect.closeTo(y, 6)),
  );
});

test("a tank that drains by a square root meets its event at the edge of the domain", () => {
  const body = `p.state[0] = 1; p.derivatives = (t, x, rate) => { rate[0] = -Math.sqrt(x[0]); }; p.log("out", yield* p.integrate(9, (x) => x[0] <= 0));`;
  expect(logOf(body)).toEqual([[expect.closeTo(2, 3), "state"]]);
});

test.each([
  [`${RISES} p.integrate(1);`, /p.integrate is called without yield\*/],
  [`${RISES} yield p.hold(1);`, /p.hold is called without yield\*/],
  ["yield 1;", /yields 1/],
  ["yield* p.integrate(1);", /p.ts:2.*without derivatives/],
  ["yield* p.hold(-1);", /p.ts:2.*time to hold is -1/],
  ["p.setErrorLimit(0, 0.1);", /"absolute" or "relative"/],
  ["p.setStepLength(1, 0.1);", /longest step is 0.1/],
  ["p.state[0] = 0 / 0;", /not finite.*p.state\[0\]/],
  [`${RISES} yield* p.integrate(1, () => {});`, /state event returns nothing/],
  [`${RISES} for (;;) yield* p.integrate(1);`, /t = 1 s.*zero-time.*absolute time/],
  ["p.derivatives = (t, x, rate) => { rate[0] = p.now; }; yield* p.integrate(1);", /p.now is used in derivatives/],
  ["p.derivatives = (t, x) => [1]; yield* p.integrate(1);", /returns a list/],
  [
    "p.derivatives = (t, x, rate) => { rate[0] = Math.cos(900 * t); }; p.setStepLength(0.1, 1); yield* p.integrate(1);",
    /^p, .*step length/,
  ],
])("%s fails with its cause", (body, message) => {
  const results = simulate(withProcess(body));
  expect([results.status, results.message]).toEqual(["failed", expect.stringMatching(message)]);
});

test("an error in the derivatives names the process, not the first block of its system", () => {
  const document = withProcess("p.derivatives = (t) => { if (t > 1) missing(); }; yield* p.integrate(9);", {
    params: { inputs: 1 },
    blocks: [block("first", "integrator")],
    wires: ["first.out > p.in1"],
  });
  expect(simulate({ ...document, blocks: document.blocks.toReversed() }).message).toMatch(
    /^p, p.ts:2, .*missing is not defined/,
  );
});

test("two processes that collide both get their event, though the first jumps away", () => {
  const moves = (start, speed) => `p.state[0] = ${start}; p.derivatives = (t, x, rate) => { rate[0] = ${speed}; };
    p.log("out", yield* p.integrate(9, (x, t, inputs) => x[0] - inputs[0])); p.state[0] = ${start};`;
  const { logs } = finish(
    withProcess(moves(0, 1), {
      params: { inputs: 1 },
      blocks: [block("q", "process", { code: "q.ts", states: 1, inputs: 1 })],
      files: { "q.ts": code(moves(2, -1)) },
      wires: ["p.state1 > q.in1", "q.state1 > p.in1"],
    }),
  );
  expect(logs).toEqual({ "p/out": [near(1, "state")], "q/out": [near(1, "state")] });
});

test("a tolerance below rounding costs no more than the best that can be had", () => {
  const body = `p.state[0] = 1; p.derivatives = (t, x, rate) => { rate[0] = -x[0]; };
    yield* p.integrate(1); p.log("out", p.state[0]);`;
  const { logs, atomics } = finish(withProcess(body, { settings: { relTol: 1e-20, absTol: 1e-30 } }));
  expect(logs["p/out"][0][1]).toBeCloseTo(Math.exp(-1), 13);
  expect(atomics.find(({ role }) => role === "solver").inspect().steps).toBeLessThan(1000);
});
