import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EffectKind } from "../../../src/sim/ports/causes";
import { EdgeDetector } from "../../../src/sim/ports/edge";
import { block, finish, init, model, simulate } from "../../support/simulate";

const kernel = (body, { policy = "prioFP", stopTime = 1, params = {} } = {}) =>
  model({
    stopTime,
    blocks: [block("cpu", "kernel", { init: "cpu.ts", ...params })],
    files: { "cpu.ts": init(body, policy) },
  });

describe("scheduling theory", () => {
  const task = fc.record({
    period: fc.constantFrom(4, 5, 6, 8, 10, 12, 15, 20, 24, 30),
    cost: fc.integer({ min: 1, max: 5 }),
  });
  // In 120ths, the hyperperiod, so that the sum is exact.
  const feasible = fc
    .array(task, { minLength: 2, maxLength: 5 })
    .filter((tasks) => tasks.reduce((sum, { period, cost }) => sum + (cost * 120) / period, 0) <= 120);

  function responses(tasks, policy) {
    const body = `arg.forEach(({ period, cost }, i) => {
      tt.createPeriodicTask("t" + i, 0, period / 1000, i, function* () { yield cost / 1000; });
      tt.createLog("t" + i, 1, "r" + i);
    });`;
    const { logs } = finish(kernel(body, { policy, stopTime: 0.12, params: { arg: tasks } }));
    return tasks.map((_, index) => logs[`cpu/r${index}`].map(([, response]) => Math.round(response * 1e12) / 1e9));
  }

  test("under fixed priorities, the first response after a common release is that of response-time analysis", () => {
    fc.assert(
      fc.property(feasible, (tasks) => {
        const analysed = tasks.map(({ cost }, index) => {
          const demand = (window) =>
            tasks.slice(0, index).reduce((sum, other) => sum + Math.ceil(window / other.period) * other.cost, cost);
          let response = cost;
          while (demand(response) !== response) response = demand(response);
          return response;
        });
        expect(responses(tasks, "prioFP").map(([first]) => first)).toEqual(analysed);
      }),
      { seed: 3 },
    );
  });

  test("under EDF, every job meets its deadline at a load of 1 or less", () => {
    fc.assert(
      fc.property(feasible, (tasks) => {
        responses(tasks, "prioEDF").forEach((times, index) => {
          expect(times).toHaveLength(120 / tasks[index].period);
          expect(Math.max(...times)).toBeLessThanOrEqual(tasks[index].period);
        });
      }),
      { seed: 3 },
    );
  });

  test("the execution-time log leaves out the time spent preempted", () => {
    const { logs } = finish(
      kernel(`tt.createTask("low", 0, 1, function* () { yield 0.2; yield 0.1; }); tt.setPriority(2, "low"); tt.createLog("low", 4, "used");
        tt.createTask("high", 0.1, 1, function* () { yield 0.25; });`),
    );
    expect(logs["cpu/used"]).toEqual([[0.55, 0.3]]);
  });
});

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

test("a timer in the past is a warning, and the run goes on", () => {
  const results = finish(
    kernel(
      'tt.createHandler("h", 1, () => -1); tt.createTask("t", 0.5, 1, () => (tt.createTimer("late", 0.1, "h"), -1));',
    ),
  );
  expect(results.console).toEqual([[0.5, "cpu", expect.stringContaining('Timer "late" is set for 0.1 s')]]);
});

test.each([
  ['tt.createTask("t", 0.5, 1, () => "soon");', /^cpu, task "t", cpu.ts:2, t = 0.5 s: Segment 1 returns "soon"/],
  [
    'tt.createTask("t", 0.5, 1, function* () { yield 0; yield; });',
    /^cpu, task "t", cpu.ts:2, t = 0.5 s: Segment 2 yields nothing/,
  ],
  ['tt.createTask("t", 0.5, 1, (data) => (function* () {})());', /returns a generator/],
  ['tt.createTask("t", 0.5, 1, () => { try { tt.abortSimulation(); } catch { return -1; } });', /abortSimulation/],
  [
    'tt.createTask("t", 0.5, 1,\n() => tt.analogIn(1));',
    /^cpu, task "t", cpu.ts:3, t = 0.5 s: .*input 1, but the kernel has none/,
  ],
  ['tt.createTask("t", 0.5, 1, () => 0);', /^cpu, task "t", cpu.ts:2, t = 0.5 s: .*zero-time/],
  [
    'tt.createTask("servo", 1, () => -1);\ntt.setPriority(1, "serv");',
    /cpu.ts:3.*no task "serv". Did you mean "servo"\?/,
  ],
  ['tt.createTask("t", 1, () => -1); tt.createTask("t", 1, () => -1);', /already a task "t"/],
  ['tt.createPeriodicTask("t", 0, "fast", () => -1);', /period of task "t" is "fast"/],
  ['tt.createPeriodicTask("t", 0, 1, "code");', /no code function/],
  ["tt.analogin(1);", /no primitive tt.analogin. Did you mean "analogIn"\?/],
  ["tt.setPriority(1);", /No task is named, and the caller is the init function/],
  ['tt.createTask("t", 0.5, 1, () => (tt.createJob("t", 0.1), -1));', /in the past/],
  ['tt.createTask("t", 0.5, 1, () => (tt.createLog("l"), -1));', /createLog is called while the simulation runs/],
  ['tt.createTask("t", 0.5, 1, function* () { tt.setNextSegment(1); });', /in a generator/],
  ['tt.createLog("l"); tt.logStop("l");', /without having been started/],
  ['tt.createTask("t", 1, () => -1); tt.getBudget("t");', /has no job/],
  ['tt.createTask("t", 0.5, 1, () => tt.abortSimulation());', /t = 0.5 s: .*abortSimulation/],
])("%s fails with its place", (body, message) => {
  const results = simulate(kernel(body));
  expect([results.status, results.message]).toEqual(["failed", expect.stringMatching(message)]);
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
    kernel('function* busy(time) { yield time; } tt.createPeriodicTask("t", 0, 0.6, () => busy(0.1));'),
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
