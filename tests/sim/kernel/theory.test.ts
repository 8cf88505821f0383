import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runKernel } from "../../support/kernel";

const HYPERPERIOD = 120;
const period = fc.constantFrom(4, 5, 6, 8, 10, 12, 15, 20, 24, 30);
const upTo = (max, min = 1) => fc.integer({ min, max });
const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const check = (property) => fc.assert(property, { seed: 3, numRuns: 40 });

describe("response-time analysis", () => {
  const demandOf = (tasks) => sum(tasks.map(({ period, cost }) => (cost * HYPERPERIOD) / period));
  const heavySet = listOf(fc.record({ period, cost: upTo(7) }), 2, 5).filter(
    (tasks) => demandOf(tasks) <= HYPERPERIOD && demandOf(tasks) >= 0.7 * HYPERPERIOD,
  );

  /** Lehoczky's analysis: the worst of all the jobs in the busy period that follows a common release. */
  function worstResponse({ period, cost }, moreUrgent) {
    let worst = 0;
    for (let jobs = 1; ; jobs++) {
      const demand = (window) =>
        jobs * cost + sum(moreUrgent.map((other) => Math.ceil(window / other.period) * other.cost));
      let end = jobs * cost;
      while (demand(end) !== end) end = demand(end);
      worst = Math.max(worst, end - (jobs - 1) * period);
      if (end <= jobs * period) return worst;
    }
  }

  function simulatedWorst(tasks, policy, setKey) {
    const { values } = runKernel(
      `arg.forEach(({ period, cost, key }, i) => {
        tt.createPeriodicTask("t" + i, 0, period, busy(cost));
        tt.${setKey}(key, "t" + i);
        tt.createLog("t" + i, 1, "r" + i);
      });`,
      { policy, stopTime: HYPERPERIOD, params: { arg: tasks } },
    );
    return tasks.map((_, index) => Math.max(...values(`r${index}`)));
  }

  test.each([
    ["prioFP", "setPriority"],
    ["prioDM", "setDeadline"],
  ])("gives the worst responses under %s, also those longer than the period", (policy, setKey) => {
    const distinctKeys = fc.uniqueArray(upTo(60), { minLength: 5, maxLength: 5 });
    let longerThanPeriod = 0;
    check(
      fc.property(heavySet, distinctKeys, (set, keys) => {
        const tasks = set.map((task, index) => ({ ...task, key: keys[index] }));
        const above = (task) => tasks.filter(({ key }) => key < task.key);
        const analysed = tasks.map((task) => worstResponse(task, above(task)));
        longerThanPeriod += analysed.filter((response, index) => response > tasks[index].period).length;
        expect(simulatedWorst(tasks, policy, setKey)).toEqual(analysed);
      }),
    );
    expect(longerThanPeriod).toBeGreaterThan(10);
  });

  test("the worst job need not be the first", () => {
    // Lehoczky's example: the responses are 114, 102, 116, 104, 118, 106 and 94.
    const { values } = runKernel(
      `tt.createPeriodicTask("a", 0, 70, 1, busy(26)); tt.createPeriodicTask("b", 0, 100, 2, busy(62));
      tt.createLog("b", 1, "r");`,
      { stopTime: 700 },
    );
    expect(values("r")).toEqual([114, 102, 116, 104, 118, 106, 94]);
  });
});

/** Periodic tasks, in milliseconds, that share `load` by their weights. Most costs are no whole number of ticks. */
function sharing(load, tasks) {
  const total = sum(tasks.map(({ weight }) => weight));
  return tasks.map(({ period, weight }) => ({ period: period / 1000, cost: (load * period * weight) / total / 1000 }));
}
const weighted = listOf(fc.record({ period, weight: upTo(9) }), 1, 5);
const WATCHED_TASKS = `tt.createHandler("miss", 1, () => (console.log(tt.getInvoker()), -1));
  arg.tasks.forEach(({ period, cost }, i) => {
    tt.createPeriodicTask("t" + i, 0, period, busy(cost));
    tt.attachDLHandler("t" + i, "miss");
    tt.createLog("t" + i, 1, "r" + i);
  });`;

function expectNoMiss({ printed, values }, tasks, stopTime) {
  expect(printed).toEqual([]);
  tasks.forEach(({ period }, index) => {
    expect(values(`r${index}`)).toHaveLength(Math.round(stopTime / period));
    expect(Math.max(...values(`r${index}`))).toBeLessThanOrEqual(period);
  });
}

describe("EDF with deadlines equal to periods", () => {
  const stopTime = (2 * HYPERPERIOD) / 1000;
  const run = (tasks, speed) =>
    runKernel(`tt.setKernelParameter("cpuscaling", arg.speed); ${WATCHED_TASKS}`, {
      policy: "prioEDF",
      stopTime,
      params: { arg: { tasks, speed } },
    });

  test.each([1, 0.93])("misses nothing at a load of %d, at any speed", (load) => {
    check(
      fc.property(weighted, fc.constantFrom(1, 0.6, 1 / 3, 1.7, 7), (set, speed) => {
        const tasks = sharing(load * speed, set);
        expectNoMiss(run(tasks, speed), tasks, stopTime);
      }),
    );
  });

  test("misses a deadline at a load just above 1", () => {
    const tasks = sharing(1.000001, [
      { period: 4, weight: 1 },
      { period: 6, weight: 2 },
    ]);
    expect(run(tasks, 1).printed[0]).toMatch(/^0.012 DLtimer/);
  });
});

test.each([
  ["soft", 0],
  ["hard", 1],
])("a %s CBS keeps the other tasks' deadlines, however much its own tasks ask for", (_, type) => {
  const request = fc.record({ task: upTo(1, 0), time: upTo(110, 0), costs: listOf(upTo(40, 0), 1, 3) });
  const stopTime = HYPERPERIOD / 1000;
  let overruns = 0;
  check(
    fc.property(weighted, period, upTo(3), listOf(request, 1, 12), (set, period, budget, requests) => {
      const tasks = sharing(1 - budget / period, set);
      const run = runKernel(
        `${WATCHED_TASKS}
        tt.createCBS("server", ${budget / 1000}, ${period / 1000}, ${type});
        for (const number of [0, 1]) {
          const own = arg.requests.filter(({ task }) => task === number).sort((a, b) => a.time - b.time);
          tt.createTask("greedy" + number, 1, function* () { for (const cost of own.shift().costs) yield cost / 4000; });
          tt.attachCBS("greedy" + number, "server");
          for (const { time } of own) tt.createJob("greedy" + number, time / 1000);
        }
        tt.createLog("overruns"); at(${stopTime}, () => tt.logValue("overruns", tt.getCBSOverruns("server")));`,
        { policy: "prioEDF", stopTime, params: { arg: { tasks, requests } } },
      );
      overruns += run.values("overruns")[0];
      expectNoMiss(run, tasks, stopTime);
    }),
  );
  expect(overruns).toBeGreaterThan(100);
});

test("a monitor never has two holders", () => {
  const step = fc.record({
    action: fc.constantFrom("nest", "nest", "nest", "exit", "wait", "notify", "notifyAll", "sleep", "kill"),
    subject: upTo(11, 0),
    time: upTo(3, 0),
  });
  const task = fc.record({ period, priority: upTo(3), core: upTo(3), steps: listOf(step, 2, 7) });
  const body = `const hasJob = new Set();
    for (const m of [0, 1, 2]) { tt.createMonitor("m" + m); tt.createEvent("e" + m, "m" + m); }
    tt.createHandler("rescue", 1, () => { for (const m of [0, 1, 2]) tt.notify("e" + m); return -1; });
    tt.createPeriodicTimer("rescue", 7, "rescue");
    arg.tasks.forEach(({ period, priority, core, steps }, i) => {
      const name = "t" + i;
      tt.createPeriodicTask(name, 0, period, priority, function* () {
        const held = [];
        const exit = () => { console.log(name, "leaves", held.at(-1)); tt.exitMonitor("m" + held.pop()); };
        for (const { action, subject, time } of steps) {
          const [m, victim, inner] = [subject % 3, "t" + (subject % arg.tasks.length), held.at(-1)];
          if (action === "nest" && !held.includes(m)) { yield tt.enterMonitor("m" + m); held.push(m); console.log(name, "has", m); }
          if (action === "exit" && held.length > 0) exit();
          if (action === "wait" && held.length > 0) { console.log(name, "leaves", inner); yield tt.wait("e" + inner); console.log(name, "has", inner); }
          if (action.startsWith("notify")) tt[action]("e" + m);
          if (action === "sleep") yield tt.sleep(time);
          if (action === "kill" && victim !== name && hasJob.has(victim)) tt.killJob(victim);
          yield time / 4;
        }
        while (held.length > 0) exit();
      });
      tt.setCPUAffinity(name, 1 + (core % arg.cores));
      tt.attachHook(name, "release", () => hasJob.add(name));
      tt.attachHook(name, "finish", () => { hasJob.delete(name); console.log(name, "ends"); });
    });`;
  const seen = { waits: 0, killedHolders: 0 };
  check(
    fc.property(listOf(task, 2, 6), upTo(3), fc.constantFrom("prioFP", "prioEDF"), (tasks, cores, policy) => {
      const { printed, spans } = runKernel(body, { policy, cores, stopTime: 60, params: { arg: { tasks, cores } } });
      const holders = new Map();
      const clashes = [];
      for (const line of printed) {
        const [, name, verb, monitor] = line.split(" ");
        if (verb === "has" && holders.has(monitor)) clashes.push(line);
        if (verb === "has") holders.set(monitor, name);
        if (verb === "leaves") holders.delete(monitor);
        if (verb !== "ends") continue;
        for (const [held, holder] of holders) if (holder === name) seen.killedHolders += Number(holders.delete(held));
      }
      expect(clashes).toEqual([]);
      seen.waits += sum(tasks.map((_, index) => spans(`t${index}`, "waiting").length));
    }),
  );
  expect(seen.waits).toBeGreaterThan(100);
  expect(seen.killedHolders).toBeGreaterThan(10);
});

test("processor time adds up, with overhead, speed and cores", () => {
  const task = fc.record({
    priority: upTo(3),
    core: upTo(3),
    isSolid: fc.boolean(),
    arrivals: listOf(upTo(20, 0), 1, 3),
    segments: listOf(fc.record({ cost: upTo(4, 0), sleep: fc.constantFrom(0, 0, 1.5) }), 1, 3),
  });
  const machine = fc.record({
    cores: upTo(3),
    overhead: fc.constantFrom(0, 0.05, 0.5),
    policy: fc.constantFrom("prioFP", "prioEDF"),
    speed: fc.constantFrom(1, 0.7, 3),
  });
  const [midway, stopTime] = [11.3, 1000];
  const body = `tt.setKernelParameter("cpuscaling", arg.speed);
    const names = [...arg.tasks.map((_, i) => "t" + i), "CShandler"];
    for (const name of [...names, "suspended"]) tt.createLog(name);
    arg.tasks.forEach(({ priority, core, isSolid, arrivals, segments }, i) => {
      task(names[i], -1, priority, function* () { for (const { cost, sleep } of segments) yield tt.sleep(sleep) + cost; });
      tt.setCPUAffinity(names[i], core);
      if (isSolid) tt.nonPreemptible(names[i]);
      tt.attachHook(names[i], "suspend", () => tt.logNow("suspended"));
      for (const time of arrivals) tt.createJob(names[i], time);
    });
    for (const time of [${midway}, ${stopTime}]) at(time, () => names.forEach((name) => tt.logValue(name, tt.getCPUTime(name))));`;
  check(
    fc.property(listOf(task, 1, 5), machine, (set, { speed, ...options }) => {
      const tasks = set.map((task) => ({ ...task, core: 1 + (task.core % options.cores) }));
      const { log, values, spans } = runKernel(body, { ...options, stopTime, params: { arg: { tasks, speed } } });
      const timeBefore = (end, name) => sum(spans(name).map(([from, to]) => Math.max(0, Math.min(to, end) - from)));
      tasks.forEach(({ arrivals, segments }, index) => {
        const name = `t${index}`;
        for (const [time, received] of log(name)) expect(received).toBeCloseTo(speed * timeBefore(time, name), 9);
        expect(values(name)[1]).toBe(arrivals.length * sum(segments.map(({ cost }) => cost)));
      });

      // Two for a job, one for each suspension, and one more if that is a sleep.
      const perJob = ({ segments }) => 2 + segments.filter(({ sleep }) => sleep > 0).length;
      const charges = sum(tasks.map((task) => task.arrivals.length * perJob(task))) + log("suspended").length;
      expect(values("CShandler")[1]).toBeCloseTo(charges * options.overhead, 9);

      for (let core = 1; core <= options.cores; core++) {
        const names = tasks.flatMap((task, index) => (task.core === core ? [`t${index}`] : []));
        if (options.cores === 1 && options.overhead > 0) names.push("CShandler");
        const used = names.flatMap((name) => spans(name)).sort(([a], [b]) => a - b);
        expect(used.filter(([from], index) => index > 0 && from < used[index - 1][1])).toEqual([]);
      }
    }),
  );
});

test.each([
  ["prioFP", "priority"],
  ["prioDM", "deadline"],
  ["prioEDF", "absDeadline"],
])("%s is the priority function that returns a task's %s, whatever the tasks do", (policy, field) => {
  const action = fc.constantFrom("lock", "sleep", "take", "give", "kill", "setPriority", "setDeadline", "work");
  const task = fc.record({
    period,
    priority: upTo(3),
    kind: fc.constantFrom("plain", "plain", "solid", "soft", "hard", "total", "remote"),
    steps: listOf(fc.record({ action, amount: upTo(6) }), 1, 4),
  });
  const body = `const hasJob = new Set();
    tt.createMonitor("m"); tt.createSemaphore("s", 1); tt.createTBS("total", 0.25);
    tt.createCBS("soft", 1, 4, 0); tt.createCBS("hard", 1.5, 5, 1);
    tt.createHandler("h", 1, function* () { yield 0.25; tt.give("s"); }); tt.createPeriodicTimer("timer", 3, "h");
    arg.forEach(({ period, priority, kind, steps }, i) => {
      const name = "t" + i;
      tt.createPeriodicTask(name, 0, period, priority, function* () {
        for (const { action, amount } of steps) {
          const victim = "t" + (amount % arg.length);
          if (action === "lock") yield tt.enterMonitor("m");
          if (action === "take" || action === "give") tt[action]("s");
          if (action === "sleep" || action.startsWith("set")) tt[action](amount, victim);
          if (action === "kill" && victim !== name && hasJob.has(victim)) tt.killJob(victim);
          yield amount / 4;
          if (action === "lock") tt.exitMonitor("m");
        }
      });
      tt.setWCET(1, name); tt.attachWCETHandler(name, "h");
      if (kind === "solid") tt.nonPreemptible(name);
      if (kind === "soft" || kind === "hard") tt.attachCBS(name, kind);
      if (kind === "total") tt.attachTBS(name, kind);
      if (kind === "remote") tt.setCPUAffinity(name, 2);
      tt.attachHook(name, "release", () => hasJob.add(name));
      tt.attachHook(name, "finish", () => hasJob.delete(name));
    });`;
  fc.assert(
    fc.property(listOf(task, 3, 6), fc.constantFrom(0, 0.125), (tasks, overhead) => {
      const scheduleUnder = (given) =>
        runKernel(body, { policy: given, overhead, cores: 2, stopTime: 60, params: { arg: tasks } }).results.schedule;
      expect(scheduleUnder(policy)).toEqual(scheduleUnder(`(task) => task.${field}`));
    }),
    { seed: 3, numRuns: 10 },
  );
});
