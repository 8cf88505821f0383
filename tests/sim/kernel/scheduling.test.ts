import { describe, expect, test } from "vitest";
import { runKernel } from "../../support/kernel";
import { block } from "../../support/simulate";

/** Spans written as "0-1 4-5". */
const text = (spans) => spans.map((span) => span.join("-")).join(" ");

/** Checks when each of the named tasks and handlers is running. */
function expectRunning({ spans }, wanted) {
  expect(Object.fromEntries(Object.keys(wanted).map((name) => [name, text(spans(name))]))).toEqual(wanted);
}

describe("ties", () => {
  test("tasks that start together go in the order of creation, and later the longer period goes first", () => {
    const run = runKernel('tt.createPeriodicTask("a", 0, 4, busy(1)); tt.createPeriodicTask("b", 0, 8, busy(1));', {
      stopTime: 11,
    });
    expectRunning(run, { a: "0-1 4-5 9-10", b: "1-2 8-9" });
  });

  test("a preempted task keeps its place ahead of its equals, and a queued job goes behind them", () => {
    const run = runKernel(
      `task("a", 0, 2, busy(3)); tt.createJob("a", 0.5); task("b", 1, 2, busy(1)); task("high", 2, 1, busy(1));`,
    );
    expectRunning(run, { a: "0-2 3-4 5-8", b: "4-5" });
  });

  test.each(["tt.setPriority(1)", "tt.setDeadline(100)", "tt.setAbsDeadline(100)", 'tt.exitMonitor("m")'])(
    "%s drops the caller behind its equals, though its key is the same",
    (call) => {
      const run = runKernel(`tt.createMonitor("m"); task("b", 0.5, 1, busy(1));
        task("a", 0, 1, function* () { yield tt.enterMonitor("m") + 1; ${call}; yield 1; });`);
      expectRunning(run, { a: "0-1 2-3", b: "1-2" });
    },
  );

  test.each([
    ["busy(2)", [[2, 2]], []],
    ["busy(2, 0)", [[3, 3]], ["2 DLtimer:low", "2 WCETtimer:low"]],
  ])("one segment, and no more, beats a release and the watches at its time: %s", (code, response, overruns) => {
    const { log, printed } =
      runKernel(`tt.createTask("low", 0, 2, ${code}); tt.setPriority(2, "low"); tt.createLog("low", 1, "r");
      task("high", 2, 1, busy(1)); tt.createHandler("h", 1, () => (console.log(tt.getInvoker()), -1));
      tt.attachDLHandler("low", "h"); tt.attachWCETHandler("low", "h");`);
    expect([log("r"), printed]).toEqual([response, overruns]);
  });

  test("thirds that add up to the deadline and the budget are no overrun", () => {
    const { log, printed } = runKernel(`tt.createTask("t", 0, 2, busy(2 / 3, 2 / 3, 2 / 3)); tt.createLog("t", 1, "r");
      tt.createHandler("h", 1, () => (console.log(tt.getInvoker()), -1));
      tt.attachDLHandler("t", "h"); tt.attachWCETHandler("t", "h");`);
    expect([log("r"), printed]).toEqual([[[2, 2]], []]);
  });
});

describe("context switches", () => {
  const withOverhead = (body, options = {}) => runKernel(body, { overhead: 1, stopTime: 40, ...options });

  test("a release costs one on an idle core and two under a running task, and the end one more", () => {
    const run = withOverhead(`task("L", 0, 2, busy(10)); task("H", 5, 1, busy(3));
      tt.createLog("L", 1, "L"); tt.createLog("H", 1, "H");`);
    expectRunning(run, { CShandler: "0-1 5-7 10-11 17-18", L: "1-5 11-17", H: "7-10" });
    expect([run.values("H"), run.values("L")]).toEqual([[5], [17]]);
  });

  test("a less urgent release costs two as well, and a job that queues costs nothing until its release", () => {
    const run = withOverhead('task("H", 0, 1, busy(5)); tt.createJob("H", 2); task("L", 3, 2, busy(1));');
    expectRunning(run, { CShandler: "0-1 3-5 8-10 15-16 17-18", H: "1-3 5-8 10-15", L: "16-17" });
  });

  test("sleeping costs two, and waking only what it displaces", () => {
    const run = withOverhead(
      `task("H", 0, 1, function* () { yield 1; yield tt.sleepUntil(8) + 1; }); task("L", 0, 2, busy(5));`,
    );
    expectRunning(run, { CShandler: "0-2 3-5 8-9 10-11 13-14", H: "2-3 9-10", L: "5-8 11-13" });
  });

  test("blocking costs two, and a handler starts late only if it interrupts a task", () => {
    const run = withOverhead(`tt.createSemaphore("s", 0); task("t", 0, 1, function* () { yield tt.take("s") + 4; });
      tt.createHandler("h", 1, function* () { yield 1; tt.give("s"); }); tt.createTimer("a", 5, "h"); tt.createTimer("b", 8, "h");`);
    expectRunning(run, { CShandler: "0-3 8-9 12-13", h: "5-6 9-10", t: "6-8 10-12" });
    expect(run.spans("t", "waiting")).toEqual([[1, 6]]);
  });

  test("a charge displaces a handler at no further cost, unless that is non-preemptible", () => {
    const body = 'tt.createHandler("h", 1, busy(3)); tt.createTimer("a", 0, "h"); task("t", 1, 1, busy(1));';
    expectRunning(withOverhead(body), { h: "0-1 2-4", CShandler: "1-2 5-6", t: "4-5" });
    expectRunning(withOverhead(`${body} tt.nonPreemptible("h");`), { h: "0-3", CShandler: "3-4 5-6", t: "4-5" });
  });

  test("a kill costs one, and one more for displacing the killer", () => {
    const run = withOverhead(
      `task("killer", 0, 1, function* () { yield 1; tt.killJob("victim"); yield 1; }); task("victim", 0, 2, busy(1));`,
    );
    expectRunning(run, { CShandler: "0-2 3-5 6-7", killer: "2-3 5-6", victim: "" });
  });

  test("a server's work displaces the running task, and charges use none of its budget", () => {
    const run = withOverhead('task("t", 0, 1, busy(5)); tt.createCBS("s", 2, 10); tt.attachCBS("t", "s");', {
      policy: "prioEDF",
    });
    expectRunning(run, { CShandler: "0-1 3-4 6-7 8-9", t: "1-3 4-6 7-8" });
  });

  test("charges scale with the speed", () => {
    const run = withOverhead('tt.setKernelParameter("cpuscaling", 2); task("t", 0, 1, busy(4));');
    expectRunning(run, { CShandler: "0-0.5 2.5-3", t: "0.5-2.5" });
  });
});

describe("servers", () => {
  const served = (type, body) => runKernel(`tt.createCBS("s", 1, 4, ${type}); ${body}`, { policy: "prioEDF" });
  const LONE_JOB = `task("t", 0, 1, function* () { for (const cost of [0.5, 1, 1]) { yield cost; console.log(tt.getAbsDeadline()); } });
    tt.attachCBS("t", "s"); at(15, () => console.log(tt.getCBSPeriods("s"), tt.getCBSOverruns("s")));`;

  test("a soft CBS postpones its deadline", () => {
    const run = served(0, LONE_JOB);
    expectRunning(run, { t: "0-2.5" });
    expect(run.printed).toEqual(["0.5 4", "1.5 8", "2.5 12", "15 1 2"]);
  });

  test("a hard CBS waits for its deadline", () => {
    const run = served(1, LONE_JOB);
    expectRunning(run, { t: "0-1 4-5 8-8.5" });
    expect(text(run.spans("t", "ready"))).toBe("1-4 5-8");
    expect(run.printed).toEqual(["0.5 4", "4.5 8", "8.5 12", "15 3 2"]);
  });

  test("a job that inherits an empty budget runs its first segment's code before the server reacts", () => {
    const run = served(
      1,
      `task("t", 0, 1, function* () { console.log("starts"); yield 1; }); tt.attachCBS("t", "s"); tt.createJob("t", 2);`,
    );
    expectRunning(run, { t: "0-1 4-5" });
    expect(run.printed).toEqual(["0 starts", "2 starts"]);
  });

  test("a task that is released during a hold is held too, behind the others", () => {
    const run = served(
      1,
      `task("a", 0, 1, busy(1.5)); task("b", 2, 1, busy(1)); for (const name of "ab") tt.attachCBS(name, "s");`,
    );
    expectRunning(run, { a: "0-1 4-4.5", b: "4.5-5 8-8.5" });
  });

  test("a task that resumes after the server's deadline gets a new one, but keeps its place", () => {
    // At 6 the deadline becomes 10. The rival's is 8, but it was placed behind when that was still 4.
    const run = served(
      0,
      `task("t", 0, 1, function* () { yield tt.sleepUntil(6) + 0.5; console.log(tt.getAbsDeadline()); });
      tt.attachCBS("t", "s"); tt.createTask("rival", 5, 3, busy(2));`,
    );
    expectRunning(run, { t: "6-6.5", rival: "5-6 6.5-7.5" });
    expect(run.printed).toEqual(["6.5 10"]);
  });

  test("a hard CBS gets exactly its budget, though it starts between two ticks", () => {
    const { printed } = runKernel(
      `tt.createHandler("miss", 1, () => (console.log(tt.getInvoker()), -1));
      [[4, 5], [5, 1], [20, 1], [4, 9]].forEach(([period, share], i) => {
        tt.createPeriodicTask("t" + i, 0, period / 1000, busy(((1 - 2 / 6) * period * share) / 16 / 1000));
        tt.attachDLHandler("t" + i, "miss");
      });
      const jobs = [[22], [31, 30, 21], [5], [20]];
      task("greedy", -1, 1, function* () { for (const cost of jobs.shift()) yield cost / 4000; });
      tt.createCBS("s", 0.002, 0.006, 1); tt.attachCBS("greedy", "s");
      for (const time of [24, 24, 24, 25]) tt.createJob("greedy", time / 1000);`,
      { policy: "prioEDF", stopTime: 0.12 },
    );
    // The load is exactly 1, so one tick too many for the server is a missed deadline.
    expect(printed).toEqual([]);
  });

  test("a TBS job goes behind an equal that the same step releases", () => {
    const run = runKernel(
      `task("served", 0, 1, busy(1)); tt.setWCET(1, "served"); tt.createTBS("s", 0.25); tt.attachTBS("served", "s");
      tt.createTask("other", 0, 4, busy(1));`,
      { policy: "prioEDF" },
    );
    expectRunning(run, { other: "0-1", served: "1-2" });
  });

  test("a dispatcher lets a task that is released in mid-slot run to the next boundary, and tells of an idle slot", () => {
    const run = runKernel(
      `task("a", 0.5, 1, busy(1)); task("b", 0, 1, busy(0.25)); task("unlisted", 0, 1, busy(1));
      tt.createTimeTriggeredDispatcher("d", 1, [2, 0, 1]); tt.attachTimeTriggeredDispatcher("unlisted", "d");`,
      { stopTime: 3.5 },
    );
    expectRunning(run, { a: "0.5-1 2-2.5", b: "0-0.25", unlisted: "" });
    expect(run.printed).toEqual([expect.stringMatching(/^3 .*"b", which has no job/)]);
  });
});

describe("the clock", () => {
  test("every period that an offset has missed counts", () => {
    const { printed } = runKernel(`tt.createPeriodicTask("t", 0, 0.1, () => (console.log(tt.getArrival()), -1));`, {
      stopTime: 0.1,
      params: { clockOffset: 0.25 },
    });
    expect(printed).toEqual(["0 0.25", "0 0.25", "0 0.25", "0.05 0.3"]);
  });

  test("pending events keep their local times when it is set", () => {
    const { printed } = runKernel(
      "at(1, () => console.log(tt.currentTime(4))); at(5, () => console.log(tt.currentTime()));",
    );
    expect(printed).toEqual(["1 1", "2 5"]);
  });

  test("setting it back loses no trigger edge", () => {
    const run = runKernel(
      'tt.createHandler("h", 1, busy(0.25)); tt.attachTriggerHandler(1, "h"); at(0.5, () => tt.currentTime(-10));',
      {
        stopTime: 2.5,
        params: { triggers: 1 },
        blocks: [block("u", "pulse", { period: 1 })],
        wires: ["u.out > cpu.trigger1"],
      },
    );
    expectRunning(run, { h: "0-0.25 1-1.25 2-2.25" });
  });
});

test("a change of speed applies at once, on all cores", () => {
  const run = runKernel(
    `task("a", 0, 1, busy(4)); task("b", 0, 1, busy(3)); tt.setCPUAffinity("b", 2); at(2, () => tt.setKernelParameter("cpuscaling", 0.5));`,
    { cores: 2 },
  );
  expectRunning(run, { a: "0-6", b: "0-4" });
});

test("a new affinity applies from the next wake-up", () => {
  const run = runKernel(
    `task("mover", 0, 1, function* () { tt.setCPUAffinity("mover", 2); yield 1; yield tt.sleep(1) + 1; }); task("stayer", 0, 2, busy(3));`,
    { cores: 2 },
  );
  expectRunning(run, { mover: "0-1 2-3", stayer: "1-4" });
});

test("a non-preemptible task competes as usual on waking", () => {
  const run =
    runKernel(`task("solid", 0, 2, function* () { yield 2; yield tt.sleep(1) + 2; }); tt.nonPreemptible("solid");
    task("high", 1, 1, busy(2)); tt.createJob("high", 5);`);
  expectRunning(run, { solid: "0-2 4-6", high: "2-4 6-8" });
});

test("a release hook can change the key before the job is placed", () => {
  const run = runKernel(
    `task("a", 0, 2, busy(2)); task("b", 1, 3, busy(1)); tt.attachHook("b", "release", () => tt.setPriority(1));`,
  );
  expectRunning(run, { a: "0-1 2-3", b: "1-2" });
});

test("a queued job that is already late fires its deadline watch at its release", () => {
  const { printed } = runKernel(`tt.createTask("t", 0, 1, busy(3)); tt.createJob("t", 0.5);
    tt.createHandler("h", 1, () => (console.log("late"), -1)); tt.attachDLHandler("t", "h");`);
  expect(printed).toEqual(["1 late", "3 late"]);
});
