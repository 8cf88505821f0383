// The kernel and the wired network. TrueTime 2.0's C++, outside Simulink, does 0.55 of these jobs or 0.04 of these frames for each of the yardstick's transitions.
import { workDone } from "../measure.js";
import { pholdYardstick } from "../peers.js";

const CPU = `const JOBS_PER_SECOND = [2500, 2000, 1250, 1000, 800, 800, 500, 500, 400, 250];
export default function (tt) {
  tt.initKernel("prioEDF");
  let done = 0;
  JOBS_PER_SECOND.forEach((rate, index) => {
    const name = "task" + (index + 1);
    const period = 1 / rate;
    tt.createPeriodicTask(name, 0, period, (segment) => {
      if (segment === 1) return 0.035 * period;
      if (segment === 2) return 0.05 * period;
      done += 1;
      return -1;
    });
    tt.noSchedule(name);
  });
  tt.createLog("done");
  tt.createHandler("report", 1, () => (tt.logValue("done", done), -1));
  tt.createTimer("end", 100.00001, "report");
}`;

/** Ten periodic tasks of two segments load one processor to 85%. */
export const edfTasks = {
  name: "edf-10-tasks",
  unit: "jobs",
  model: () => ({
    settings: { stopTime: 100.00002 },
    blocks: [{ id: "cpu", type: "kernel", params: { init: "cpu.ts" } }],
    files: { "cpu.ts": CPU },
  }),
  work: (results) => workDone(results, 1_000_000),
  peer: pholdYardstick,
  floor: 0.2,
};

const NODES = 20;
const NODE = `export default function (tt, { node }) {
  tt.initKernel("prioFP");
  tt.createPeriodicTask("send", node * 0.000047, 0.0025, (segment) => {
    if (segment === 1) return 0.00002;
    tt.sendMsg((node % ${NODES}) + 1, 0, 100);
    return -1;
  });
  let done = 0;
  tt.createHandler("receive", 1, (segment) => {
    if (segment > 1) return -1;
    if (tt.getMsg()) done += 1;
    return 0.000005;
  });
  tt.attachNetworkHandler("receive");
  tt.noSchedule("send");
  tt.noSchedule("receive");
  tt.createLog("done");
  tt.createHandler("report", 2, () => (tt.logValue("done", done), -1));
  tt.createTimer("end", 24.9999, "report");
}`;

/** Twenty kernels in a ring load a CAN bus to 80%. */
export const canNodes = {
  name: "can-20-nodes",
  unit: "frames",
  model: () => ({
    settings: { stopTime: 24.99995 },
    blocks: [
      { id: "bus", type: "network", params: { nodes: NODES, protocol: "can", rate: 1e6, minFrameSize: 47 } },
      ...Array.from({ length: NODES }, (_, index) => ({
        id: `n${index + 1}`,
        type: "kernel",
        params: { init: "node.ts", arg: { node: index + 1 }, networks: [[1, index + 1]] },
      })),
    ],
    files: { "node.ts": NODE },
  }),
  work: (results) => workDone(results, 200_000),
  peer: pholdYardstick,
  floor: 0.04,
};
