import { describe, expect, test } from "vitest";
import { kernel, runKernel } from "../support/kernel";
import { block, finish, init, model, simulate, SINK } from "../support/simulate";

const VECTOR = { vectorPorts: true };
const LOG_TRIGGERS = (count, interval = 0) => `for (let n = 1; n <= ${count}; n++) {
  tt.createLog("t" + n);
  tt.createHandler("h" + n, n, () => (tt.logValue("t" + n, 1), -1));
  tt.attachTriggerHandler(n, "h" + n, ${interval});
}`;
const timesOf = (log) => log.map(([time]) => time);
const near = (times) => times.map((time) => expect.closeTo(time, 8));

describe("vector ports", () => {
  const SAMPLE = `tt.createLog("in"); at(2, () => [1, 2, 3].forEach((n) => tt.logValue("in", tt.analogIn(n))));`;

  test("element n of the input is channel n, be it smooth or stepwise", () => {
    const blocks = [block("t", "clock"), block("c", "constant", { value: [5, 7] }), block("m", "mux")];
    const wires = ["t.out > m.in1", "c.out > m.in2", "m.out > cpu.in"];
    expect(runKernel(SAMPLE, { params: { ...VECTOR, inputs: 3 }, blocks, wires }).values("in")).toEqual([2, 5, 7]);
  });

  test.each([
    ["a scalar is spread", ["t.out > cpu.in"], [2, 2, 2]],
    ["an open input is 0", [], [0, 0, 0]],
  ])("%s", (_, wires, expected) => {
    const run = runKernel(SAMPLE, { params: { ...VECTOR, inputs: 3 }, blocks: [block("t", "clock")], wires });
    expect(run.values("in")).toEqual(expected);
  });

  test.each([
    ["inputs", "in"],
    ["triggers", "trigger"],
  ])("another width than that of the %s is refused", (param, port) => {
    const blocks = [block("c", "constant", { value: [1, 2, 3] })];
    const { message } = simulate(
      kernel("", { params: { ...VECTOR, [param]: 2 }, blocks, wires: [`c.out > cpu.${port}`] }),
    );
    expect(message).toContain(`"${param}" is 2, but the wire to the input "${port}" has the width 3.`);
  });

  test("a port of no channels may keep its wire", () => {
    const blocks = [block("c", "constant", { value: [1, 2] }), block("y", "scope")];
    const wires = ["c.out > cpu.in", "c.out > cpu.trigger", "cpu.out > y.in1"];
    const { results } = runKernel(`tt.setKernelParameter("energyconsumption", 3);`, { params: VECTOR, blocks, wires });
    expect(results.signals.y.at(-1)).toEqual([0, 0]);
  });

  test("the writes of one round change the output once, and the power is apart", () => {
    const body = `at(1, () => { tt.analogOut(3, 30); tt.setKernelParameter("energyconsumption", 2); tt.analogOut(1, 10); });
      at(2, () => tt.analogOut(2, 20)); at(3, () => tt.analogOut(2, 20));`;
    const sink = block("sink", "atomic", { code: "sink.ts", inputs: ["out", "power"], outputs: [] });
    const wires = ["cpu.out > sink.out", "cpu.power > sink.power"];
    const document = kernel(body, { params: { ...VECTOR, outputs: 3 }, blocks: [sink], wires });
    const { logs } = finish({ ...document, files: { ...document.files, "sink.ts": SINK } });
    expect(logs["sink/out"]).toEqual([
      [1, "[10,0,30]"],
      [2, "[10,20,30]"],
    ]);
    expect(logs["sink/power"]).toEqual([[1, 2]]);
  });

  test("each element of the trigger has its own edges, which are located if it is smooth", () => {
    const blocks = [
      block("s", "sine", { phase: -1, frequency: 2 * Math.PI }),
      block("u", "step", { time: 0.4 }),
      block("m", "mux"),
    ];
    const wires = ["s.out > m.in1", "u.out > m.in2", "m.out > cpu.trigger"];
    const { log } = runKernel(LOG_TRIGGERS(2), { params: { ...VECTOR, triggers: 2 }, blocks, wires, stopTime: 2 });
    expect(timesOf(log("t1"))).toEqual(near([1 / (2 * Math.PI), 1 + 1 / (2 * Math.PI)]));
    expect(timesOf(log("t2"))).toEqual([0.4]);
  });

  test.each(["flat", "hierarchical"])(
    "on the %s engine a loop with triggers and a network runs as with scalar ports",
    (engine) => {
      const code = init(`tt.createPeriodicTask("control", 0, 0.1, function* () {
        const [first, second] = [tt.analogIn(1), tt.analogIn(2)];
        yield 0.01; tt.analogOut(1, 3 * (1 - first));
        yield 0.01; tt.analogOut(2, 5 * (first - second));
      });
      tt.createHandler("edge", 1, function* () { yield 0.003; tt.sendMsg(1, 0, 100); }); tt.attachTriggerHandler(2, "edge");
      tt.createHandler("heard", 2, function* () { yield 0.004; }); tt.attachNetworkHandler("heard");`);
      const run = (vectorPorts, wires) => {
        const params = { init: "k.ts", inputs: 2, outputs: 2, triggers: 2, networks: [[1, 1]], vectorPorts };
        const blocks = [
          block("cpu", "kernel", params),
          block("bus", "network"),
          block("wave", "sine", { frequency: 20 }),
          ...["p", "q"].map((id) => block(id, "integrator")),
          block("m", "mux"),
          block("d", "demux"),
          block("y", "scope"),
        ];
        const shared = ["p.out > m.in1", "q.out > m.in2", "m.out > y.in1"];
        return finish(model({ blocks, wires: [...shared, ...wires], files: { "k.ts": code } }), { engine });
      };
      const scalar = run(false, [
        "p.out > cpu.in1",
        "q.out > cpu.in2",
        "wave.out > cpu.trigger2",
        "cpu.out1 > p.in",
        "cpu.out2 > q.in",
      ]);
      const vector = run(true, [
        "m.out > cpu.in",
        "wave.out > cpu.trigger",
        "cpu.out > d.in",
        "d.out1 > p.in",
        "d.out2 > q.in",
      ]);
      expect(scalar.schedule["cpu/heard"].length).toBeGreaterThan(4);
      expect([vector.schedule, vector.signals]).toEqual([scalar.schedule, scalar.signals]);
    },
  );
});

describe.each([
  [false, "trigger1"],
  [true, "trigger"],
])("a trigger that fires on a change, with vectorPorts %s", (vectorPorts, port) => {
  const fired = (source, interval?) => {
    const params = { vectorPorts, triggers: 1, triggerChange: 0.1 };
    const options = { params, blocks: [source], wires: [`s.out > cpu.${port}`], stopTime: 1 };
    return timesOf(runKernel(LOG_TRIGGERS(1, interval), options).log("t1"));
  };

  test("follows a ramp of slope 0.35 every 0.1 / 0.35 s", () => {
    expect(fired(block("s", "ramp", { slope: 0.35 }))).toEqual(near([1, 2, 3].map((n) => (n * 0.1) / 0.35)));
  });

  test("takes steps either way, but neither small ones nor those within the interval", () => {
    const pulse = (amplitude) => block("s", "pulse", { amplitude, period: 0.4, duty: 0.25, delay: 0.05 });
    expect(fired(pulse(1))).toEqual([0.05, 0.15, 0.45, 0.55, 0.85, 0.95]);
    expect(fired(pulse(1), 0.2)).toEqual([0.05, 0.45, 0.85]);
    expect(fired(pulse(0.1))).toEqual([]);
  });
});
