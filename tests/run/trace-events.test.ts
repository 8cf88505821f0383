import { expect, test } from "vitest";
import { traceEventsJson } from "../../src/run/trace-events";
import { block, finish, init, model } from "../support/simulate";

test("the trace has a job's slice, its miss and its frame, in microseconds", () => {
  const body = `tt.createTask('say "hi"', 0.001, 0.002, function* () { yield 0.003; tt.sendMsg(2, 7, 100); });`;
  const blocks = [
    block("cpu", "kernel", { init: "k.ts", networks: [[1, 1]] }),
    block("peer", "kernel", { init: "idle.ts", networks: [[1, 2]] }),
    block("bus", "network", { protocol: "can", nodes: 2, rate: 100000, minFrameSize: 1 }),
  ];
  const { record } = finish(model({ blocks, files: { "k.ts": init(body), "idle.ts": init("") } }), {
    recordDetails: true,
  });
  const { traceEvents } = JSON.parse([...traceEventsJson(record, 1)].join(""));
  const { pid, tid } = traceEvents.find(({ args }) => args?.name === 'say "hi"');
  expect(traceEvents).toContainEqual({ ph: "M", name: "process_name", pid, args: { name: "cpu" } });
  expect(traceEvents.filter((event) => event.tid === tid && event.ph !== "M")).toMatchObject([
    { ph: "X", name: "running", ts: 1000, dur: 3000 },
    { ph: "i", name: "arrival", ts: 1000 },
    { ph: "i", name: "deadline missed", ts: 3000 },
  ]);
  // 100 bits at 100 kbit/s.
  expect(traceEvents.filter(({ cat }) => cat === "frame")).toMatchObject([
    { ph: "b", name: "node 1 to 2", ts: 4000, args: { bits: 100, payload: "7", outcome: "node 2: delivered" } },
    { ph: "e", name: "node 1 to 2", ts: 5000 },
  ]);
});
