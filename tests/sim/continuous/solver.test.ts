import { describe, expect, test } from "vitest";
import { CrossingSearch } from "../../../src/sim/ports/crossing";
import { nameOf } from "../../../src/sim/devs/model";
import { rowsOf } from "../../support/signals";
import { block, finish, init, model, PLAYER, simulate, subsystem } from "../../support/simulate";

const oscillator = (extra = {}) => ({
  stopTime: 20,
  ...extra,
  blocks: [
    block("x", "integrator", { initial: 1 }),
    block("v", "integrator"),
    block("k", "gain", { gain: -1 }),
    block("y", "scope", { sampleTime: 0.1 }),
    ...(extra.blocks ?? []),
  ],
  wires: ["v.out > x.in", "x.out > k.in", "k.out > v.in", "x.out > y.in1", ...(extra.wires ?? [])],
});
const solvers = ({ atomics }) => atomics.filter(({ role }) => role === "solver");
const EDGE_LOGGER = init(
  'tt.createLog("edge"); tt.createHandler("h", 1, () => (tt.logNow("edge"), -1)); tt.attachTriggerHandler(1, "h");',
);
const watcher = (triggerEdge) => block("cpu", "kernel", { init: "edges.ts", triggers: 1, triggerEdge });
const edgeTimes = ({ logs }) => logs["cpu/edge"].map(([time]) => time);
const files = { "edges.ts": EDGE_LOGGER, "player.ts": PLAYER };

test.each([1e-4, 1e-7, 1e-10])("the error follows a tolerance of %d", (relTol) => {
  const { signals } = finish(model(oscillator({ settings: { relTol, absTol: relTol } })));
  const worst = Math.max(...signals.y.map(([t, x]) => Math.abs(x - Math.cos(t))));
  expect(worst).toBeLessThan(20 * relTol);
  expect(worst).toBeGreaterThan(relTol / 100);
});

test("readers, watchers and unrelated events leave the solver's steps as they were", () => {
  const alone = finish(model(oscillator()));
  const busy = finish(
    model(
      oscillator({
        blocks: [watcher("either"), block("noise", "pulse", { period: 0.001 }), block("z", "scope")],
        wires: ["x.out > cpu.trigger1", "v.out > z.in1"],
        files,
      }),
    ),
  );
  expect(busy.signals.y).toEqual(alone.signals.y);
  expect(solvers(busy)[0].inspect()).toEqual(solvers(alone)[0].inspect());
});

test("stopping early changes nothing on the way", () => {
  expect(finish(model(oscillator()), { stopTime: 7 }).signals.y).toEqual(
    finish(model(oscillator())).signals.y.slice(0, 71),
  );
});

describe("systems", () => {
  test("a common clock, a mux and a scope merge nothing", () => {
    const results = finish(
      model({
        blocks: [
          block("t", "clock"),
          block("a", "integrator"),
          block("b", "integrator"),
          block("m", "mux"),
          block("s", "sum", { signs: "+" }),
          block("y", "scope", { sampleTime: 1 }),
        ],
        wires: ["t.out > a.in", "t.out > b.in", "a.out > m.in1", "b.out > m.in2", "m.out > s.in1", "s.out > y.in1"],
      }),
    );
    expect(solvers(results).map(nameOf)).toEqual(["a (solver)", "b (solver)"]);
    expect(results.signals.y[1][1]).toBeCloseTo(1, 12);
  });

  test("one that crosses borders stands at its members' common ancestor, with its first member's rank", () => {
    const stage = (id) =>
      subsystem(id, {
        blocks: [block("i", "inport"), block("x", "integrator"), block("o", "outport")],
        wires: ["i.out > x.in", "x.out > o.in"],
      });
    const steps = ["u", "v"].map((id) => block(id, "step", { time: 0 }));
    const { atomics } = finish(
      model({
        blocks: [subsystem("outer", { blocks: [steps[0], stage("a"), steps[1], stage("b")], wires: ["a.o > b.i"] })],
      }),
    );
    expect(atomics.map(nameOf)).toEqual(["outer/u", "outer/a/x (solver)", "outer/v"]);
    expect(atomics[1].parent.path).toEqual(["outer"]);
  });

  test("one that nobody reads is still solved", () => {
    const { status, message } = simulate(
      model({
        blocks: [
          block("one", "constant", { value: 1 }),
          block("r", "product", { operators: "*/" }),
          block("x", "integrator"),
        ],
        wires: ["one.out > r.in1", "r.out > x.in"],
      }),
    );
    expect([status, message]).toEqual(["failed", expect.stringMatching(/^x, t = 0 s: .*not finite/)]);
  });
});

describe("crossings", () => {
  test("a saturation's corner is located, not stepped over, however loose the tolerance", () => {
    // ∫ min(t, 1) dt to 3 is 2.5, which is exact on each side of the corner.
    const { signals } = finish(
      model({
        stopTime: 3,
        settings: { relTol: 0.1, absTol: 0.1 },
        blocks: [
          block("t", "clock"),
          block("s", "saturation", { lower: -1, upper: 1 }),
          block("x", "integrator"),
          block("y", "scope", { sampleTime: 3 }),
        ],
        wires: ["t.out > s.in", "s.out > x.in", "x.out > y.in1"],
      }),
    );
    expect(signals.y[1][1]).toBeCloseTo(2.5, 11);
  });

  test("a watcher finds each zero of a solved cosine", () => {
    const results = finish(
      model(
        oscillator({
          settings: { relTol: 1e-10, absTol: 1e-12 },
          blocks: [watcher("falling")],
          wires: ["x.out > cpu.trigger1"],
          files,
        }),
      ),
    );
    expect(edgeTimes(results)).toEqual([0, 1, 2].map((k) => expect.closeTo(Math.PI / 2 + 2 * Math.PI * k, 8)));
  });

  test("a watcher drops the crossing that it foresaw when the solver restarts", () => {
    // x falls from 1 and would cross at 1 s, but turns back at 0.9 s, and falls at twice the rate from 1.5 s.
    const rates = block("u", "atomic", {
      code: "player.ts",
      outputs: ["out"],
      arg: [
        [0, -1],
        [0.9, 1],
        [1.5, -2],
      ],
    });
    const results = finish(
      model({
        stopTime: 3,
        blocks: [watcher("falling"), rates, block("x", "integrator", { initial: 1 })],
        wires: ["u.out > x.in", "x.out > cpu.trigger1"],
        files,
      }),
    );
    expect(edgeTimes(results)).toEqual([expect.closeTo(1.85, 11)]);
  });

  test("a fast sine is watched at its own pace, and its brief rises above zero are found", () => {
    const wave = block("w", "sine", { frequency: 1000, bias: -0.9999 });
    const times = edgeTimes(
      finish(model({ stopTime: 100, blocks: [wave, watcher("rising")], wires: ["w.out > cpu.trigger1"], files }), {
        stopTime: 0.1,
      }),
    );
    expect(times).toEqual(
      Array.from({ length: 16 }, (_, k) => expect.closeTo((Math.asin(0.9999) + 2 * Math.PI * k) / 1000, 10)),
    );
  });

  test.each([3e3, 5.5e5, 9.97e5])("a graze at tick %d, between two probes, is found to the tick", (top) => {
    const search = new CrossingSearch(
      (time, values) => (values[0] = (time - top) ** 2 - 100.5),
      1,
      (_, value) => value < 0,
      Infinity,
    );
    expect(search.first(0, 1e6)).toBe(top - 10);
  });

  test("chatter at a corner is reported as Zeno behaviour, with the block", () => {
    // An oscillator of 10 GHz, clipped.
    const { message } = simulate(
      model({
        blocks: [
          block("w", "sine", { frequency: 6e10 }),
          block("clip", "saturation", { lower: 0, upper: "=inf" }),
          block("x", "integrator"),
        ],
        wires: ["w.out > clip.in", "clip.out > x.in"],
      }),
    );
    expect(message).toMatch(/^clip, t = .*Zeno/);
  });
});

test("a relay that chatters about zero is reported as Zeno behaviour", () => {
  const relay = init(
    'tt.createHandler("h", 1, () => (tt.analogOut(1, tt.analogIn(1) > 0 ? -1 : 1), -1)); tt.attachTriggerHandler(1, "h");',
  );
  const { message } = simulate(
    model({
      stopTime: 2,
      blocks: [
        block("cpu", "kernel", { init: "k.ts", inputs: 1, outputs: 1, triggers: 1, triggerEdge: "either" }),
        block("x", "integrator", { initial: 1 }),
      ],
      wires: ["cpu.out1 > x.in", "x.out > cpu.in1", "x.out > cpu.trigger1"],
      files: { "k.ts": relay },
    }),
  );
  expect(message).toMatch(/^cpu, t = 1.0000000\d* s: Zeno/);
});

test("a signal that rests on a corner is no Zeno behaviour", () => {
  // sin² + cos² is 1 but for rounding.
  const squares = [0, "=pi/2"].flatMap((phase, i) => [
    block(`w${i}`, "sine", { frequency: 1, phase }),
    block(`p${i}`, "product"),
  ]);
  const { signals } = finish(
    model({
      blocks: [
        ...squares,
        block("s", "sum"),
        block("clip", "saturation", { lower: 0, upper: 1 }),
        block("x", "integrator"),
        block("y", "scope", { sampleTime: 1 }),
      ],
      wires: [
        ...[0, 1].flatMap((i) => [`w${i}.out > p${i}.in1`, `w${i}.out > p${i}.in2`, `p${i}.out > s.in${i + 1}`]),
        "s.out > clip.in",
        "clip.out > x.in",
        "x.out > y.in1",
      ],
    }),
  );
  expect(signals.y[1][1]).toBeCloseTo(1, 9);
});

test("an input that would make a state infinite does no harm if it lasts no time", () => {
  // x' = 1/u, where u is 0 until the task has run at time 0, and again from the stop time on.
  const { signals } = finish(
    model({
      blocks: [
        block("cpu", "kernel", { init: "k.ts", outputs: 1 }),
        block("r", "product", { operators: "/" }),
        block("x", "integrator"),
        block("y", "scope", { sampleTime: 1 }),
      ],
      wires: ["cpu.out1 > r.in1", "r.out > x.in", "x.out > y.in1"],
      files: {
        "k.ts": init('tt.createTask("t", 0, 1, function* () { tt.analogOut(1, 2); yield 1; tt.analogOut(1, 0); });'),
      },
    }),
  );
  expect(signals.y).toEqual([
    [0, 0],
    [1, expect.closeTo(0.5, 12)],
  ]);
});

test("a ripple on a large state is followed, though whole periods would pass the error test", () => {
  const { signals } = finish(
    model({
      stopTime: 100,
      blocks: [
        block("w", "sine", { frequency: "=100*pi", bias: 100 }),
        block("x", "integrator", { initial: 1e5 }),
        block("y", "scope", { sampleTime: 100 }),
      ],
      wires: ["w.out > x.in", "x.out > y.in1"],
    }),
  );
  expect(signals.y[1][1]).toBeCloseTo(110_000, 4);
});

test.each([1e-3, 1e-4])("Robertson's problem survives an absTol of %s, which is above its smallest state", (absTol) => {
  const states = [
    { name: "a", rate: "-0.04*a + 1e4*b*c", initial: 1 },
    { name: "b", rate: "0.04*a - 1e4*b*c - 3e7*b^2" },
    { name: "c", rate: "3e7*b^2" },
  ];
  const parts = { blocks: [block("o", "ode", { states })], stopTime: 40, settings: { relTol: 1e-3, absTol } };
  expect(rowsOf(parts, "o.a").at(-1)[1]).toBeCloseTo(0.715827, 3);
});

test("a system too long for one generated function is solved and read as a whole", () => {
  // x(i)' = −x(i) + mean / 2. The mean decays at half the rate of each state's distance from it.
  const initial = Array.from({ length: 1001 }, (_, index) => index / 500);
  const { signals } = finish(
    model({
      blocks: [
        block("x", "integrator", { initial }),
        block("total", "sum", { signs: "+" }),
        block("share", "gain", { gain: 0.5 / initial.length }),
        block("rate", "sum", { signs: "+-" }),
        block("y", "scope", { sampleTime: 1 }),
      ],
      wires: [
        "x.out > total.in1",
        "total.out > share.in",
        "share.out > rate.in1",
        "x.out > rate.in2",
        "rate.out > x.in",
        "rate.out > y.in1",
      ],
    }),
  );
  const [, ...rates] = signals.y[1];
  const misses = initial.map((x, index) => Math.abs(rates[index] + Math.exp(-0.5) / 2 + (x - 1) * Math.exp(-1)));
  expect(Math.max(...misses)).toBeLessThan(1e-6);
});
