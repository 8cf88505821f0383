import { describe, expect, test } from "vitest";
import { EffectKind } from "../../../src/sim/ports/causes";
import { EdgeDetector } from "../../../src/sim/ports/edge";
import { kernel } from "../../support/kernel";
import { block, finish, init, model, simulate } from "../../support/simulate";

describe("one instant", () => {
  const files = {
    "writer.ts": init('tt.createTask("w", 0.5, 1, () => (tt.analogOut(1, 3), tt.analogOut(1, 7), -1));'),
    "reader.ts": init(`tt.createLog("timed"); tt.createLog("triggered"); tt.createLog("source");
      tt.createTask("r", 0.5, 1, () => (tt.logValue("timed", tt.analogIn(1)), tt.logValue("source", tt.analogIn(2)), -1));
      tt.createHandler("h", 1, () => (tt.logValue("triggered", tt.analogIn(1)), -1)); tt.attachTriggerHandler(1, "h");`),
  };
  const blocks = [
    block("writer", "kernel", { init: "writer.ts", outputs: 1 }),
    block("reader", "kernel", { init: "reader.ts", inputs: 2, triggers: 1 }),
    block("step", "step", { time: 0.5, after: 4 }),
  ];
  const wires = ["writer.out1 > reader.in1", "writer.out1 > reader.trigger1", "step.out > reader.in2"];

  test.each([[[0, 1, 2]], [[2, 1, 0]], [[1, 0, 2]]])(
    "timed code sees a source's new value but not another kernel's, in the order %j",
    (order) => {
      const { logs } = finish(model({ blocks: order.map((index) => blocks[index]), wires, files }));
      expect(logs).toEqual({ "reader/timed": [[0.5, 0]], "reader/triggered": [[0.5, 7]], "reader/source": [[0.5, 4]] });
    },
  );

  test("a job can be traced to the write that triggered it, and that to its job", () => {
    const { record } = finish(model({ blocks, wires, files }), { recordCauses: true });
    const [{ columns, length }] = record.ofKind("causes");
    const effect = (id) =>
      Object.fromEntries(
        ["transition", "atomic", "kind", "subject", "cause"].map((name, column) => [name, columns[column].at(id - 1)]),
      );
    const invocation = effect(length);
    expect(invocation).toMatchObject({ kind: EffectKind.Job, atomic: 1, subject: 1 });
    const write = effect(invocation.cause);
    expect(write).toMatchObject({ kind: EffectKind.Write, atomic: 0, subject: 0 });
    expect(effect(write.cause)).toMatchObject({ kind: EffectKind.Job, atomic: 0, subject: 0, cause: 0 });
    expect(write.transition).toBeLessThan(invocation.transition);
  });

  test("in the init function an input reads 0, and a write sets the first output", () => {
    const { signals } = finish(
      model({
        blocks: [
          block("c", "constant", { value: 9 }),
          block("cpu", "kernel", { init: "k.ts", inputs: 1, outputs: 1 }),
          block("y", "scope"),
        ],
        wires: ["c.out > cpu.in1", "cpu.out1 > y.in1"],
        files: { "k.ts": init("tt.analogOut(1, 5 + tt.analogIn(1));") },
      }),
    );
    expect(signals.y).toEqual([[0, 5]]);
  });
});

test.each([
  ["rising", [1, 0, 0, 0, 1, 0, 0, 1]],
  ["falling", [0, 1, 0, 0, 0, 0, 1, 0]],
])("%s edges: passing through zero is one edge, and touching it is two", (kind, edges) => {
  const detector = new EdgeDetector(kind);
  expect([2, 0, -1, -3, 0, 1, 0, 1].map((value) => Number(detector.isEdge(value)))).toEqual(edges);
});

test("a handler with a task's name is told apart in the schedule", () => {
  const { schedule } = finish(
    kernel(
      'tt.createHandler("x", 1, () => -1); tt.createTask("x", 1, () => -1); tt.createTask("hidden", 1, () => -1); tt.noSchedule("hidden");',
    ),
  );
  expect(Object.keys(schedule)).toEqual(["cpu/x (handler)", "cpu/x"]);
});

test("inspecting every model after every cycle changes nothing, and tells the state and the next event", () => {
  const document = model({
    blocks: [
      block("cpu", "kernel", { init: "k.ts", outputs: 1, triggers: 1 }),
      block("x", "integrator", { initial: -0.1 }),
      block("u", "pulse", { period: 0.3 }),
    ],
    wires: ["cpu.out1 > x.in", "x.out > cpu.trigger1"],
    files: {
      "k.ts": init(
        'tt.createPeriodicTask("pid", 0, 0.25, function* (data) { data.jobs++; yield 0.1; tt.analogOut(1, data.jobs); }, { jobs: 0 });',
      ),
    },
  });
  const seen = [];
  const inspected = finish(document, {}, (simulation) => {
    while (!simulation.advance(1))
      seen.push(
        simulation.atomics.map((atomic) => ({ next: atomic.describeNext(), state: structuredClone(atomic.inspect()) })),
      );
  });
  expect(inspected).toEqual(finish(document));
  const ofKernel = seen.map((models) => models[1]);
  expect([...new Set(ofKernel.map(({ next }) => next))]).toEqual([
    "looks for interrupts",
    "pid ends a segment",
    "writes its outputs",
    "pid arrives",
  ]);
  expect(ofKernel.find(({ next }) => next === "pid ends a segment").state).toMatchObject({
    cores: [{ running: "pid", segmentEnd: 0.1 }],
    timedEvents: [{ localTime: 0.25 }],
    tasks: [{ name: "pid", state: "running", job: { arrival: 0, absoluteDeadline: 0.25 }, data: { jobs: 1 } }],
  });
});

test("deadlines that are equal tie, even if the periods are no whole number of ticks", () => {
  const { schedule } = finish(
    kernel(
      'tt.createPeriodicTask("slow", 0, 2 / 3, function* () { yield 0.4; }); tt.createPeriodicTask("fast", 0, 1 / 3, function* () { yield 0.1; });',
      { policy: "prioEDF", stopTime: 0.6 },
    ),
  );
  expect(schedule["cpu/slow"]).toEqual([
    [0, "ready"],
    [0.1, "running"],
    [0.5, "idle"],
  ]);
});

test("the present time is never in the past, however late in the run", () => {
  const { logs } = finish(
    kernel(
      `tt.createTask("echo", 1, () => -1); tt.createLog("echo", 1, "done");
      tt.createTask("t", 8200, 1, function* () { for (let i = 0; i < 200; i++) { yield 1e-12; tt.createJob("echo", tt.currentTime()); } });`,
      { stopTime: 8201 },
    ),
  );
  expect(logs["cpu/done"]).toHaveLength(200);
});

test("code may be a function that returns a generator", () => {
  const { schedule } = finish(
    kernel('function* work(time) { yield time; } tt.createPeriodicTask("t", 0, 0.6, () => work(0.1));', {
      stopTime: 1,
    }),
  );
  expect(schedule["cpu/t"].map(([time]) => time)).toEqual([0, 0.1, 0.6, 0.7]);
});

test("a tt that is kept at the top of a file, and so shared, is refused to the other kernel", () => {
  const code = `let shared;\n${init('shared = tt; tt.createTask("t", 0.5, 1, () => (shared.currentTime(), -1));')}`;
  const { message } = simulate(
    model({ blocks: ["a", "b"].map((id) => block(id, "kernel", { init: "k.ts" })), files: { "k.ts": code } }),
  );
  expect(message).toMatch(/^a, task "t", k.ts:3, t = 0.5 s: .*tt.currentTime of another block, "b"/);
});

test.each([0, 4])(
  "a trigger that an atomic model cancels in zero time has no edge, with the kernel at place %i",
  (place) => {
    const blocks = [
      block("u", "step", { time: 0.5 }),
      block("k", "gain", { gain: 1 }),
      block("echo", "atomic", { code: "echo.ts", inputs: ["in"], outputs: ["out"] }),
      block("s", "sum", { signs: "+-" }),
    ];
    const { schedule } = finish(
      model({
        blocks: blocks.toSpliced(place, 0, block("cpu", "kernel", { init: "k.ts", triggers: 1 })),
        wires: ["u.out > k.in", "k.out > echo.in", "u.out > s.in1", "echo.out > s.in2", "s.out > cpu.trigger1"],
        files: {
          "k.ts": init('tt.createHandler("h", 1, function* () { yield 0.1; }); tt.attachTriggerHandler(1, "h");'),
          "echo.ts": `export default () => ({ initial: undefined, timeAdvance: (held) => (held === undefined ? Infinity : 0),
          output: (held, emit) => emit("out", held), internal: () => undefined, external: (held, elapsed, port, value) => value });`,
        },
      }),
    );
    expect(schedule["cpu/h"]).toEqual([]);
  },
);
