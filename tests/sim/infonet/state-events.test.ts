import { expect, test } from "vitest";
import { block, SINK } from "../../support/simulate";
import { onRise, process, runNet } from "./support";

const sine = { before: [block("sine", "sine", { frequency: 1 })] };
const near = (time: number, value: unknown) => [expect.closeTo(time, 9), value];
const SINE = `const s = net.signal("sine.out");`;

test("a condition on the clock fires at the first tick at which it holds", () => {
  const { logs } = runNet(onRise("at", "() => net.now >= 0.3") + onRise("past", "() => net.now > 0.3"));
  expect(logs["net/rose"]).toEqual([
    [0.3, "at"],
    [0.300000000001, "past"],
  ]);
});

test("a crossing is found through numeric formulas, each time", () => {
  const { logs } = runNet(
    `${SINE} const twice = net.derive("twice", () => 2 * s.value); ${onRise("p", "() => twice.value > 1")}`,
    sine,
  );
  expect(logs["net/rose"]).toEqual([near(Math.PI / 6, "p"), near((13 * Math.PI) / 6, "p")]);
});

test("a boolean formula is an event by itself, and a numeric one moves only at turns", () => {
  const { logs } = runNet(`${SINE} net.derive("up", () => s.value > 0.5); net.derive("t", () => net.now);`, {
    ...sine,
    stopTime: 4,
    outputs: ["t"],
    after: [block("sink", "atomic", { code: "sink.ts", inputs: ["in"] })],
    wires: ["net.t > sink.in"],
    files: { "sink.ts": SINK },
  });
  expect(logs["sink/in"]).toEqual([Math.PI / 6, (5 * Math.PI) / 6].map((time) => near(time, expect.closeTo(time, 9))));
});

test("a continue condition on a smooth signal bars a process", () => {
  const code = `${SINE} net.process("p", { continue: () => s.value >= 0, *body() { yield* net.hold(4); net.log("ran", 1); } });`;
  expect(runNet(code, sine).logs["net/ran"]).toEqual([near(2 * Math.PI, 1)]);
});

test("a branch that is first taken at a trial time reads its signal at that time", () => {
  const code = `${SINE} const low = net.derive("low", () => -s.value); ${onRise("p", "() => net.now > 1 && low.value > 0.5")}`;
  expect(runNet(code, { ...sine, stopTime: 5 }).logs["net/rose"]).toEqual([near((7 * Math.PI) / 6, "p")]);
});

test("a cycle of formulas settles at trial times too", () => {
  const { logs } = runNet(`
    const x = net.derive("x", () => (net.now + (y.value ?? 0)) / 2);
    const y = net.derive("y", () => Math.floor(x.value * 1024) / 1024);
    ${onRise("p", "() => y.value >= 3")}`);
  // y climbs from below to within two of its steps of the clock.
  expect(Math.abs(logs["net/rose"][0][0] - 3)).toBeLessThan(2 / 1024);
});

test("trials leave no trace, and spare what does not follow time", () => {
  const { logs, endTime } = runNet(`
    const limit = net.variable("limit", 4);
    let count = 0;
    const twice = net.derive("twice", () => (count++, 2 * limit.value));
    const late = net.derive("late", () => (net.log("tried", net.now), net.now > 8.01 && net.stop(), net.now >= twice.value));
    ${process("p", `count = 0; yield* net.until(late); net.log("count", count); net.remove(late);`)}`);
  expect(logs["net/count"]).toEqual([[8, 0]]);
  expect(logs["net/tried"].every(([time, value]) => time === value && (time === 0 || time === 8))).toBe(true);
  expect(endTime).toBe(10);
});

test("a fault at a trial time that the run never reaches is none", () => {
  const { logs } = runNet(
    process(
      "p",
      `yield* net.until(() => { if (net.now > 1.000001) throw new Error("late"); return net.now >= 1; }); net.log("n", 1);`,
    ),
  );
  expect(logs["net/n"]).toEqual([[1, 1]]);
});

test("a solver's restart is no turn, but a jump over the boundary is", () => {
  const { logs } = runNet(
    `const y = net.signal("sum.out"); net.derive("f", () => net.log("turn", y.value)); ${onRise("p", "() => y.value > 50")}`,
    {
      before: [
        block("pulse", "pulse", { period: 1 }),
        block("tank", "integrator"),
        block("step", "step", { time: 7.25, after: 100 }),
        block("sum", "sum"),
      ],
      wires: ["pulse.out > tank.in", "tank.out > sum.in1", "step.out > sum.in2"],
    },
  );
  expect([...new Set(logs["net/turn"].map(([time]) => time))]).toEqual([0, 7.25]);
  expect(logs["net/rose"]).toEqual([[7.25, "p"]]);
});

test("a net with nothing to wait for is passive", () => {
  const { atomics } = runNet(
    `net.derive("t", () => 2 * net.now); ${process("p", "yield* net.until(() => net.now >= 1); yield* net.hold(Infinity);")}`,
  );
  expect([atomics[0].lastTime, atomics[0].nextTime]).toEqual([1e12, Infinity]);
});
