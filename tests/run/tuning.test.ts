import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { rangeAround, stepOf } from "../../src/ide/inspector/slider-range";
import { setParameter, setSlider } from "../../src/model/edits";
import { parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";
import { ENGINE_KINDS } from "../../src/run/protocol";
import { inSeries } from "../support/signals";
import { block, finish, init, model, simulate, SINK, subsystem } from "../support/simulate";

const RANGE = { min: 0, max: 10 };
const one = block("u", "constant", { value: 1 });
const edit = (time, value, name = "k") => ({ time, name, value });

/** The blocks in a row, for 2 s, with a slider for k and a scope at the end. */
function row(k, blocks, { port = "out", ...scope } = { sampleTime: 0.5 }) {
  const { wires } = inSeries(...blocks);
  return model({
    stopTime: 2,
    settings: { relTol: 1e-9, absTol: 1e-11 },
    parameters: { k, twice: "=2*k" },
    sliders: { k: RANGE },
    blocks: [...blocks, block("y", "scope", scope)],
    wires: [...wires, `${blocks.at(-1).id}.${port} > y.in1`],
  });
}

const tunedAt = (time, value) => (simulation) => {
  simulation.advance(Infinity, time);
  simulation.tune("k", value);
  simulation.advance();
};
const last = ({ signals }) => signals.y.at(-1)[1];
const integrator = block("x", "integrator");
const b = (type, params) => block("b", type, params);

describe("k changes at 1 s, and the output at 2 s is the theory's", () => {
  const [e, sampleTime] = [Math.E, 0.5];
  test.each([
    ["a constant, through another parameter", 1, 3, [b("constant", { value: "=twice" }), integrator], 2 + 6],
    ["a gain that starts at 0", 0, 3, [one, b("gain", { gain: "=k" }), integrator], 3],
    ["a matrix gain that starts at 1", 1, 3, [one, b("gain", { gain: "=[[k]]" }), integrator], 4],
    ["a limit", 2, 0.25, [one, b("saturation", { lower: 0, upper: "=k" }), integrator], 1.25],
    ["an integrator's limit", 0.5, 5, [one, b("integrator", { upper: "=k" })], 1.5],
    // From 1 − 1/e, it closes in on 1/2 at the rate 2.
    ["a pole", 1, 2, [one, b("transferFunction", { num: 1, den: [1, "=k"] })], 0.5 + (0.5 - 1 / e) / (e * e)],
    ["a state space, to 0", 1, 0, [b("stateSpace", { A: "=-k", B: 1, C: 1, initial: 1 })], 1 / e],
    ["a formula", 1, 3, [b("formula", { inputs: [], formula: "k * t" }), integrator], 0.5 + 4.5],
    ["a formula's jump", 5, 1.5, [b("formula", { inputs: [], formula: "t > k" }), integrator], 0.5],
    ["a PID's proportional gain", 1, 3, [one, b("pid", { kp: "=k", ki: 1 })], 3 + 2],
    ["a PID's integral gain, to 0", 2, 0, [one, b("pid", { kp: 1, ki: "=k" })], 1 + 2],
    // The samples at 0, 0.5 and 1 s are integrated with the old gain.
    ["a discrete PID", 1, 3, [one, b("discretePid", { kp: 0, ki: "=k", sampleTime })], 3 * 0.5 + 1.5],
    ["a discrete filter", 1, 3, [one, b("discreteTransferFunction", { num: "=k", den: [1, -1], sampleTime })], 3 + 3],
    ["a step", 1, 3, [b("step", { time: 0.5, after: "=k" }), integrator], 0.5 + 3],
    ["a pulse under way", 1, 3, [b("pulse", { period: 3, amplitude: "=k" }), integrator], 1 + 1.5],
    ["a square wave", 1, 3, [b("square", { period: 3, amplitude: "=k" }), integrator], 1 + 1.5 - 1.5],
    ["a sine", 1, 3, [b("sine", { frequency: 1, amplitude: "=k" })], 3 * Math.sin(2)],
    ["a ramp", 1, 3, [b("ramp", { slope: "=k" })], 6],
    ["the mean of noise", 1, 3, [b("noise", { mean: "=k", deviation: 0, sampleTime }), integrator], 1.5 + 1.5],
  ])("%s", (_, before, after, blocks, expected) => {
    const results = finish(row(before, blocks), {}, tunedAt(1, after));
    expect(last(results)).toBeCloseTo(expected, 7);
    expect(results.message).toBe("");
  });

  test("an ODE", () => {
    const ode = b("ode", { states: [{ name: "x", rate: "-k * x", initial: 1 }] });
    expect(last(finish(row(1, [ode], { port: "x" }), {}, tunedAt(1, 2)))).toBeCloseTo(Math.exp(-3), 7);
  });

  test("a gain in an algebraic loop, y = k·(1 − y)", () => {
    const loop = row(1, [block("e", "sum", { signs: "+-" }), b("gain", { gain: "=k" })]);
    loop.blocks.push(one);
    loop.wires[0] = { from: "e.out", to: "b.in" };
    loop.wires.push({ from: "u.out", to: "e.in1" }, { from: "b.out", to: "e.in2" });
    const { signals } = finish(loop, {}, tunedAt(1, 3));
    expect(signals.y.map(([, y]) => y)).toEqual([0.5, 0.5, 0.5, 0.75, 0.75].map((y) => expect.closeTo(y, 12)));
  });
});

test("a scope shows a clean jump, one tick after the edit's time", () => {
  const run = (blocks) => finish(row(1, blocks, {}), { edits: [edit(1, 3)] }).signals.y;
  expect(run([b("constant", { value: "=k" })])).toEqual([
    [0, 1],
    [1.000000000001, 3],
  ]);
  const smooth = run([one, integrator, b("gain", { gain: "=k" })]).filter(([time]) => Math.abs(time - 1) < 1e-9);
  expect(smooth.map(([, y]) => y)).toEqual([expect.closeTo(1, 9), expect.closeTo(3, 9)]);
});

test("an event port hears of a tuned constant", () => {
  const sink = block("sink", "atomic", { code: "sink.ts", inputs: ["in"], outputs: [] });
  const document = { ...row(1, [b("constant", { value: "=k" })]), files: { "sink.ts": SINK } };
  document.blocks.push(sink);
  document.wires.push({ from: "b.out", to: "sink.in" });
  const [log] = Object.values(finish(document, { edits: [edit(1, 3)] }).logs);
  expect(log.map(([, value]) => value)).toEqual([1, 3]);
});

/** A sampled loop in a subsystem, and a kernel that adds to its input. */
const LOOP = model({
  stopTime: 0.3,
  parameters: { k: 1, limit: 2 },
  sliders: { k: RANGE, limit: RANGE },
  blocks: [
    block("r", "square", { period: 0.2, amplitude: "=k" }),
    block("cpu", "kernel", { init: "cpu.ts", inputs: 2, outputs: 1 }),
    subsystem("plant", {
      blocks: [
        block("u", "inport"),
        block("pid", "discretePid", { kp: "=k", ki: 5, sampleTime: 0.02 }),
        block("motor", "saturation", { lower: "=-limit", upper: "=limit" }),
        block("g", "transferFunction", { num: 30, den: [1, "=10*k"] }),
        block("y", "outport"),
      ],
      wires: ["u.out > pid.in", "pid.out > motor.in", "motor.out > g.in", "g.out > y.in"],
    }),
    block("y", "scope"),
  ],
  wires: ["r.out > cpu.in1", "plant.y > cpu.in2", "cpu.out1 > plant.u", "plant.y > y.in1"],
  files: {
    "cpu.ts": init(`tt.createPeriodicTask("c", 0, 0.01, function* () {
      const u = tt.parameter("k") * (tt.analogIn(1) - tt.analogIn(2)); yield 0.002; tt.analogOut(1, u); });`),
  },
});

describe("replay", () => {
  const causesOf = ({ record }) => record.ofKind("causes").map((series) => series.length);

  test.each([1, 2, 3, 7, 13, 41])("a run tuned after every %i cycles agrees with its edits, on both engines", (gap) => {
    for (const engine of ENGINE_KINDS) {
      let edits;
      const live = finish(LOOP, { engine, recordCauses: true }, (simulation, collect) => {
        for (let count = 0; count < 60 && !simulation.advance(gap); count++)
          simulation.tune(count % 3 === 0 ? "limit" : "k", 0.5 + (count % 7) / 4);
        simulation.advance();
        collect();
        ({ edits } = simulation.report());
      });
      expect(edits.length).toBeGreaterThan(1);
      for (const other of ENGINE_KINDS) {
        const replayed = finish(LOOP, { engine: other, recordCauses: true, edits });
        expect(replayed).toEqual(live);
        expect(causesOf(replayed)).toEqual(causesOf(live));
      }
    }
  });

  test("a paused run keeps only the last value of a drag", () => {
    finish(LOOP, {}, (simulation, collect) => {
      simulation.advance(Infinity, 0.1);
      simulation.status = "paused";
      for (const value of [2, 3, 4]) simulation.tune("k", value);
      collect();
      expect(simulation.report().edits).toEqual([edit(0.1, 4)]);
      simulation.advance();
    });
  });

  test("edits need no slider, and late ones survive seconds that are coarser than ticks", () => {
    const long = { ...row(1, [b("constant", { value: "=k" })], {}), settings: { stopTime: 1e5 } };
    let edits;
    const live = finish(long, {}, (simulation, collect) => {
      tunedAt(54321.123456789, 2)(simulation);
      collect();
      ({ edits } = simulation.report());
    });
    expect(last(live)).toBe(2);
    expect(finish({ ...long, sliders: undefined }, { edits })).toEqual(live);
  });
});

describe("a slider alone changes nothing", () => {
  test("in a sampled loop", () => expect(finish(LOOP)).toEqual(finish({ ...LOOP, sliders: undefined })));

  test.each(["three-servos", "inverted-pendulum", "aodv"])("on every parameter of %s", (name) => {
    const readFile = (file) => {
      try {
        return readFileSync(`public/examples/${name}/${file}`, "utf8");
      } catch {
        return undefined;
      }
    };
    const example = parseModel(readFile("model.tickloom.json"));
    const sliders = Object.fromEntries(Object.keys(example.parameters ?? {}).map((parameter) => [parameter, RANGE]));
    const run = (sliders) => finish({ ...example, sliders }, { readFile, stopTime: 1 });
    expect(run(sliders)).toEqual(run(undefined));
  });
});

describe("what cannot follow is named", () => {
  test.each([
    [1, [one, b("integrator", { initial: "=k" })], 3, '"initial" is read only when a run starts'],
    [0, [one, b("pid", { kp: 1, ki: "=k" })], 1, '"ki" would change'],
    [0, [one, b("gain", { gain: "=[[k]]" })], 0, '"gain" would change'],
  ])("case %#", (k, blocks, expected, cause) => {
    const results = finish(row(k, blocks), { edits: [edit(1, 3), edit(1.2, 4)] });
    expect(last(results)).toBeCloseTo(expected, 7);
    expect(results.message.split("\n")).toEqual([expect.stringContaining(`b, t = 1`)]);
    expect(results.message).toContain(cause);
  });

  test("an ODE's initial value, while its rate follows", () => {
    const ode = b("ode", { states: [{ name: "x", rate: "k", initial: "=k" }] });
    const results = finish(row(1, [ode], { port: "x" }), { edits: [edit(1, 3)] });
    expect(last(results)).toBeCloseTo(1 + 1 + 3, 7);
    expect(results.message).toContain("Its initial value is read only");
  });

  test("a kernel's arg, for each parameter in it; a count; and a diagram that code calls", () => {
    const lag = { blocks: [block("c", "constant", { value: "=k" }), block("y", "outport")] };
    const document = model({
      parameters: { k: 1, n: 1 },
      definitions: { lag: { ...lag, wires: [{ from: "c.out", to: "y.in" }] } },
      blocks: [
        block("cpu", "kernel", { init: "cpu.ts", arg: ["=k", "=n"] }),
        block("copy", "subsystem", { definition: "lag", count: "=n" }),
      ],
      files: {
        "cpu.ts": init(`tt.createTask("t", 0, 1, () => (tt.callBlockSystem(1, [], "lag"), -1));`),
      },
    });
    const { message } = finish(document, { edits: [edit(0.2, 2), edit(0.4, 2, "n")] });
    expect(message).toMatch(/cpu, .*"arg" is read only when a run starts, so it does not follow "k"/);
    expect(message).toMatch(/cpu, .*"arg" .* does not follow "n"/);
    expect(message).toMatch(/copy2, .*copies/);
    expect(message).toContain('The diagram "lag", which code calls');
  });
});

test.each([
  ["k", -1, "b: The lower limit, 0, is above the upper, -1."],
  ["k", NaN, "no finite number"],
  ["twice", 1, "no slider when the run began"],
  ["kk", 1, 'Did you mean "k"?'],
])("%s = %d is refused, and the run goes on as it was", (name, value, cause) => {
  const document = row(0.5, [one, b("saturation", { lower: 0, upper: "=k" })]);
  const results = finish(document, {}, (simulation) => {
    simulation.advance(Infinity, 1);
    expect(simulation.tune(name, value)).toBe(false);
    simulation.advance();
  });
  expect(results.message).toContain(cause);
  expect(results).toEqual(finish(document));
});

describe("tt.parameter", () => {
  const withKernels = (body) =>
    model({
      parameters: { k: 1, list: [1, 2] },
      blocks: [
        subsystem("node", {
          params: { count: 2 },
          parameters: { own: "=10 * k + index" },
          blocks: [block("cpu", "kernel", { init: "cpu.ts" })],
        }),
      ],
      files: { "cpu.ts": init(body) },
    });

  test("gives the present values that the block sees, and a copy of a list", () => {
    const document = withKernels(`tt.createPeriodicTask("t", 0, 0.75, () => {
      console.log(tt.parameter("index"), tt.parameter("own"), tt.parameter("list").pop()); return -1; });`);
    const lines = finish(document, { edits: [edit(0.5, 3)] }).console.map(([, , text]) => text);
    expect(lines).toEqual(["1 11 2", "2 12 2", "k is tuned to 3", "1 31 2", "2 32 2"]);
  });

  test("suggests a name", () => {
    expect(simulate(withKernels(`tt.parameter("onw");`)).message).toMatch(/cpu.ts:2.*no parameter "onw".*mean "own"/);
  });
});

describe("sliders in the file", () => {
  const document = model({ parameters: { k: 1 }, sliders: { k: RANGE } });

  test("are written, read, and removed with their parameter", () => {
    expect(parseModel(writeModel(document)).sliders).toEqual({ k: RANGE });
    expect(setParameter({ ids: [] }, "k", undefined)(document)).not.toHaveProperty("sliders");
  });

  test("need a range and a parameter", () => {
    const backwards = setSlider("k", { min: 1, max: 1 })(document);
    expect(() => parseModel(writeModel(backwards))).toThrow('"min" is below its "max"');
    expect(checkDiagram(setSlider("K", RANGE)(document)).findings.problems).toMatchObject([{ severity: "warning" }]);
  });

  test("a new one has the value in the middle, and round steps", () => {
    expect([0.003, -4, 0].map(rangeAround).map((range) => [range.min, range.max, stepOf(range)])).toEqual([
      [0, 0.006, 0.00005],
      [-8, 0, 0.05],
      [-1, 1, 0.02],
    ]);
  });
});
