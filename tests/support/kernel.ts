import { block, finish, model } from "./simulate";

/**
 * Line 1 of every init file. `busy(1, 2)` is code with segments of those lengths. `task` creates a task with a
 * priority, a deadline of 100 s and one job at `start`, or none if that is negative. `at` runs a function in a handler.
 */
const PRELUDE = [
  "const busy = (...times) => function* () { yield* times; };",
  "const task = (name, start, priority, code) => { tt.createTask(name, start, 100, code); tt.setPriority(priority, name); };",
  "const at = (time, action) => { const name = `at ${time}`; tt.createHandler(name, 0, () => (action(), -1)); tt.createTimer(name, time, name); };",
].join(" ");

/**
 * A model with the kernel "cpu", whose init function has this body from line 2 of cpu.ts on. The `policy` is a name or
 * the text of a function. With `null`, the body must call `initKernel` itself.
 */
export function kernel(
  body,
  { policy = "prioFP", overhead = 0, cores = 1, stopTime = 20, params = {}, blocks = [], wires = [] } = {},
) {
  const given = policy?.startsWith("prio") ? `"${policy}"` : policy;
  const start = policy === null ? "" : `tt.setNumberOfCPUs(${cores}); tt.initKernel(${given}, ${overhead});`;
  return model({
    stopTime,
    blocks: [block("cpu", "kernel", { init: "cpu.ts", ...params }), ...blocks],
    wires,
    files: { "cpu.ts": `export default function (tt, arg) { ${PRELUDE} ${start}\n${body}\n}` },
  });
}

/** Runs `kernel(body, options)` to its end, and reads the results by the kernel's own names. */
export function runKernel(body, options = {}) {
  const results = finish(kernel(body, options));
  const states = (name) => results.schedule[`cpu/${name}`];
  /** The [from, to] in which it is in that state. One that lasts to the end of the run ends at Infinity. */
  const spans = (name, state = "running") =>
    states(name).flatMap(([from, shown], index, rows) =>
      shown === state ? [[from, rows[index + 1]?.[0] ?? Infinity]] : [],
    );
  return {
    results,
    states,
    spans,
    log: (name) => results.logs[`cpu/${name}`],
    values: (name) => results.logs[`cpu/${name}`].map(([, value]) => value),
    /** What the code printed, as "time text". */
    printed: results.console.map(([time, , text]) => `${time} ${text}`),
  };
}
