import fc from "fast-check";
import { expect, test } from "vitest";
import { taskCsvRow, taskFigures } from "../../src/run/tasks/figures";
import { storyOf } from "../../src/run/tasks/job-story";
import { worstResponse } from "../../src/run/tasks/response-time";
import { block, finish, init, model } from "../support/simulate";

function figuresOf(params, { stopTime = 12, code = undefined, drive = undefined } = {}) {
  const document = model({ stopTime, blocks: [block("cpu", "kernel", params)], files: { "k.ts": code ?? "" } });
  const { record } = finish(document, { recordDetails: true }, drive);
  const tasks = taskFigures(record, stopTime).map((task) => [
    task.schedule.info.name,
    { ...task, story: (job) => storyOf(record, task.schedule, task.jobs, job, stopTime) },
  ]);
  return Object.fromEntries(tasks);
}

const coded = (body, options = {}) =>
  figuresOf({ init: "k.ts", inputs: 1, outputs: 1 }, { code: init(body), ...options });

test("the analysis finds Lehoczky's worst response in the fifth job of the busy period", () => {
  expect(worstResponse({ cost: 62, period: 100 }, [{ cost: 26, period: 70 }])).toBe(118);
  expect(worstResponse({ cost: 63, period: 100 }, [{ cost: 27, period: 70 }])).toBe(Infinity);
});

test("the bound is reached by tasks that start together, and holds for any other starts", () => {
  const task = fc.record({
    period: fc.constantFrom(4, 5, 6, 8, 10, 12, 15, 20),
    cost: fc.integer({ min: 1, max: 4 }),
    start: fc.nat(6),
  });
  const sets = fc
    .array(task, { minLength: 2, maxLength: 4 })
    .filter((tasks) => tasks.reduce((sum, { period, cost }) => sum + (cost * 120) / period, 0) <= 120);
  fc.assert(
    fc.property(sets, fc.boolean(), (set, isTogether) => {
      const tasks = set.map((row, index) => ({
        ...row,
        name: `t${index}`,
        priority: index,
        start: isTogether ? 0 : row.start,
      }));
      for (const { jobs, bound } of Object.values(figuresOf({ tasks }, { stopTime: 250 }))) {
        if (isTogether) expect(jobs.response.most).toBe(bound().seconds);
        else expect(jobs.response.most).toBeLessThanOrEqual(bound().seconds);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

const TWO = `tt.createPeriodicTask("high", 0, 4, 1, function* () { yield 1; }, 0);
  tt.createPeriodicTask("low", 0, 7, 2, function* () { tt.analogIn(1); yield 1.5; tt.analogOut(1, 1); yield 0.5; }, 0);`;

test("each jitter is the spread of its own latency, also when the record comes in pieces", () => {
  const inPieces = (simulation, collect) => {
    while (!simulation.advance(1)) collect();
  };
  // Job 1 runs 1–3. Job 2 runs 7–8 and 9–10, and writes at 9.5.
  const { low } = coded(TWO, { drive: inPieces });
  expect(taskCsvRow(low)).toEqual(["cpu/low", expect.closeTo(4 / 12, 11), 2, 0, 3, 3, 3, 3, 1, 1, 0]);
  expect(low.jobs.inputOutputLatency).toMatchObject({ least: 1.5, most: 2.5, ownerOfMost: 1 });
  expect(low.jobs.startLatency.histogram(3)).toEqual({ from: 0, binWidth: 0.5, counts: [1, 0, 1] });
  expect([low.story(0), low.story(1)]).toMatchObject([
    { delayedBy: [{ name: "high", seconds: 1 }], preemptedBy: [] },
    { delayedBy: [], preemptedBy: [{ name: "high", seconds: 1 }] },
  ]);
});

test("a job misses if it is late, queued past its deadline or killed there, but not if it ends on it", () => {
  const { exact, late, killed } = coded(`
    tt.createTask("exact", 0, 1, function* () { yield 1; });
    tt.createTask("killed", 1, 1, function* () { yield 5; });
    tt.createHandler("h", 1, () => (tt.killJob("killed"), -1)); tt.attachDLHandler("killed", "h");
    tt.createPeriodicTask("late", 2, 2, function* () { yield 4; });`);
  // Of the jobs that arrive at 2, 4 … 12, two have ended, and only the last is not yet due.
  expect([exact.misses, killed.misses, late.misses]).toEqual([0, 1, 5]);
  expect([killed.jobs.response.count, killed.bound().reason]).toEqual([0, expect.stringContaining("killed")]);
  expect(late.story(1).queued).toBe(2);
  expect([1, 2, 6, 11].map((time) => late.jobs.jobAt(time))).toEqual([undefined, 0, 1, 2]);
});

test("deadlines are in simulation time, and follow setAbsDeadline", () => {
  const code = init('tt.createTask("t", 2, 10, function* () { yield 1; tt.setAbsDeadline(5); yield 1; });');
  const { t } = figuresOf({ init: "k.ts", clockDrift: 1 }, { code });
  expect([t.jobs.arrivals.at(0), t.jobs.missedDeadlines.at(0), t.misses]).toEqual([1, 2.5, 1]);
});

test("a blocked job tells who held the lock, and who ran meanwhile on its own core", () => {
  const code = `export default function (tt) { tt.setNumberOfCPUs(2); tt.initKernel("prioFP"); tt.createSemaphore("s", 1);
    function* locked() { yield tt.take("s"); yield 2; tt.give("s"); }
    [["high", 1, locked], ["medium", 1.5, function* () { yield 3; }], ["low", 0, locked], ["apart", 0, function* () { yield 9; }]]
      .forEach(([name, start, code], index) => (tt.createTask(name, start, 99, code), tt.setPriority(index, name)));
    tt.setCPUAffinity("apart", 2); }`;
  const { high, apart } = figuresOf({ init: "k.ts" }, { code });
  const meanwhile = [
    { name: "medium", seconds: 3 },
    { name: "low", seconds: 1 },
  ];
  expect(high.story(0)).toEqual({
    queued: 0,
    withoutEnergy: 0,
    delayedBy: [],
    preemptedBy: [],
    obstructions: [{ name: 'waits for the semaphore "s", taken by "low"', seconds: 4, meanwhile }],
  });
  expect([high.bound().reason, apart.bound().seconds]).toEqual([expect.stringContaining("semaphore"), 9]);
});

test.each([
  ['tt.nonPreemptible("low");', /"low" is non-preemptible/],
  ['tt.noSchedule("low");', /left out/],
  ['tt.attachHook("low", "finish", () => tt.setPriority(0));', /"low" changes/],
  ['tt.createCBS("c", 1, 2); tt.attachCBS("low", "c");', /CBS "c"/],
])("after %s there is no bound, and the reason is given", (extra, reason) => {
  expect(coded(`${TWO} ${extra}`).high.bound().reason).toMatch(reason);
});

test("handlers count in the bound", () => {
  const { high } = coded(
    `${TWO} tt.createHandler("h", 9, function* () { yield 0.25; }); tt.createPeriodicTimer("t", 0.1, 1, "h");`,
  );
  expect(high.bound().seconds).toBe(1.5);
});

test("an outage is no load, and a job tells of it", () => {
  const { record } = finish(
    model({
      stopTime: 10,
      blocks: [
        block("cpu", "kernel", { tasks: [{ name: "t", period: 10, cost: 3 }] }),
        block("mains", "pulse", { period: 5, duty: 0.4 }),
      ],
      wires: ["mains.out > cpu.energy"],
    }),
    { recordDetails: true },
  );
  const [{ schedule, jobs, load }] = taskFigures(record, 10);
  expect([load, jobs.response.most, storyOf(record, schedule, jobs, 0, 10).withoutEnergy]).toEqual([0.3, 6, 3]);
});
