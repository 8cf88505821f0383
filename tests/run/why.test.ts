import { describe, expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { checkDiagram } from "../../src/compile/check";
import { seriesKey } from "../../src/run/record";
import { answer } from "../../src/run/why/answer";
import { CauseTable } from "../../src/run/why/cause-table";
import { latenciesOf } from "../../src/run/why/latencies";
import { questionOf } from "../../src/run/why/question";
import { block, finish, init, model, simulate } from "../support/simulate";

/** Asks as the IDE does: in the record of an ordinary run, and then of a replay that goes no further than it must. */
function asking(document, options = {}) {
  const run = finish(document, { ...options, recordDetails: true });
  const why = (key, time, column?) => {
    const series = run.record.series.find(({ info }) => seriesKey(info) === key && info.kind !== "gauge");
    const question = questionOf(run.record, series ? { series, column, time } : { path: [key], time }, run.endTime);
    if (question.kind === "refusal") return question;
    const { record } = finish(document, {
      ...options,
      recordDetails: true,
      recordCauses: true,
      stopTime: question.until,
    });
    return answer({ record, causes: new CauseTable(record), netlist: checkDiagram(document).netlist }, question);
  };
  return { run, why };
}

const told = ({ links }) => links.map(({ text, seconds }) => (seconds > 0 ? [text, seconds] : text));

function oneKernel(body, { blocks = [], wires = [] } = {}) {
  const cpu = block("cpu", "kernel", { init: "k.ts", inputs: 1, outputs: 1 });
  return model({ blocks: [cpu, ...blocks], wires, files: { "k.ts": init(body) } });
}

function canLoop(...assignments) {
  const { model: document, folder } = loadModelFile("public/examples/can-loop/model.tickloom.json", assignments);
  return asking(document, { readFile: folderReader(folder) });
}

describe("with vector ports", () => {
  const vectorKernel = (id, params) => block(id, "kernel", { init: `${id}.ts`, vectorPorts: true, ...params });
  const writer = init(`for (const [channel, start] of [[1, 0.1], [2, 0.2]])
    tt.createTask("writer" + channel, start, 1, function* () { yield 0.01 * channel; tt.analogOut(channel, 1); });`);

  test("each element leads back to the job that wrote it", () => {
    const blocks = [vectorKernel("a", { outputs: 2 }), block("y", "scope")];
    const { why } = asking(model({ blocks, wires: ["a.out > y.in1"], files: { "a.ts": writer } }));
    expect(told(why("y", 0.5, 0))).toEqual(["The job arrived", ["Ran", 0.01], "Wrote out1"]);
    expect(told(why("y", 0.5, 1))).toEqual(["The job arrived", ["Ran", 0.02], "Wrote out2"]);
  });

  test("triggers that fire together keep their own causes", () => {
    const files = {
      "a.ts": init(`for (const channel of [1, 2])
        tt.createTask("writer" + channel, 0.1, 1, function* () { tt.analogOut(channel, 1); });`),
      "b.ts": init(`for (const channel of [1, 2]) {
        tt.createHandler("h" + channel, channel, function* () { tt.analogOut(channel, 1); });
        tt.attachTriggerHandler(channel, "h" + channel);
      }`),
    };
    const blocks = [
      vectorKernel("a", { outputs: 2 }),
      vectorKernel("b", { triggers: 2, outputs: 2 }),
      block("y", "scope"),
    ];
    const { why } = asking(model({ blocks, wires: ["a.out > b.trigger", "b.out > y.in1"], files }));
    expect([0, 1].map((column) => why("y", 0.5, column).links[0].actor)).toEqual([
      "a/writer1, job 1",
      "a/writer2, job 1",
    ]);
  });
});

describe("the CAN loop", () => {
  test("on an idle bus, an actuation is three executions and two frames of 80 bits at 80 kbit/s after its sample", () => {
    const { run, why } = canLoop("load=0");
    const found = why("angle", 0.105, 1);
    expect(told(found)).toEqual([
      "The job arrived",
      "Sampled in1",
      ["Ran", 0.0001],
      "Sent a message",
      ["Transmitted", 0.001],
      ["Ran", 0.0005],
      "Sent a message",
      ["Transmitted", 0.001],
      ["Ran", 0.0001],
      "Wrote out1",
    ]);
    expect([found.links[0].time, found.latency]).toEqual([0.1, 0.0027]);
    expect(new Set(run.logs["actuator/latency"].map(([, age]) => age))).toEqual(new Set([0.0027]));
  });

  test.each(["can", "ethernet", "tdma", "fdma", "roundRobin", "switchedEthernet", "flexRay", "profinet"])(
    "on %s the links of the longest latency add up to it, and lead back to its sample",
    (protocol) => {
      const { run, why } = canLoop(`protocol=${protocol}`, "load=0.2");
      const [{ log, ages }] = latenciesOf(run.record);
      const longest = why("actuator/latency", log.times.at(ages.ownerOfMost));
      expect(longest.latency).toBe(ages.most);
      expect(told(longest)).toEqual(expect.arrayContaining(["Sampled in1", "Wrote out1"]));
      expect(told(longest).flat()).not.toContain("Waited to be picked up");
      // The causes of a write know nothing of the stamp, and must agree with it.
      const [time, age] = run.logs["actuator/latency"][10];
      expect(why("actuator", time).latency).toBe(age);
    },
  );
});

const PREEMPTED = `tt.createTask("low", 0, 1, function* () { yield 0.1; tt.analogIn(1);
  yield 0.2;
  tt.analogOut(1, 3); });
tt.createTask("high", 0.2, 1, function* () { yield 0.05; });
tt.setPriority(2, "low"); tt.setPriority(1, "high");`;

test("a write names who preempted its job, and the lines that sampled and wrote", () => {
  const found = asking(oneKernel(PREEMPTED)).why("cpu", 1);
  expect(told(found)).toEqual([
    "The job arrived",
    ["Ran", 0.1],
    "Sampled in1",
    ["Ran", 0.1],
    ["Preempted by high", 0.05],
    ["Ran", 0.1],
    "Wrote out1",
  ]);
  expect([found.links[2].code, found.links[6].code]).toEqual([2, 4].map((line) => ({ file: "k.ts", line })));
});

test("a job's chain ends with it, and its latency is its response time", () => {
  const found = asking(oneKernel(PREEMPTED)).why("cpu/low", 0.05);
  expect([told(found).at(-1), found.latency]).toEqual(["Finished", 0.35]);
});

test("behind a saturation, the change is put down to the write that made it, not to a later one", () => {
  const body = `let n = 0; tt.createPeriodicTask("t", 0.1, 0.1, () => (tt.analogOut(1, ++n), -1));`;
  const blocks = [block("limit", "saturation", { lower: 0, upper: 2 }), block("y", "scope")];
  const { why } = asking(oneKernel(body, { blocks, wires: ["cpu.out1 > limit.in", "limit.out > y.in1"] }));
  expect(why("y", 0.95, 0).title).toBe("cpu wrote out1 at 0.2 s");
  expect(why("y", 0.05, 0).kind).toBe("refusal");
});

test("an open input, a signal that nothing writes, and one not yet written each say so", () => {
  const blocks = [
    block("wave", "sine", { frequency: [1, 2] }),
    block("y", "scope", { inputs: 3 }),
    block("bare", "scope", { inputs: 2 }),
  ];
  const { why } = asking(oneKernel("", { blocks, wires: ["wave.out > y.in1", "cpu.out1 > y.in3"] }));
  expect(why("y", 0.5, 1).reason).toMatch(/^No stepwise output drives wave/);
  expect(why("y", 0.5, 2).reason).toMatch(/^The input "in2" of y is open, and reads 0\./);
  expect(why("y", 0.5, 3).reason).toMatch(/^No output that drives .* has been written/);
  expect(why("bare", 0.5).reason).toMatch(/^The inputs "in1" and "in2" of bare are open/);
});

test("a letter lies in its mailbox until a job comes for it, and the first posted is the first taken", () => {
  const body = `tt.createMailbox("box");
    tt.createTask("a", 0, 1, function* () { yield 0.1; tt.tryPost("box", 1); yield 0.1; tt.tryPost("box", 2); });
    tt.createTask("b", 0.5, 1, function* () { const x = tt.tryFetch("box"); yield 0.1; tt.analogOut(1, x); });`;
  expect(told(asking(oneKernel(body)).why("cpu", 1))).toEqual([
    "The job arrived",
    ["Ran", 0.1],
    'Posted to "box"',
    ["Lay in the mailbox", 0.4],
    ["Ran", 0.1],
    "Wrote out1",
  ]);
});

test("a task that loops for ever is told from its last waking", () => {
  const body = `tt.createTask("t", 0, 9, function* () { for (let n = 1; ; n++) { yield tt.sleep(0.2); yield 0.1; tt.analogOut(1, n); } });`;
  const { why } = asking(oneKernel(body));
  expect(told(why("cpu/t", 0.55))).toEqual(["Woke from a sleep", ["Ran", 0.1], "Went to sleep"]);
  const found = why("cpu", 0.95);
  expect([found.links[0].time, told(found)]).toEqual([0.8, ["Woke from a sleep", ["Ran", 0.1], "Wrote out1"]]);
});

test("a chain as long as the run is cut, and says so", () => {
  const body = `tt.createTask("t", 0, 1, function* () { yield 0.001; tt.createJob("t"); });`;
  expect(asking(oneKernel(body)).why("cpu/t", 0.9).isCut).toBe(true);
});

/** Node 1 has the bus during 0–0.1 s. Node 2 stamps at 0.05 s, and so sends during 0.1–0.3 s. */
function contention(network = {}) {
  const bodies = [
    `tt.createTask("t", 0, 1, () => (tt.sendMsg(2, 0, 100), -1));`,
    `tt.createTask("t", 0.05, 1, () => (tt.sendMsg(3, tt.stamp("s"), 200), -1));`,
    `tt.createTask("t", 1, () => (tt.reached(tt.getMsg().data), -1)); tt.attachNetworkHandler("t");`,
  ];
  const kernel = (node, clock = {}) =>
    block(`n${node}`, "kernel", { init: `${node}.ts`, networks: [[1, node]], ...clock });
  return model({
    blocks: [
      block("bus", "network", { protocol: "can", nodes: 3, rate: 1000, minFrameSize: 1, ...network }),
      kernel(1),
      kernel(2),
      kernel(3, { clockOffset: 5, clockDrift: 0.1 }),
    ],
    files: Object.fromEntries(bodies.map((body, index) => [`${index + 1}.ts`, init(body)])),
  });
}

test("a frame waits for the one on the bus, and says whose that is", () => {
  const found = asking(contention()).why("bus/node2", 0.2);
  expect(told(found).slice(2)).toEqual([
    ["Waited for the bus", 0.05],
    ["Transmitted", 0.2],
    "Delivered to node 3 (n3)",
  ]);
  expect(found.links[2].detail).toContain("node 1 (n1) for 50 ms");
});

test("a lost frame's chain ends with the reason", () => {
  expect(told(asking(contention({ lossProbability: 1 })).why("bus/node2", 0.2)).at(-1)).toMatch(/^Lost: /);
});

describe("a stamp", () => {
  test("ages in simulation time, whatever the receiver's clock reads", () => {
    expect(finish(contention()).logs).toEqual({ "n3/s": [[0.3, 0.25]] });
  });

  test("that is passed in a variable is still accounted for in full", () => {
    const body = `let token; tt.createTask("a", 0.1, 1, () => ((token = tt.stamp("s")), -1));
      tt.createTask("b", 0.4, 1, function* () { yield 0.2; tt.reached(token); });`;
    expect(told(asking(oneKernel(body)).why("cpu/s", 1))).toEqual([
      'Stamped "s"',
      ["Waited to be picked up", 0.3],
      "The job arrived",
      ["Ran", 0.2],
      'Reached with "s"',
    ]);
  });

  test.each([
    ["tt.reached(3);", "It must be a token from tt.stamp."],
    ['tt.reached({ name: "s", time: 1 });', "It must be a token from tt.stamp."],
    ["tt.stamp();", "The stamp's name"],
    ['tt.createLog("s"); tt.reached(tt.stamp("s"));', "Rename one of them."],
  ])("is checked: %s", (body, message) => {
    expect(simulate(oneKernel(body)).message).toContain(message);
  });
});

test("recording causes changes no result", () => {
  expect(finish(contention(), { recordCauses: true })).toEqual(finish(contention()));
});
