import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { medianRates } from "./measure.js";

const [JOBS, PERIOD] = [1e6, 0.006];
const MOST_RATIO = 3;

// A PID controller that closes its loop around a first-order plant of its own, so that only the task is measured.
const MATLAB = {
  "pid_init.m": `function pid_init(stop)
ttInitKernel('prioFP');
data = struct('K', 0.96, 'Ti', 0.12, 'Td', 0.049, 'beta', 0.5, 'N', 10, 'h', ${PERIOD}, ...
  'u', 0, 'Iold', 0, 'Dold', 0, 'yold', 0, 'x', 0, 'jobs', 0);
ttCreatePeriodicTask('pid', 0, ${PERIOD}, 'pid_code', data);
ttNoSchedule('pid');
ttCreateLog('done', 'done', 2);
ttCreateHandler('report', 1, 'report_code');
ttCreateTimer('end', stop, 'report');`,
  "pid_code.m": `function [exectime, data] = pid_code(segment, data)
switch segment
  case 1
    r = ttAnalogIn(1) + sign(mod(data.jobs, 200) - 99.5);
    y = ttAnalogIn(2) + data.x;
    data = pid_step(data, r, y);
    exectime = 0.002;
  case 2
    ttAnalogOut(1, data.u);
    data.x = 0.99 * data.x + 0.01 * data.u;
    data.jobs = data.jobs + 1;
    exectime = -1;
end`,
  "pid_step.m": `function data = pid_step(data, r, y)
P = data.K * (data.beta * r - y);
I = data.Iold;
D = data.Td / (data.N * data.h + data.Td) * data.Dold + data.N * data.K * data.Td / (data.N * data.h + data.Td) * (data.yold - y);
data.u = max(-10, min(10, P + I + D));
data.Iold = data.Iold + data.K * data.h / data.Ti * (r - y);
data.Dold = D;
data.yold = y;`,
  "report_code.m": `function [exectime, data] = report_code(segment, data)
pid = ttGetData('pid');
ttLogValue('done', pid.jobs);
ttLogValue('done', pid.u);
exectime = -1;`,
};

const TYPESCRIPT = {
  "pid.ts": `function step(data, r, y) {
  const P = data.K * (data.beta * r - y);
  const I = data.Iold;
  const D = data.Td / (data.N * data.h + data.Td) * data.Dold + data.N * data.K * data.Td / (data.N * data.h + data.Td) * (data.yold - y);
  data.u = Math.max(-10, Math.min(10, P + I + D));
  data.Iold = data.Iold + data.K * data.h / data.Ti * (r - y);
  data.Dold = D;
  data.yold = y;
}
export default function (tt, stop) {
  tt.initKernel("prioFP");
  const pid = { K: 0.96, Ti: 0.12, Td: 0.049, beta: 0.5, N: 10, h: ${PERIOD}, u: 0, Iold: 0, Dold: 0, yold: 0, x: 0, jobs: 0 };
  tt.createPeriodicTask("pid", 0, ${PERIOD}, (segment, data) => {
    if (segment === 1) {
      step(data, tt.analogIn(1) + Math.sign((data.jobs % 200) - 99.5), tt.analogIn(2) + data.x);
      return 0.002;
    }
    tt.analogOut(1, data.u);
    data.x = 0.99 * data.x + 0.01 * data.u;
    data.jobs = data.jobs + 1;
    return -1;
  }, pid);
  tt.noSchedule("pid");
  tt.createLog("done");
  tt.createHandler("report", 1, () => (tt.logValue("done", pid.jobs), tt.logValue("done", pid.u), -1));
  tt.createTimer("end", stop, "report");
}`,
};

const folder = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const PRINT_CPU_TIME = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => { const { user, system } = process.cpuUsage(); console.log("\\n" + (user + system)); });`;

/** The processor time of a whole process, in nanoseconds, and the controller's last output. */
function run(files, jobs) {
  const file = join(folder, "model.tickloom.json");
  const stopTime = (jobs - 0.5) * PERIOD;
  const cpu = {
    id: "cpu",
    type: "kernel",
    params: { init: Object.keys(files)[0], arg: stopTime, inputs: 2, outputs: 1 },
  };
  writeFileSync(file, JSON.stringify({ format: "tickloom/1", settings: { stopTime }, blocks: [cpu], files }));
  const args = ["--import", PRINT_CPU_TIME, "dist/cli/tickloom.js", "run", file, "--json"];
  const lines = String(execFileSync(process.execPath, args, { stdio: "pipe" }))
    .trim()
    .split("\n");
  const nanoseconds = 1000 * Number(lines.pop());
  const [[, done], [, output]] = JSON.parse(lines.join("\n")).logs["cpu/done"];
  if (done !== jobs) throw new Error(`The task did ${done} jobs, not ${jobs}.`);
  return { nanoseconds, output };
}

const outputs = new Set();
/** Less what it takes to start. */
const costOf = (files) => () => {
  const [long, short] = [run(files, JOBS), run(files, 1)];
  outputs.add(long.output);
  return (long.nanoseconds - short.nanoseconds) / (JOBS - 1);
};

const [typescript, matlab] = medianRates([costOf(TYPESCRIPT), costOf(MATLAB)]);
if (outputs.size > 1) throw new Error(`The twins disagree: ${[...outputs].join(" and ")}.`);
console.table({ TypeScript: { "ns a job": Math.round(typescript) }, MATLAB: { "ns a job": Math.round(matlab) } });
console.log(
  `A PID task in MATLAB takes ${(matlab / typescript).toFixed(2)} times the processor time. The aim is ${MOST_RATIO} at most.\n`,
);
