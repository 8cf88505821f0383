// How the cost of a job grows with the length of the run and the number of tasks.
import { medianRates, tickloom } from "./measure.js";

// Each ten tasks have these rates, which add up to 10,000 jobs a second. More tasks are slowed to keep that sum.
const INIT = `const RATES = [2500, 2000, 1250, 1000, 800, 800, 500, 500, 400, 250];
export default function (tt, { tasks, policy, seconds }) {
  tt.initKernel(policy);
  let done = 0;
  for (let index = 0; index < tasks; index++) {
    const period = tasks / 10 / RATES[index % 10];
    const name = "task" + index;
    tt.createPeriodicTask(name, 0, period, (segment) => {
      if (segment < 3) return ((segment === 1 ? 0.35 : 0.5) * period) / tasks;
      done++;
      return -1;
    });
    tt.setPriority(period, name);
    tt.noSchedule(name);
  }
  tt.createLog("done");
  tt.createHandler("report", 1, () => (tt.logValue("done", done), -1));
  tt.createTimer("end", seconds, "report");
}`;

const CASES = [
  ...[5e5, 2e6, 8e6].map((jobs) => ({ policy: "prioEDF", tasks: 10, jobs })),
  ...[100, 1000].map((tasks) => ({ policy: "prioEDF", tasks, jobs: 2e6 })),
  ...[10, 100, 1000].map((tasks) => ({ policy: "prioFP", tasks, jobs: 2e6 })),
];

function contender({ policy, tasks, jobs }) {
  const seconds = jobs / 10_000;
  const cpu = { id: "cpu", type: "kernel", params: { init: "cpu.ts", arg: { tasks, policy, seconds } } };
  return tickloom({ settings: { stopTime: seconds }, blocks: [cpu], files: { "cpu.ts": INIT } }, jobs);
}

const rates = medianRates(CASES.map(contender));
console.table(CASES.map((entry, index) => ({ ...entry, "ns a job": Math.round(1e9 / rates[index]) })));
