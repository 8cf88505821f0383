import type { Kernel } from "tickloom";

const LOOPS = [
  { name: "control1", start: 0, period: 0.006 },
  { name: "control2", start: 0, period: 0.005 },
  { name: "control3", start: 1, period: 0.0035 },
];
const COST = 0.002;
const [GAIN, DAMPING, MOST_DRIVE] = [1, 0.045, 2];
const SCHEDULER_PERIOD = 0.05;

export default function init(tt: Kernel, { feedback, targetLoad }: { feedback: boolean; targetLoad: number }) {
  tt.initKernel("prioFP");

  const loops = LOOPS.map((loop) => ({ ...loop, jobs: 0 }));
  loops.forEach((loop, index) => {
    let lastAngle = 0;
    tt.createPeriodicTask(loop.name, loop.start, loop.period, function* () {
      const angle = tt.analogIn(index + 2);
      const drive = GAIN * (tt.analogIn(1) - angle) - (DAMPING * (angle - lastAngle)) / tt.getPeriod();
      lastAngle = angle;
      yield COST;
      tt.analogOut(index + 1, Math.min(Math.max(drive, -MOST_DRIVE), MOST_DRIVE));
      loop.jobs++;
    });
    tt.setPriority(loop.period, loop.name);
  });

  tt.createLog("requested load");
  tt.createPeriodicTask("scheduler", 0.01, SCHEDULER_PERIOD, function* () {
    yield 0.0002;
    // It is not told the costs: it measures them.
    const active = loops.filter(({ jobs }) => jobs > 0);
    const nominalLoad = active.reduce((sum, { name, jobs, period }) => sum + tt.getCPUTime(name) / jobs / period, 0);
    const stretch = feedback ? Math.max(1, nominalLoad / targetLoad) : 1;
    for (const { name, period } of active) {
      tt.setPeriod(stretch * period, name);
      tt.setDeadline(stretch * period, name);
    }
    tt.logValue("requested load", nominalLoad / stretch);
  });
}
