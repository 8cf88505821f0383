import { expect, test, vi } from "vitest";
import { serveRun } from "../../src/run/serve";
import { Simulation } from "../../src/run/simulation";
import { stateAt, valueAt } from "../../src/run/statistics";
import { taskFigures } from "../../src/run/tasks/figures";
import { traceEvents } from "../../src/run/trace-events";
import { block, finish, init, model } from "../support/simulate";

const MEGABYTE = 2 ** 20;
const small = { limits: { bytes: MEGABYTE, consoleLines: 1000 }, recordDetails: true };
const kernel = (body, ...blocks) => ({
  blocks: [block("cpu", "kernel", { init: "k.ts" }), ...blocks],
  files: { "k.ts": init(body) },
});
/** An atomic model that runs `body` with n = 0, 1, … at each millisecond. */
const ticking = (body, stopTime = 1) =>
  model({
    stopTime,
    blocks: [block("a", "atomic", { code: "a.ts" })],
    files: {
      "a.ts": `import { mark } from "tickloom"; export default ({ log }) =>
        ({ initial: 0, timeAdvance: () => 0.001, output() {}, external() {}, internal(n) { ${body}; return n + 1; } });`,
    },
  });
const bytesOfRows = ({ series }) =>
  series.reduce((sum, { length, columns }) => sum + 8 * length * (columns.length + 1), 0);

test("what fills the record stops and is named, while a sparse log and the console go on", () => {
  const results = finish(
    model({
      ...kernel(
        `tt.createLog("end");
         tt.createHandler("h", 1, () => (tt.logValue("end", 7), console.log("bye"), -1)); tt.createTimer("t", 0.99, "h");`,
        block("t", "clock"),
        block("y", "scope", { sampleTime: 1e-5 }),
      ),
      wires: ["t.out > y.in1"],
    }),
    small,
  );
  const [y] = results.record.ofKind("signal");
  expect(bytesOfRows(results.record)).toBeLessThan(MEGABYTE);
  expect(bytesOfRows(results.record)).toBeGreaterThan(0.75 * MEGABYTE);
  expect(results.notices).toEqual([expect.stringContaining(`limit of 1 MB at t = ${y.cutAt} s`)]);
  expect(results.notices[0]).toMatch(/filled it: the scope "y" \(9\d%\)\./);
  expect([valueAt(y, 0, 0.25), valueAt(y, 0, 0.9)]).toEqual([0.25, undefined]);
  expect(results.logs["cpu/end"]).toEqual([[0.99, 7]]);
  expect(results.console).toEqual([[0.99, "cpu", "bye"]]);
});

test("loads, misses and traces count only the time that is recorded", () => {
  // A job of "slow" is always under way, and ends before its deadline: R = 0.45 / (1 − 0.5) = 0.9.
  const { record, notices } = finish(
    model({
      stopTime: 1,
      ...kernel(`tt.createPeriodicTask("fast", 0, 1e-4, (segment) => (segment === 1 ? 5e-5 : -1)); tt.setPriority(1, "fast");
        tt.createPeriodicTask("slow", 0, 1, (segment) => (segment === 1 ? 0.45 : -1)); tt.setPriority(2, "slow");`),
    }),
    small,
  );
  expect(notices).toEqual([expect.stringContaining("all schedules, jobs and frames")]);
  const figures = taskFigures(record, 1);
  expect(figures.map(({ load, misses }) => [load, misses])).toEqual(Array(2).fill([expect.closeTo(0.5, 3), 0]));
  const { schedule } = figures[0];
  expect(stateAt(schedule, 0.9)).toBeUndefined();
  const last = [...traceEvents(record, 1)].reduce((end, { ts = 0, dur = 0 }) => Math.max(end, ts + dur), 0);
  expect(last / 1e6).toBeCloseTo(schedule.cutAt, 4);
});

test("once the reserve is used up too, everything stops", () => {
  const code = 'for (let row = 0; row < 100; row++) log(n < 600 ? "early" : "late", row); console.log(n)';
  const results = finish(ticking(code), small);
  expect(results.notices).toEqual([
    expect.stringMatching(/neared its limit.*the log "a\/early"/),
    expect.stringMatching(/reached its limit of 1 MB at t = 0\.6.*all later rows/),
  ]);
  expect(bytesOfRows(results.record)).toBeLessThan(MEGABYTE);
  expect(results.console.at(-1)[0]).toBeLessThan(0.7);
  expect(results.endTime).toBe(1);
});

test("texts count by their length", () => {
  const { logs, notices } = finish(ticking('log("text", "x".repeat(10_000))'), small);
  expect(logs["a/text"].length).toBeLessThan(MEGABYTE / 20_000);
  expect(notices).toEqual([expect.stringContaining('the log "a/text"')]);
});

test("the console keeps so many lines and so many bytes, and each line whole", () => {
  const few = finish(ticking("console.log(n)"), { limits: { bytes: MEGABYTE, consoleLines: 3 } });
  expect(few.console).toHaveLength(3);
  expect(few.notices).toEqual([expect.stringMatching(/keeps 3 lines.*t = 0.004 s/)]);

  const long = finish(ticking('console.log("x".repeat(10_500)); log("n", n)'), small);
  expect(long.console[0][2]).toBe("x".repeat(10_500));
  expect(long.console.length).toBeLessThan(MEGABYTE / 4 / 20_000);
  expect(long.notices).toEqual([expect.stringContaining("The console keeps")]);
  expect(long.logs["a/n"]).toHaveLength(1000);
});

test.each([
  ["log", 'log("n" + n, n)'],
  ["mark", 'mark("n" + n, undefined)'],
])("a new name for each %s has an end", (kind, call) => {
  const { record, notices } = finish(ticking(call, 10.1), { recordDetails: true });
  expect(record.ofKind(kind)).toHaveLength(10_000);
  expect(notices).toEqual([expect.stringMatching(`10,000 ${kind}s.*"a".*t = 10.001 s`)]);
});

test("a run waits for a reader that has fallen behind", () => {
  const [slices, waiting] = [[], []];
  const made = vi.spyOn(Simulation.prototype, "report");
  const obey = serveRun({ send() {}, later: (slice) => slices.push(slice) });
  try {
    obey({ kind: "start", model: ticking("", 1e6), options: {}, speed: 1 });
    // Each of these is answered with a report.
    for (let count = 0; count < 19; count++) obey({ kind: "resume" });
    slices.pop()();
    waiting.push(slices.length);
    obey({ kind: "received" });
    obey({ kind: "received" });
    waiting.push(slices.length);
  } finally {
    made.mock.contexts[0].dispose();
    made.mockRestore();
  }
  expect(waiting).toEqual([0, 1]);
});
