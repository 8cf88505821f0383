import { describe, expect, test } from "vitest";
import { kernel, runKernel } from "../../support/kernel";
import { simulate } from "../../support/simulate";

/** One of everything, on line 2. "servo" has no job, "sampler" always has one, and "remote" is on core 2. */
const OBJECTS = [
  'const code = () => -1; tt.createTask("servo", 1, code); tt.createPeriodicTask("sampler", 0, 10, 5, busy(9));',
  'tt.createTask("remote", 1, code); tt.setCPUAffinity("remote", 2); tt.createHandler("alarm", 1, code);',
  'tt.createTimer("watchdog", 9, "alarm"); tt.createTimer("spent", 0.1, "alarm"); tt.createSemaphore("tokens", 0);',
  'tt.createMonitor("lock"); tt.createEvent("changed", "lock"); tt.createEvent("bell"); tt.createMailbox("inbox");',
  'tt.createMailbox("full", 1); tt.post("full", 0); tt.createLog("trace"); tt.createCBS("video", 1, 2); tt.createTBS("share", 0.5);',
  'tt.createTask("slotted", 1, code); tt.createTimeTriggeredDispatcher("table", 1, [0, 4]);',
].join(" ");

/** What the message must begin with, and code that has the faulty call on line 4. */
const PLACES = {
  init: ["cpu, cpu.ts:4, t = 0 s", (call) => `\n${call}`],
  task: [
    'cpu, task "culprit", cpu.ts:4, t = 0.5 s',
    (call) => `task("culprit", 0.5, 1, () => {\n${call}\nreturn 1; });`,
  ],
  generator: [
    'cpu, task "culprit", cpu.ts:4, t = 0.5 s',
    (call) => `task("culprit", 0.5, 1, function* () {\n${call}\n});`,
  ],
  handler: [
    'cpu, task "culprit", cpu.ts:4, t = 0.5 s',
    (call) => `tt.createHandler("culprit", 1, () => {\n${call}\nreturn -1; }); tt.createTimer("once", 0.5, "culprit");`,
  ],
  hook: [
    'cpu, task "culprit", cpu.ts:4, t = 0.5 s',
    (call) => `task("culprit", 0.5, 1, function* () {}); tt.attachHook("culprit", "start", () => {\n${call}\n});`,
  ],
};

function expectFailure(document, place, cause) {
  const { status, message } = simulate(document);
  const [, found, words] = /^(.*?, t = \S+ s): (.*)$/s.exec(message) ?? [];
  expect([status, found?.replace(/(:\d+):\d+/, "$1"), words]).toEqual(["failed", place, expect.stringMatching(cause)]);
}

function expectMisuse(where, call, cause) {
  const [place, wrap] = PLACES[where];
  const params = { inputs: 1, outputs: 1, triggers: 1 };
  expectFailure(kernel(`${OBJECTS}\n${wrap(call)}`, { cores: 2, stopTime: 1, params }), place, cause);
}

describe("a wrong name is answered with the nearest right one", () => {
  // $ stands for the name less its last letter.
  const USES = {
    servo: [
      "noSchedule($)",
      "nonPreemptible($)",
      "createJob($)",
      "killJob($)",
      "setPriority(1, $)",
      "getPriority($)",
      "setDeadline(1, $)",
      "getDeadline($)",
      "setAbsDeadline(1, $)",
      "getAbsDeadline($)",
      "setPeriod(1, $)",
      "getPeriod($)",
      "setWCET(1, $)",
      "getWCET($)",
      "setBudget(1, $)",
      "getBudget($)",
      "getArrival($)",
      "getRelease($)",
      "getCPUTime($)",
      "getData($)",
      "setData($, 1)",
      "setCPUAffinity($, 1)",
      "getCPUAffinity($)",
      'attachDLHandler($, "alarm")',
      'attachWCETHandler($, "alarm")',
      'attachHook($, "start", code)',
      'createLog($, 1, "r")',
      'attachCBS($, "video")',
      'attachTBS($, "share")',
      'attachTimeTriggeredDispatcher($, "table")',
    ],
    alarm: [
      'createTimer("t", 1, $)',
      'createPeriodicTimer("t", 1, 1, $)',
      'createPeriodicTimer("t", 1, $)',
      "attachTriggerHandler(1, $)",
      'attachDLHandler("servo", $)',
      'attachWCETHandler("servo", $)',
      "nonPreemptible($)",
      "getCPUTime($)",
    ],
    watchdog: ["removeTimer($)"],
    tokens: ["take($)", "give($)"],
    lock: ["enterMonitor($)", "exitMonitor($)", 'createEvent("e", $)'],
    changed: ["wait($)", "notify($)", "notifyAll($)"],
    inbox: ["post($, 1)", "tryPost($, 1)", "fetch($)", "retrieve($)", "tryFetch($)"],
    trace: ["logValue($, 1)", "logNow($)", "logStart($)", "logStop($)"],
    video: [
      'attachCBS("servo", $)',
      "setCBSParameters($, 1, 2)",
      "getCBSBudget($)",
      "getCBSPeriod($)",
      "getCBSPeriods($)",
      "getCBSOverruns($)",
    ],
    share: ['attachTBS("servo", $)'],
    table: ['attachTimeTriggeredDispatcher("servo", $)'],
    finish: ['attachHook("servo", $, code)'],
  };
  const rows = Object.entries(USES).flatMap(([name, uses]) =>
    uses.map((use) => [`tt.${use.replace("$", `"${name.slice(0, -1)}"`)}`, name]),
  );

  test.each(rows)("%s", (call, name) => {
    const where = /noSchedule|createLog/.test(call) ? "init" : "task";
    expectMisuse(where, call, new RegExp(`"${name.slice(0, -1)}".* Did you mean "${name}"\\?`));
  });

  test("of a primitive", () =>
    expectMisuse("task", "tt.analogin(1)", /no primitive tt.analogin. Did you mean "analogIn"\?/));
});

describe.each([
  ["task", "servo", "createTask($, 1, code)"],
  ["task", "servo", "createPeriodicTask($, 0, 1, code)"],
  ["handler", "alarm", "createHandler($, 1, code)"],
  ["handler", "alarm", "createInterruptHandler($, 1, code)"],
  ["timer", "watchdog", 'createTimer($, 1, "alarm")'],
  ["timer", "watchdog", 'createPeriodicTimer($, 1, 1, "alarm")'],
  ["semaphore", "tokens", "createSemaphore($, 0)"],
  ["monitor", "lock", "createMonitor($)"],
  ["event", "bell", "createEvent($)"],
  ["mailbox", "inbox", "createMailbox($)"],
  ["log", "trace", "createLog($)"],
  ["log", "trace", 'createLog("servo", 1, $)'],
  ["CBS", "video", "createCBS($, 1, 2)"],
  ["TBS", "share", "createTBS($, 0.5)"],
  ["dispatcher", "table", "createTimeTriggeredDispatcher($, 1, [0, 0])"],
])("a new %s like %s, by %s", (kind, taken, use) => {
  const named = (name) => `tt.${use.replace("$", JSON.stringify(name))}`;
  test("needs a name that is free", () =>
    expectMisuse("init", named(taken), new RegExp(`already an? ${kind} "${taken}"`)));
  test("needs a text for a name", () =>
    expectMisuse("init", named(""), new RegExp(`new ${kind} is given "" for a name`)));
  test("needs the policy first", () => {
    expectFailure(
      kernel(named("new").replace("code", "busy()"), { policy: null }),
      "cpu, cpu.ts:2, t = 0 s",
      /tt.initKernel/,
    );
  });
});

describe("a wrong type, or a number out of range", () => {
  test.each([
    ["createTask(7, 1, code)", /new task is given 7 for a name/],
    ['createTask("t", -1, code)', /deadline of task "t" is -1/],
    ['createTask("t", "now", 1, code)', /start of task "t" is "now"/],
    ['createTask("t", 1, "code")', /no code function/],
    ['createTask("t", code)', /wrong number of arguments/],
    ['createPeriodicTask("t", 0, 0, code)', /period of task "t" is 0/],
    ['createPeriodicTask("t", 0, "fast", code)', /period of task "t" is "fast"/],
    ['createPeriodicTask("t", NaN, 1, code)', /start of task "t" is NaN/],
    ['createPeriodicTask("t", 0, 1, -1, code)', /priority of task "t" is -1/],
    ['createHandler("h", "high", code)', /priority of handler "h" is "high"/],
    ['createHandler("h", 1)', /code of handler "h" is nothing/],
    ['createJob("servo", "soon")', /time of a job of "servo" is "soon"/],
    ['createJob("servo", 0.1)', /0.1 s, which is in the past/],
    ['setKernelParameter("cpuscaling")', /speed is 0/],
    ['setKernelParameter("cpuscaling", -1)', /speed is -1/],
    ['setKernelParameter("energyconsumption", "low")', /consumption is "low"/],
    ["setNextSegment(0)", /next segment is 0/],
    ["setNextSegment(1.5)", /next segment is 1.5/],
    ['sleep("long")', /tt.sleep is "long"/],
    ["sleepUntil(NaN)", /tt.sleepUntil is NaN/],
    ['currentTime("noon")', /tt.currentTime is "noon"/],
    ["setPriority(-1)", /priority of task "culprit" is -1/],
    ["setDeadline(-1)", /deadline of task "culprit" is -1/],
    ["setAbsDeadline()", /absolute deadline of task "culprit" is nothing/],
    ['setPeriod(0, "sampler")', /period of task "sampler" is 0/],
    ["setWCET(-1)", /WCET of task "culprit" is -1/],
    ["setBudget(-1)", /budget of task "culprit" is -1/],
    ['setCPUAffinity("servo", 3)', /core of task "servo" is 3.*from 1 to 2/],
    ['setCPUAffinity("servo", 0)', /core of task "servo" is 0/],
    ['setCPUAffinity("alarm", 1)', /no task "alarm"/],
    ['createTimer("t", "soon", "alarm")', /time of timer "t" is "soon"/],
    ['createTimer("t", 1, "servo")', /no handler "servo"/],
    ['createPeriodicTimer("t", 1, "often", "alarm")', /period .* is "often"/],
    ['attachTriggerHandler(2, "alarm")', /trigger 2, but the kernel has 1/],
    ['attachTriggerHandler(1, "alarm", -1)', /minimum interval of trigger 1 is -1/],
    ['attachHook("servo", "start", 1)', /start hook of task "servo" is 1/],
    ['createSemaphore("s", 0.5)', /initial count of semaphore "s" is 0.5/],
    ['createSemaphore("s", -1)', /initial count of semaphore "s" is -1/],
    ['createSemaphore("s", 2, 1)', /maximum of semaphore "s" is 1/],
    ['createMailbox("m", 0)', /size of mailbox "m" is 0/],
    ['logValue("trace", "high")', /value for log "trace" is "high"/],
    ["analogIn(0)", /input 0, but the kernel has 1/],
    ["analogIn(2)", /input 2, but the kernel has 1/],
    ["analogOut(2, 1)", /output 2, but the kernel has 1/],
    ["analogOut(1, NaN)", /tt.analogOut is NaN/],
    ['createCBS("c", 0, 1)', /budget of the CBS "c" is 0/],
    ['createCBS("c", 1, -2)', /period of the CBS "c" is -2/],
    ['createCBS("c", 1, 2, 2)', /type of the CBS "c" is 2/],
    ['setCBSParameters("video", 1, 0)', /period of the CBS "video" is 0/],
    ['createTBS("b", 0)', /bandwidth of the TBS "b" is 0/],
  ])("tt.%s", (call, cause) => expectMisuse("task", `tt.${call}`, cause));

  test.each([
    ['createLog("servo", 5, "r")', /kind of the log is 5/],
    ['createLog("l", "v", -1)', /size of log "l" is -1/],
    ['createTimeTriggeredDispatcher("d", 0, [1])', /slot length of the dispatcher "d" is 0/],
    ['createTimeTriggeredDispatcher("d", 1, [])', /table of the dispatcher "d"/],
    ['createTimeTriggeredDispatcher("d", 1, [0, 5])', /slot 2 of the dispatcher "d" is 5.*from 0 to 4/],
  ])("tt.%s", (call, cause) => expectMisuse("init", `tt.${call}`, cause));
});

describe("a call in the wrong place", () => {
  const each = (places, calls, cause) => places.flatMap((where) => calls.map((call) => [call, where, cause]));
  const ownTask = [
    "setPriority(1)",
    "getPriority()",
    "setDeadline(1)",
    "getDeadline()",
    "setAbsDeadline(1)",
    "getAbsDeadline()",
    "setPeriod(1)",
    "getPeriod()",
    "setWCET(1)",
    "getWCET()",
    "setBudget(1)",
    "getBudget()",
    "getArrival()",
    "getRelease()",
  ];
  const onlyInInit = [
    "setNumberOfCPUs(2)",
    'initKernel("prioFP")',
    'noSchedule("servo")',
    'createLog("l")',
    'createTimeTriggeredDispatcher("d", 1, [0])',
  ];
  const onlyInTasks = ["sleep(1)", "sleepUntil(0)", 'enterMonitor("lock")', 'exitMonitor("lock")'];
  const blocking = ['take("tokens")', 'post("full", 1)', 'fetch("inbox")', 'wait("bell")'];

  test.each([
    ...each(["task"], onlyInInit, /is called while the simulation runs/),
    ...each(["init"], ownTask, /No task is named, and the caller is the init function/),
    ...each(["handler"], ownTask, /No task is named, and the caller is a handler/),
    ...each(["init"], [...onlyInTasks, "currentTask()", "setNextSegment(1)"], /is called in the init function/),
    ...each(["handler"], onlyInTasks, /is called in a handler/),
    ...each(["init"], blocking, /would block in the init function/),
    ...each(["handler"], blocking, /would block in a handler/),
    ...each(["hook"], [...blocking, "sleep(1)"], /would block in a hook/),
    ...each(["init", "task", "hook"], ["getInvoker()", "getInvokerTime()"], /outside a handler/),
    ...each(["generator", "hook"], ["setNextSegment(1)"], /in a generator/),
  ])("tt.%s in %s", (call, where, cause) => expectMisuse(where, `tt.${call}`, cause));

  test.each([...blocking, "sleep(1)"])("tt.%s in a segment that has blocked, or gone to sleep", (call) => {
    expectMisuse("task", `tt.take("tokens"); tt.${call}`, /already waits for the semaphore "tokens"/);
    expectMisuse("task", `tt.sleep(1); tt.${call}`, /already sleeps/);
  });
});

describe("a call in the wrong state", () => {
  test.each([
    "killJob($)",
    "setAbsDeadline(1, $)",
    "getAbsDeadline($)",
    "setBudget(1, $)",
    "getBudget($)",
    "getArrival($)",
    "getRelease($)",
  ])("tt.%s of a task without a job", (use) =>
    expectMisuse("task", `tt.${use.replace("$", '"servo"')}`, /"servo" has no job/),
  );

  test.each([
    ['tt.killJob("culprit")', /kills its own job/],
    ['tt.setPeriod(1, "servo")', /"servo" is not periodic/],
    ["tt.getPeriod()", /"culprit" is not periodic/],
    ['tt.createPeriodicTask("t", -1, 1, code); tt.getPeriod("t")', /"t" is not periodic/],
    ['tt.removeTimer("spent")', /no timer "spent"/],
    [
      'tt.attachTriggerHandler(1, "alarm"); tt.attachTriggerHandler(1, "alarm")',
      /Trigger 1 already has the handler "alarm"/,
    ],
    ['tt.attachDLHandler("servo", "alarm"); tt.attachDLHandler("servo", "alarm")', /already has a deadline handler/],
    ['tt.attachWCETHandler("servo", "alarm"); tt.attachWCETHandler("servo", "alarm")', /already has a WCET handler/],
    ['tt.exitMonitor("lock")', /without holding the monitor "lock"/],
    ['tt.wait("changed")', /event "changed" without holding the monitor "lock"/],
    ['tt.enterMonitor("lock"); tt.sleep(1); tt.enterMonitor("lock")', /already sleeps/],
    ['tt.fetch("full"); tt.fetch("inbox")', /has not been retrieved/],
    ['tt.retrieve("full")', /no message has been fetched/],
    ['tt.fetch("inbox"); tt.retrieve("inbox")', /no message has been fetched/],
    ['tt.logStart("trace"); tt.logStop("trace"); tt.logStop("trace")', /without having been started/],
    ['tt.attachCBS("servo", "video"); tt.setCPUAffinity("servo", 2)', /attached to the CBS "video"/],
    ['tt.attachTBS("servo", "share")', /before it has a WCET/],
    ['tt.attachCBS("slotted", "video")', /already attached to the dispatcher "table"/],
    [
      'tt.attachCBS("servo", "video"); tt.setWCET(1, "servo"); tt.attachTBS("servo", "share")',
      /already attached to the CBS "video"/,
    ],
    ['tt.attachCBS("servo", "video"); tt.attachCBS("remote", "video")', /"servo" on core 1, and "remote" on core 2/],
    [
      'for (const t of ["servo", "remote"]) { tt.setWCET(1, t); tt.attachTBS(t, "share"); }',
      /"servo" on core 1, and "remote" on core 2/,
    ],
    ['tt.attachTimeTriggeredDispatcher("remote", "table")', /"slotted" on core 1, and "remote" on core 2/],
    ["tt.abortSimulation()", /tt.abortSimulation/],
    ["try { tt.abortSimulation(); } catch {}", /tt.abortSimulation/],
    ["null.field", /TypeError/],
  ])("%s", (call, cause) => expectMisuse("task", call, cause));

  test.each([
    ['tt.createLog("servo", 1, "a"); tt.createLog("servo", 1, "b")', /already has a log of kind 1/],
    [
      'tt.createTimeTriggeredDispatcher("d", 2, [1, 0])',
      /shares a core with the dispatcher "table", whose slots differ/,
    ],
    ['tt.createTimeTriggeredDispatcher("d", 1, [1, 0, 0])', /whose slots differ/],
    ['tt.createTimeTriggeredDispatcher("d", 1, [0, 1])', /both use slot 2/],
    ['tt.initKernel("prioFP")', /called twice/],
    ["tt.setNumberOfCPUs(2)", /after tt.initKernel/],
  ])("%s", (call, cause) => expectMisuse("init", call, cause));
});

test("of two tasks of a server on different cores, the line that attaches the second is blamed", () => {
  const body = `${OBJECTS}\ntt.attachCBS("servo", "video");\ntt.attachCBS("remote", "video");`;
  expectFailure(kernel(body, { cores: 2 }), "cpu, cpu.ts:4, t = 0 s", /"remote" on core 2/);
});

describe("setting up", () => {
  test.each([
    ['tt.initKernel("prioEdf")', /"prioEdf".* Did you mean "prioEDF"\?/],
    ['tt.initKernel("prioFP", -1)', /overhead is -1/],
    ["tt.setNumberOfCPUs(0)", /number of cores is 0/],
    ["tt.setNumberOfCPUs(1.5)", /number of cores is 1.5/],
  ])("%s", (call, cause) => expectFailure(kernel(call, { policy: null }), "cpu, cpu.ts:2, t = 0 s", cause));

  test("without tt.initKernel", () =>
    expectFailure(kernel("", { policy: null }), "cpu, cpu.ts, t = 0 s", /tt.initKernel/));

  test.each([
    ['() => "first"', /priority function returns "first"/],
    ["() => (tt.setPriority(1), 0)", /priority function calls tt.setPriority/],
  ])("with the priority function %s", (code, cause) => {
    const body = `tt.initKernel(${code}); tt.createTask("t", 0.5, 1, busy(1));`;
    expectFailure(kernel(body, { policy: null }), 'cpu, task "t", cpu.ts:2, t = 0.5 s', cause);
  });
});

describe("a fault in what a segment returns is put at the line that creates the task", () => {
  test.each([
    ['() => "soon"', /Segment 1 returns "soon"/],
    ["() => NaN", /Segment 1 returns NaN/],
    ["() => {}", /Segment 1 returns nothing/],
    ["function* () { yield 0; yield; }", /Segment 2 yields nothing/],
    ["(data) => busy(1)()", /returns a generator/],
    ['function* () { tt.take("tokens"); }', /ends in a segment in which the task waits for the semaphore "tokens"/],
    ["() => (tt.sleep(1), -1)", /ends in a segment in which the task sleeps/],
    ["() => 0", /zero-time loop/],
  ])("%s", (code, cause) => {
    const body = `tt.createSemaphore("tokens", 0);\ntt.createTask("t", 0.5, 1,\n${code});`;
    expectFailure(kernel(body), 'cpu, task "t", cpu.ts:3, t = 0.5 s', cause);
  });
});

test.each([
  ['tt.createTimer("late", 0.1, "alarm")', /^cpu.ts:4: Timer "late" is set for 0.1 s, which is in the past/],
  [
    'tt.createPeriodicTimer("late", 0.1, 0.2, "alarm")',
    /^cpu.ts:4: Timer "late" is set for 0.1 s, which is in the past/,
  ],
  ['tt.setKernelParameter("cpuscalling", 2)', /^cpu.ts:4: .*"cpuscalling".* Did you mean "cpuscaling"\?/],
])("%s is a warning, and the run goes on", (call, text) => {
  const { results } = runKernel(
    `tt.createHandler("alarm", 1, () => (console.log("fired"), -1));\n${PLACES.task[1](call)}`,
    { stopTime: 1 },
  );
  expect(results.console).toEqual([[0.5, "cpu", expect.stringMatching(text)]]);
});
