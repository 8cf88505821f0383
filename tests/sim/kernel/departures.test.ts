import { describe, expect, test } from "vitest";
import { kernel, runKernel } from "../../support/kernel";
import { block, simulate } from "../../support/simulate";

// Where TrueTime 2.0 has a fault or a limit, its traces are no guide. These values are worked by hand.

const REPORTER = 'tt.createHandler("report", 1, () => (console.log(tt.getInvoker()), -1));';

describe("ties are exact", () => {
  test("among releases, though 3 × 0.1 is not 0.3 in binary", () => {
    const { printed } = runKernel(
      `for (const period of [0.1, 0.3]) tt.createPeriodicTask("" + period, 0, period, () => (console.log(period), -1));`,
      { stopTime: 3 },
    );
    for (let tenths = 3; tenths <= 30; tenths += 3) {
      const time = tenths / 10;
      expect(printed.filter((line) => line.startsWith(`${time} `))).toEqual([`${time} 0.3`, `${time} 0.1`]);
    }
  });

  test("between a sample and a step", () => {
    const { values } = runKernel(
      'tt.createLog("y"); tt.createPeriodicTask("t", 0, 0.7, () => (tt.logValue("y", tt.analogIn(1)), -1));',
      { stopTime: 3, params: { inputs: 1 }, blocks: [block("u", "step", { time: 2.1 })], wires: ["u.out > cpu.in1"] },
    );
    expect(values("y")).toEqual([0, 0, 0, 1, 1]);
  });
});

describe("a killed job ends cleanly", () => {
  test("the queued one starts afresh, with its own times, a free monitor and the take undone", () => {
    const { printed, states, log } = runKernel(`tt.createMonitor("m"); tt.createSemaphore("s", 0);
      tt.createTask("t", 1, 5, (segment) => {
        console.log(segment, tt.getArrival(), tt.getAbsDeadline());
        return segment === 1 ? tt.enterMonitor("m") : segment === 2 ? tt.take("s") : -1;
      });
      tt.createJob("t", 2); tt.createLog("t", 3, "latency"); at(3, () => tt.killJob("t")); at(4, () => tt.give("s"));`);
    expect(printed).toEqual(["1 1 1 6", "1 2 1 6", "3 1 2 7", "3 2 2 7", "4 3 2 7"]);
    expect(states("t")).toEqual([
      [1, "waiting"],
      [4, "idle"],
    ]);
    expect(log("latency")).toEqual([
      [1, 0],
      [3, 1],
    ]);
  });

  test("it shows as idle, and its watches and its wake-up go with it", () => {
    const { states, printed } = runKernel(`${REPORTER}
      tt.createTask("busy", 0, 3, busy(5)); tt.attachDLHandler("busy", "report"); tt.attachWCETHandler("busy", "report");
      task("sleeper", 0, 0, function* () { yield tt.sleep(4); console.log("woke"); }); tt.setPriority(1, "busy");
      at(2, () => { tt.killJob("busy"); tt.killJob("sleeper"); });`);
    expect([states("busy"), printed]).toEqual([
      [
        [0, "running"],
        [2, "idle"],
      ],
      [],
    ]);
  });

  test("it drops the message that it had reserved", () => {
    const { printed } = runKernel(`tt.createMailbox("box"); tt.post("box", "first"); tt.post("box", "second");
      task("t", 0, 1, function* () { yield tt.fetch("box") + 2; console.log(tt.retrieve("box")); }); tt.createJob("t", 0);
      at(1, () => tt.killJob("t"));`);
    expect(printed).toEqual(["3 second"]);
  });
});

describe("logs", () => {
  test("execution time leaves out preemption, and start latency is right for jobs that queue", () => {
    const { log } = runKernel(`task("t", 1, 2, busy(2, 1)); tt.createJob("t", 2); task("high", 2.5, 1, busy(1));
      tt.createLog("t", 3, "latency"); tt.createLog("t", 4, "used");`);
    expect(log("used")).toEqual([
      [5, 3],
      [8, 3],
    ]);
    expect(log("latency")).toEqual([
      [1, 0],
      [5, 3],
    ]);
  });

  test("a stop matches the oldest start, whatever is written between them", () => {
    const { log } = runKernel(`tt.createLog("l"); at(1, () => tt.logStart("l")); at(2, () => tt.logStart("l"));
      at(3, () => tt.logValue("l", 9)); at(4, () => tt.logStop("l")); at(7, () => tt.logStop("l"));`);
    expect(log("l")).toEqual([
      [3, 9],
      [4, 3],
      [7, 5],
    ]);
  });
});

describe("non-preemptible code holds the core", () => {
  test("a handler, against a timer's more urgent one", () => {
    const { spans } =
      runKernel(`tt.createHandler("solid", 2, busy(3)); tt.nonPreemptible("solid"); tt.createTimer("a", 0, "solid");
      tt.createHandler("urgent", 1, busy(1)); tt.createTimer("b", 1, "urgent");`);
    expect([spans("solid"), spans("urgent")]).toEqual([[[0, 3]], [[3, 4]]]);
  });

  test("a task, when it is placed again, on the first of two cores", () => {
    const { spans } = runKernel(
      `task("solid", 0, 2, function* () { yield 2; tt.setPriority(3); yield 1; }); tt.nonPreemptible("solid"); task("urgent", 1, 1, busy(1));`,
      { cores: 2 },
    );
    expect([spans("solid"), spans("urgent")]).toEqual([[[0, 3]], [[3, 4]]]);
  });
});

describe("inheritance", () => {
  const LOCKS = `tt.createMonitor("a"); tt.createMonitor("b");
    const inside = (m, cost) => function* () { yield tt.enterMonitor(m) + cost; tt.exitMonitor(m); };`;

  test("passes along a chain", () => {
    const { spans } = runKernel(`${LOCKS} task("low", 0, 4, inside("a", 4));
      task("link", 1, 3, function* () { yield tt.enterMonitor("b"); yield* inside("a", 1)(); tt.exitMonitor("b"); });
      task("high", 2, 1, inside("b", 1)); task("middle", 3, 2, busy(5));`);
    expect(["low", "link", "high", "middle"].map((name) => spans(name))).toEqual([
      [[0, 4]],
      [[4, 5]],
      [[5, 6]],
      [[6, 11]],
    ]);
  });

  test("reorders another core", () => {
    const { spans } = runKernel(
      `${LOCKS} task("low", 0, 3, inside("a", 3)); task("middle", 1, 2, busy(5)); task("high", 2, 1, inside("a", 1)); tt.setCPUAffinity("high", 2);`,
      { cores: 2 },
    );
    expect([spans("low"), spans("high")]).toEqual([
      [
        [0, 1],
        [2, 4],
      ],
      [[4, 5]],
    ]);
  });

  test("outlasts the exit from another monitor, and getPriority does not show it", () => {
    const { spans, printed } = runKernel(`${LOCKS} task("high", 1, 1, inside("a", 1)); task("middle", 1, 2, busy(5));
      task("low", 0, 3, function* () { yield tt.enterMonitor("a"); yield* inside("b", 2)(); console.log(tt.getPriority()); yield 2; tt.exitMonitor("a"); });`);
    expect([spans("low"), spans("high"), printed]).toEqual([[[0, 4]], [[4, 5]], ["2 3"]]);
  });
});

describe("waking", () => {
  test("a task that is notified while the event's monitor is free gets the monitor", () => {
    const { states } = runKernel(`tt.createMonitor("m"); tt.createEvent("e", "m"); at(2, () => tt.notify("e"));
      task("t", 0, 1, function* () { yield tt.enterMonitor("m"); yield tt.wait("e") + 1; tt.exitMonitor("m"); });`);
    expect(states("t")).toEqual([
      [0, "waiting"],
      [2, "running"],
      [3, "idle"],
    ]);
  });

  test.each([
    ["tryPost", "", "fetch"],
    ["tryFetch", 'tt.post("box", 0);', "post"],
  ])("a task that %s wakes shows as ready", (waking, fill, blocking) => {
    const { states } =
      runKernel(`tt.createMailbox("box", 1); ${fill} task("t", 0, 2, function* () { yield tt.${blocking}("box", 1) + 1; });
      task("waker", 1, 1, function* () { tt.${waking}("box", 2); yield 2; });`);
    expect(states("t")).toEqual([
      [0, "waiting"],
      [1, "ready"],
      [3, "running"],
      [4, "idle"],
    ]);
  });
});

test.each([
  [-0.5, "4 -1", "7 0.5"],
  [1, "1 -1", "4 5"],
])("a drift of %d does not affect execution, and a negative clock reads true", (clockDrift, ...readings) => {
  const { printed } = runKernel(
    `tt.createHandler("h", 1, function* () { yield ${2 / (1 + clockDrift)}; console.log(tt.currentTime()); yield 3; console.log(tt.currentTime()); });
    tt.attachTriggerHandler(1, "h");`,
    {
      params: { clockOffset: -3, clockDrift, triggers: 1 },
      blocks: [block("on", "constant", { value: 1 })],
      wires: ["on.out > cpu.trigger1"],
    },
  );
  expect(printed).toEqual(readings);
});

describe("budgets expire when they are used up", () => {
  const SLOW = 'tt.setKernelParameter("cpuscaling", 0.5);';
  const params = { clockDrift: 0.25 };

  test("a job's, whatever the speed and the drift", () => {
    const { printed } = runKernel(
      `${SLOW} ${REPORTER} task("t", 0, 1, busy(3)); tt.setWCET(2, "t"); tt.attachWCETHandler("t", "report");`,
      { params },
    );
    expect(printed).toEqual(["4 WCETtimer:t"]);
  });

  test("a server's, whose period is by the clock", () => {
    const { spans } = runKernel(
      `${SLOW} task("t", 0, 1, busy(1.5)); tt.createCBS("s", 1, 5, 1); tt.attachCBS("t", "s");`,
      { policy: "prioEDF", params },
    );
    expect(spans("t")).toEqual([
      [0, 2],
      [4, 5],
    ]);
  });

  test("one that the running job sets", () => {
    const { printed } =
      runKernel(`${REPORTER} task("t", 0, 1, function* () { yield 1; tt.setBudget(3); yield 4; tt.setBudget(1); yield 2; });
      tt.setWCET(2, "t"); tt.attachWCETHandler("t", "report");`);
    expect(printed).toEqual(["4 WCETtimer:t", "6 WCETtimer:t"]);
  });
});

test("the task that runs instead of one that a hard CBS turns away starts as usual", () => {
  const { log, printed, spans } = runKernel(
    `${REPORTER} tt.createCBS("s", 1, 10, 1); task("first", 0, 1, busy(1.5)); task("refused", 2, 1, busy(0.25));
    tt.attachCBS("first", "s"); tt.attachCBS("refused", "s");
    task("other", 2, 1, busy(2)); tt.setWCET(1, "other"); tt.attachWCETHandler("other", "report"); tt.createLog("other", 3, "latency");`,
    { policy: "prioEDF" },
  );
  expect([spans("refused"), spans("other")]).toEqual([[[10.5, 10.75]], [[2, 4]]]);
  expect([log("latency"), printed]).toEqual([[[2, 0]], ["3 WCETtimer:other"]]);
});

test("a TBS gives each job one deadline, in the order of arrival, even if its WCET equals its own deadline", () => {
  const { printed } = runKernel(
    `tt.createTBS("s", 0.25);
    for (const name of "ab") {
      tt.createTask(name, 1, function* () { yield 1; console.log(name, tt.getAbsDeadline()); }); tt.setWCET(1, name); tt.attachTBS(name, "s");
    }
    tt.createJob("a", 0); tt.createJob("a", 0.25); tt.createJob("b", 0.5); tt.createJob("b", 15);`,
    { policy: "prioEDF" },
  );
  expect(printed).toEqual(["1 a 4", "2 a 8", "3 b 12", "16 b 19"]);
});

test("each core pays for its own context switches", () => {
  const { spans } = runKernel('task("a", 0, 1, busy(5)); task("b", 0.5, 1, busy(2)); tt.setCPUAffinity("b", 2);', {
    cores: 2,
    overhead: 1,
  });
  expect([spans("a"), spans("b")]).toEqual([[[1, 6]], [[1.5, 3.5]]]);
  expect(spans("CShandler")).toEqual([
    [0, 1.5],
    [3.5, 4.5],
    [6, 7],
  ]);
});

test("a recharged kernel goes on at once, and the outage is no execution", () => {
  const { log, printed, spans } = runKernel(
    `task("t", 0, 1, busy(3)); tt.createLog("t", 4, "used"); at(3, () => console.log("overdue"));
    tt.createHandler("edge", 1, busy(0.5)); tt.attachTriggerHandler(1, "edge");`,
    {
      stopTime: 9,
      params: { triggers: 1 },
      // There is energy from 0 to 2, and from 5 to 7.
      blocks: [block("supply", "pulse", { period: 5, duty: 0.4 }), block("u", "step", { time: 4 })],
      wires: ["supply.out > cpu.energy", "u.out > cpu.trigger1"],
    },
  );
  expect([printed, log("used")]).toEqual([["5 overdue"], [[6.5, 3]]]);
  expect([spans("edge", "ready"), spans("edge")]).toEqual([[[4, 5]], [[5, 5.5]]]);
});

test("a continuous trigger's crossings are located, and the first counts whatever the minimum interval", () => {
  const { values } = runKernel(
    'tt.createLog("edges"); tt.createHandler("h", 1, () => (tt.logNow("edges"), -1)); tt.attachTriggerHandler(1, "h", 10);',
    {
      params: { triggers: 1 },
      blocks: [block("u", "sine", { frequency: 1, phase: -1 })],
      wires: ["u.out > cpu.trigger1"],
    },
  );
  expect(values("edges")).toEqual([expect.closeTo(1, 9), expect.closeTo(1 + 4 * Math.PI, 9)]);
});

test("hooks add to logs, watches and overhead, and one block is one suspension", () => {
  const { printed, log, spans } = runKernel(
    `${REPORTER} tt.createSemaphore("s", 0); at(6, () => tt.give("s"));
    tt.createTask("t", 0, 5, function* () { yield 1; yield tt.take("s") + 1; }); tt.attachDLHandler("t", "report"); tt.createLog("t", 1, "r");
    for (const kind of ["arrival", "release", "start", "suspend", "resume", "finish"]) tt.attachHook("t", kind, () => console.log(kind));`,
    { overhead: 1 },
  );
  expect(printed).toEqual(["0 arrival", "0 release", "1 start", "2 suspend", "5 DLtimer:t", "6 resume", "7 finish"]);
  expect([log("r"), spans("CShandler")]).toEqual([
    [[7, 7]],
    [
      [0, 1],
      [2, 4],
      [7, 8],
    ],
  ]);
});

test.each([
  ["blocking in a handler", 'at(1, () => tt.take("s"));', /would block in a handler/],
  ["blocking twice in a segment", 'task("t", 1, 1, () => tt.take("s") + tt.take("s"));', /already waits/],
  ["a speed of 0", 'at(1, () => tt.setKernelParameter("cpuscaling", 0));', /speed is 0/],
])("%s is an error, not a corrupted run", (_, body, cause) => {
  const { status, message } = simulate(kernel(`tt.createSemaphore("s", 0); ${body}`));
  expect([status, message]).toEqual(["failed", expect.stringMatching(cause)]);
});

test("a write in the init function holds, and tasks and handlers can be created later", () => {
  const { spans, results } = runKernel(
    `tt.analogOut(1, 5);
    at(1, () => { tt.createPeriodicTask("t", 2, 10, busy(2)); tt.createHandler("h", 1, busy(1)); tt.createTimer("a", 3, "h"); });`,
    { params: { outputs: 1 }, blocks: [block("y", "scope")], wires: ["cpu.out1 > y.in1"] },
  );
  expect(results.signals.y).toEqual([[0, 5]]);
  expect([spans("t"), spans("h")]).toEqual([
    [
      [2, 3],
      [4, 5],
      [12, 14],
    ],
    [[3, 4]],
  ]);
});

test("a priority can be set to 0", () => {
  const { spans } = runKernel('task("a", 0, 1, busy(1)); task("b", 0, 2, busy(1)); tt.setPriority(0, "b");');
  expect(spans("b")).toEqual([[0, 1]]);
});

test("names, cores, repeats in an instant and logs have no small limits", () => {
  const [first, second] = ["1", "2"].map((end) => "n".repeat(200) + end);
  const { spans, log } = runKernel(
    `tt.createLog("l"); task("${first}", 0, 1, busy(1));
    task("${second}", 0, 1, function* () { for (let i = 0; i < 5000; i++) { tt.logValue("l", i); yield 0; } yield 1; });
    tt.setCPUAffinity("${second}", 100);`,
    { cores: 100 },
  );
  expect([spans(first), spans(second)]).toEqual([[[0, 1]], [[0, 1]]]);
  expect(log("l")).toHaveLength(5000);
});
