import { describe, expect, test } from "vitest";
import { source } from "../support/signals";
import { block, finish, init, model, PLAYER } from "../support/simulate";

const open = (parts) => model({ ...parts, settings: { stopTime: undefined } });
const STOP = 'import { stop } from "tickloom";';
const atomic = (call) =>
  `${STOP} export default (context) => ({ initial: 0, timeAdvance: () => 0.3, output() {}, external() {}, internal() { ${call}; } });`;

describe.each(["flat", "hierarchical"])("on the %s engine", (engine) => {
  test.each([
    ["atomic", "code", atomic('stop("enough")')],
    ["atomic", "code", atomic('context.stop("enough")')],
    ["kernel", "init", init('tt.createPeriodicTask("t", 0.3, 1, () => (tt.stop("enough"), -1));')],
    ["process", "code", 'export default function* (p) { yield* p.hold(0.3); p.stop("enough"); }'],
    [
      "net",
      "code",
      'export default (net) => net.process("p", { *body() { yield* net.hold(0.3); net.stop("enough"); } });',
    ],
  ])("code in a block of type %s ends the run, and its instant settles", (type, param, text) => {
    const results = finish(
      open({
        blocks: [
          block("b", type, { [param]: "b.ts", ...(type === "process" && { states: 1 }) }),
          block("u", "pulse", { period: 0.6 }),
          block("t", "clock"),
          block("y", "scope", { inputs: 2 }),
        ],
        wires: ["u.out > y.in1", "t.out > y.in2"],
        files: { "b.ts": text },
      }),
      { engine },
    );
    expect(results).toMatchObject({ endTime: 0.3, stopReason: "enough", stoppedBy: "b" });
    expect(results.signals.y.at(-1)).toEqual([0.3, 0, 0.3]);
  });
});

test("a stop block ends the run at the crossing", () => {
  const results = finish(
    open({ blocks: [source("late", "t^2 > 200"), block("s", "stop")], wires: ["late.out > s.in"] }),
  );
  expect(results.endTime).toBeCloseTo(Math.sqrt(200), 11);
});

test("a stop in an init function ends the run at time 0", () => {
  expect(
    finish(model({ blocks: [block("k", "kernel", { init: "k.ts" })], files: { "k.ts": init("tt.stop();") } })).endTime,
  ).toBe(0);
});

test("an open run ends with its last event, however often a scope samples, and --stop still bounds it", () => {
  const document = open({
    blocks: [
      block("a", "atomic", { code: "a.ts", outputs: ["out"], arg: [[2, 1]] }),
      block("p", "process", { code: "p.ts", states: 1 }),
      block("high", "compare", { level: 1 }),
      block("y", "scope", { sampleTime: 0.5 }),
    ],
    wires: ["p.state1 > high.in1", "high.out > y.in1"],
    files: {
      "a.ts": PLAYER,
      "p.ts": "export default function* (p) { p.derivatives = (t, x, r) => { r[0] = 1; }; yield* p.integrate(3); }",
    },
  });
  const results = finish(document);
  expect([results.endTime, results.signals.y.at(-1), results.stopReason]).toEqual([
    3,
    [3, 1],
    "nothing is left to happen",
  ]);
  expect(finish(document, { stopTime: 50 }).endTime).toBe(50);
});
