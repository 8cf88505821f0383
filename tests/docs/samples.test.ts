import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PROTOCOLS } from "../../src/blocks/networks/wired-protocols";
import { BLOCKS } from "../../src/blocks/registry";
import { parseModel } from "../../src/model/read";
import { planOf, runCount } from "../../src/run/sweep/plan";
import { storyOf } from "../../src/run/world/story";
import { block, finish, init, model, PLAYER, simulate } from "../support/simulate";
import { simulinkFile } from "../support/simulink";
import { TANK, TANK_CODE } from "../support/truetime-project";
import { PAGES, samplesOf, textOf } from "./manual";
import { folderWith, shell } from "./shell";

/** tests/cli/api.test.ts runs those of the API, in a project that has installed the package. */
const checked = new Set(["docs/api.md"]);

/** The test of a page's samples. It must take each as an argument, and ESLint sees to it that it uses them all. */
function testSamples(page: string, title: string, check: (...samples: string[]) => unknown) {
  checked.add(page);
  test(`${page}: ${title}`, async () => {
    const samples = samplesOf(page);
    expect(samples, "each sample must be an argument of the page's test").toHaveLength(check.length);
    await check(...samples);
  });
}

test("every page with a sample has a test", () => {
  expect(PAGES.filter((page) => !checked.has(page) && samplesOf(page).length > 0)).toEqual([]);
});

const run = (text) => finish(parseModel(text, "sample"));
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const kernel = (params = {}) => block("cpu", "kernel", { init: "k.ts", ...params });
const rowsIn = (folder) => textOf(join(folder, "results/runs.csv")).trim().split("\n").slice(1);
/** Of a repeated flag the last wins, so this makes a long sweep short. */
const briefly = (command) => `${command.trim()} --seeds 1 --stop 0.01 --jobs 1`;

/** Runs a fragment as the top of a kernel's file, and gives the values of an expression after it. */
function valuesAfter(fragment, expression) {
  const files = { "k.ts": `${fragment}\n${init(`console.log(JSON.stringify(${expression}));`)}` };
  return JSON.parse(finish(model({ blocks: [kernel()], files })).console.at(-1)[2]);
}

/** An integrator at the sampling instants, under a gain that acts after a delay. The step comes at 0.1 s. */
function sampledLoop({ gain, period, delay }) {
  const values = [0];
  for (let held = 0, sample = 0; values.length <= Math.round(1 / period); sample++) {
    const drive = gain * ((sample < Math.round(0.1 / period) ? 0 : 1) - values[sample]);
    values.push(values[sample] + delay * held + (period - delay) * drive);
    held = drive;
  }
  return values;
}

testSamples("docs/tutorial.md", "each loop follows its difference equation", (template, sensor, controller) => {
  expect(template).toBe(BLOCKS.get("kernel").params.init.template);
  const loop = (period, blocks, wire, files) =>
    finish(
      model({
        blocks: [
          block("step", "step", { time: 0.1 }),
          block("plant", "transferFunction", { num: 1, den: [1, 0] }),
          block("scope", "scope", { sampleTime: period }),
          ...blocks,
        ],
        wires: ["step.out > cpu.in1", "cpu.out1 > plant.in", "plant.out > scope.in1", wire],
        files,
        metrics: { overshoot: { signal: "plant.out", measure: "overshoot", target: 1 } },
      }),
    );
  const ports = { inputs: 2, outputs: 1 };
  const outputOf = ({ signals }) => signals.scope.map(([, y]) => y);

  const local = loop(0.01, [kernel(ports)], "plant.out > cpu.in2", { "k.ts": template });
  expect(outputOf(local)).toEqual(near(sampledLoop({ gain: 5, period: 0.01, delay: 0.002 })));

  const overshoots = [500_000, 32_000].map((rate) => {
    const nodes = [
      kernel({ ...ports, networks: [[1, 1]] }),
      block("sensor", "kernel", { ...ports, init: "sensor.ts", networks: [[1, 2]] }),
      block("bus", "network", { protocol: "can", nodes: 2, rate }),
    ];
    const results = loop(0.02, nodes, "plant.out > sensor.in1", { "k.ts": controller, "sensor.ts": sensor });
    expect(outputOf(results)).toEqual(near(sampledLoop({ gain: 25, period: 0.02, delay: 512 / rate + 0.002 })));
    return results.metrics.overshoot.value;
  });
  // The slow loop is straight between writes, 18 ms after each sample. There it is 0, 0.5, 0.975, 1.20125, 1.2024375, and then falls.
  expect(overshoots).toEqual(near([0, 20.24375]));
  expect(textOf("docs/tutorial.md")).toContain("overshoots by 20%");
});

testSamples(
  "docs/model-file.md",
  "the lags respond, and the experiment has its runs",
  (lag, tanks, experiments, scripted) => {
    expect(run(lag).signals.y[15]).toEqual(near([1.5, 1 - Math.exp(-1)], 5));
    expect(run(tanks).signals.levels.at(-1)).toEqual(near([5, ...[15, 7.5, 5].map((lags) => 1 - Math.exp(-lags))], 5));
    // The parameter wins over the script: the step comes at 4 · 0.5 s.
    expect(run(scripted).signals.y.at(-1)).toEqual(near([5, 1 - Math.exp(-3 / 0.5)], 5));

    const swept = parseModel(
      `{ "format": "tickloom/1", "parameters": { "policy": "", "h": 1 }, ${experiments} }`,
      "sample",
    );
    const plan = planOf(swept, swept.experiments["Policy and period"]);
    expect([runCount(plan), plan.axes[1].values]).toEqual([60, [0.001, 0.01, 0.1]]);
  },
);

testSamples("docs/metrics.md", "the metrics are those of a second-order step response", async (sample, refusal) => {
  const { metrics } = run(sample);
  expect(metrics.overshoot).toEqual({
    value: expect.closeTo(100 * Math.exp(-Math.PI / Math.sqrt(3)), 3),
    max: 20,
    isBroken: false,
  });
  expect(metrics.costRate.value).toBeCloseTo((1 + 0.1 * 20) / 20, 5);
  const stricter = folderWith({ "m.json": sample.replace('"max": 20', '"max": 10') });
  await expect(shell("tickloom run m.json", stricter)).rejects.toMatchObject({ code: 1, stderr: refusal });
});

testSamples("docs/code.md", "the draws run, and the server turns away a job while it is busy", (draws, server) => {
  const [phase, reading, gap] = valuesAfter(draws, "[phase, reading, gap]");
  expect([phase >= 0 && phase < 0.01, Math.abs(reading - 20) < 5 * 0.5, gap > 0]).toEqual([true, true, true]);

  const jobs = [0.1, 0.2, 0.5].map((time, index) => [time, index + 1]);
  const { logs, signals } = finish(
    model({
      blocks: [
        block("jobs", "atomic", { code: "player.ts", outputs: ["out"], arg: jobs }),
        block("server", "atomic", { code: "server.ts", inputs: ["in"], outputs: ["out"], arg: { serviceTime: 0.3 } }),
        block("done", "scope"),
      ],
      wires: ["jobs.out > server.in", "server.out > done.in1"],
      files: { "player.ts": PLAYER, "server.ts": server },
    }),
  );
  expect([logs["server/lost"].flat(), signals.done.flat()]).toEqual([
    [0.2, 2],
    [0, 0, 0.4, 1, 0.8, 3],
  ]);
});

testSamples("docs/kernel.md", "the controller waits for the more urgent load", (sample) => {
  const cpu = kernel({ arg: { period: 0.01 }, inputs: 2, outputs: 1 });
  const { schedule } = finish(model({ blocks: [cpu], files: { "k.ts": sample } }));
  expect(schedule["cpu/control"].slice(0, 3).flat()).toEqual([0, "ready", 0.003, "running", 0.005, "idle"]);
});

/** The changes of a kernel's output, with a constant 2 on its first input. */
function outputOf(params, diagram, options = {}) {
  const blocks = [
    block("u", "constant", { value: 2 }),
    kernel({ inputs: 2, outputs: 1, ...params }),
    block("y", "scope"),
  ];
  return finish(
    model({ blocks, wires: ["u.out > cpu.in1", "cpu.out1 > y.in1"], ...diagram }),
    options,
  ).signals.y.flat();
}

testSamples("docs/matlab.md", "the controller writes −K times its input after 2 ms", (initFile, code) => {
  const files = { "node_init.m": initFile, "control_code.m": code };
  expect(outputOf({ init: "node_init.m", arg: 3 }, { files })).toEqual([0, 0, 0.002, -6]);
});

testSamples("docs/tuning.md", "the slider is valid, and the task follows its parameter", (slider, code) => {
  const text = `{ "format": "tickloom/1", "parameters": { "executionTime": 0.002 }, ${slider} }`;
  expect(parseModel(text, "sample").sliders.executionTime.max).toBe(0.003);
  const diagram = { parameters: { gain: 3 }, sliders: { gain: { min: 0, max: 5 } }, files: { "k.ts": code } };
  const edits = [{ time: 0.505, name: "gain", value: 5 }];
  expect(outputOf({}, diagram, { edits })).toEqual([0, 0, 0.002, 6, 0.512, 10]);
});

testSamples("docs/arranging.md", "the note is that of the three servos", (notes) => {
  const [note] = JSON.parse(textOf("public/examples/three-servos/model.tickloom.json")).notes;
  const text = `{ "format": "tickloom/1", "parameters": { "policy": "prioFP" }, ${notes} }`;
  expect(parseModel(text, "sample").notes).toMatchObject([{ text: note.text, action: note.action }]);
});

/** Node 1 sends 21 at 0.1 s, and the kernel is node 2. Gives the time and the value of the answer. */
function answerOver(network, files) {
  const blocks = [
    network,
    block("edge", "step", { time: 0.1, after: 21 }),
    block("ask", "send", { receiver: 2, length: 64 }),
    block("answer", "receive"),
    kernel({ networks: [[1, 2]] }),
    block("y", "scope"),
  ];
  const wires = ["edge.out > ask.trigger", "edge.out > ask.data", "answer.data > y.in1"];
  return finish(model({ blocks, wires, files })).signals.y.at(-1);
}

testSamples("docs/networks.md", "the node answers after 1 ms of work and two frames", (node) => {
  const bus = block("bus", "network", { nodes: 2, rate: 64_000, minFrameSize: 1 });
  expect(answerOver(bus, { "k.ts": node })).toEqual([0.103, 42]);
});

testSamples("docs/radio.md", "the fading radio reaches a near node", (fading) => {
  const radio = block("radio", "wireless", { rate: 64_000, minFrameSize: 1, pathLoss: "fading.ts" });
  expect(answerOver(radio, { "k.ts": samplesOf("docs/networks.md")[0], "fading.ts": fading })).toEqual([0.103, 42]);
});

testSamples("docs/aodv.md", "the nodes report to node 1 over one hop and over two", (node) => {
  // The default reach is 87 m.
  const radio = block("radio", "wireless", { nodes: 3, positions: [0, 60, 120].map((x) => [x, 0]) });
  const nodes = [1, 2, 3].map((arg) => block(`n${arg}`, "kernel", { init: "node.ts", arg, networks: [[1, arg]] }));
  const { logs } = finish(model({ stopTime: 2, blocks: [radio, ...nodes], files: { "node.ts": node } }));
  expect(logs["n1/hops"].map(([, hops]) => hops)).toEqual([1, 2, 1, 2]);
});

testSamples(
  "docs/plants.md",
  "the pendulum has its period, and the ball the speed of a free fall",
  (pendulum, ball) => {
    const { signals, logs } = finish(
      model({
        stopTime: Math.PI,
        parameters: { length: 9.81 },
        blocks: [JSON.parse(pendulum), block("y", "scope"), block("ball", "process", { code: "ball.ts", states: 2 })],
        wires: ["pendulum.angle > y.in1"],
        files: { "ball.ts": ball },
      }),
    );
    expect([signals.y.at(-1)[1], logs["ball/impact"][0][1]]).toEqual(near([-0.01, -Math.sqrt(4 * 9.81)]));
  },
);

testSamples("docs/control-design.md", "the filters make the textbook's update", (filters) => {
  const decay = Math.exp(-0.01);
  const [predicted, variance] = [2 * (1 - decay) * 0.5, decay * decay + 1e-4];
  const tank = predicted + (variance / (variance + 0.01)) * (0.02 - predicted);
  // The robot drives to (0.1, 0). Its range to (3, 4) then corrects x by P H' / (H P H' + R) times the residual.
  const range = Math.hypot(2.9, 4);
  const [alongX, alongY] = [-2.9 / range, -4 / range];
  const x = 0.1 + ((1.0001 * alongX) / (1.0001 * alongX ** 2 + 1.0101 * alongY ** 2 + 0.01)) * (4.9 - range);
  expect(valuesAfter(filters, "[tank.x[0], robot.x[0]]")).toEqual(near([tank, x]));
});

testSamples("docs/information-net.md", "the alarm has hysteresis, and the oven bakes in pairs", (alarm, bakery) => {
  const plant = {
    id: "plant",
    type: "subsystem",
    blocks: [block("tank", "sine", { amplitude: 4, frequency: "=2*pi" })],
  };
  const { signals } = finish(
    model({
      stopTime: 0.9,
      blocks: [plant, block("net", "net", { code: "net.ts", outputs: ["alarm"] }), block("y", "scope")],
      wires: ["net.alarm > y.in1"],
      files: { "net.ts": alarm },
    }),
  );
  expect(signals.y.flat()).toEqual(near([0, 0, 1 / 12, 1, 0.5 - Math.asin(1 / 4) / (2 * Math.PI), 0]));

  // By the time the oven is hot, five are all but certain to be waiting.
  const blocks = [block("oven", "step", { time: 100, after: 120 }), block("net", "net", { code: "net.ts" })];
  const { logs } = finish(model({ stopTime: 107, blocks, files: { "net.ts": bakery } }));
  expect(logs["net/done"].flat()).toEqual([103, 2, 106, 4]);
});

testSamples("docs/world.md", "the marks are accepted, and the story is recorded", (sample) => {
  const [imports, ...calls] = sample.split("\n");
  const files = { "k.ts": `${imports}\n${init(calls.join("\n"))}` };
  const { record } = finish(model({ blocks: [kernel()], files }), { recordDetails: true });
  expect(storyOf(record)).toEqual([{ time: 0, text: "Robot 1 has arrived" }]);
});

testSamples("docs/architecture.md", "the block and the protocol work", async (softSign, lowestFirst) => {
  const importedFrom = (folder, text) => {
    const placed = text.replace(/from "(.*)"/g, (_, path) => `from ${JSON.stringify(resolve(folder, path))}`);
    return import(join(folderWith({ "sample.ts": placed }), "sample.ts"));
  };
  BLOCKS.set("softSign", (await importedFrom("src/blocks/library", softSign)).default);
  onTestFinished(() => void BLOCKS.delete("softSign"));
  const blocks = [block("u", "constant", { value: [0.01, -1] }), block("sign", "softSign"), block("y", "scope")];
  const { signals } = finish(model({ blocks, wires: ["u.out > sign.in", "sign.out > y.in1"] }));
  expect(signals.y).toEqual([near([0, Math.tanh(1), -1])]);

  const { LowestFirst } = await importedFrom("src/sim/network/wired", lowestFirst);
  const standIn = vi.spyOn(PROTOCOLS.can, "create").mockImplementation((...args) => new LowestFirst(...args));
  onTestFinished(() => standIn.mockRestore());
  const senders = [3, 2].map((node) => block(`s${node}`, "send", { node, receiver: 1, length: 1000 }));
  const bus = block("bus", "network", { protocol: "can", nodes: 3, rate: 10_000 });
  const wires = senders.map(({ id }) => `edge.out > ${id}.trigger`);
  const { schedule } = finish(model({ blocks: [bus, block("edge", "step", { time: 0.5 }), ...senders], wires }));
  expect([schedule["bus/node2"].flat(), schedule["bus/node3"].flat()]).toEqual([
    [0.5, "sending", 0.6, "idle"],
    [0.5, "waiting", 0.6, "sending", 0.7, "idle"],
  ]);
});

testSamples("README.md", "the scripts exist, and the commands run", async (scripts, single, sweep) => {
  // These two install packages, and the second is what runs this test.
  const named = Array.from(scripts.matchAll(/^npm ci && npm (\w+)/gm), ([, name]) => name);
  expect(named).toHaveLength(scripts.trim().split("\n").length);
  expect(Object.keys(JSON.parse(textOf("package.json")).scripts)).toEqual(expect.arrayContaining(named));

  const folder = folderWith();
  const [summary] = await Promise.all([
    shell(single, folder),
    shell(`${briefly(sweep)} --experiment "Cost against load"`, folder),
  ]);
  expect(summary).toMatch(/^Three servos: finished at 2 s/);
  expect(new Set(rowsIn(folder).map((row) => row.split(",")[0])).size).toBe(3);
});

testSamples(
  "docs/command-line.md",
  "the error, the import and the results are real",
  async (error, commands, results) => {
    const misreading = init('\ntt.createTask("pid", 0.018, 1, () => tt.analogIn(5));');
    const failing = model({ blocks: [kernel({ init: "servo.ts", inputs: 4 })], files: { "servo.ts": misreading } });
    expect(`error: ${simulate(failing).message}`).toContain(error.split("…")[0]);

    const code = Object.entries({ ...TANK_CODE, "constants.m": `h = 1;\n${TANK_CODE["constants.m"]}` });
    const lab = folderWith({
      "lab/servo.slx": simulinkFile(TANK),
      ...Object.fromEntries(code.map(([name, text]) => [`lab/${name}`, text])),
    });
    const [summary] = await Promise.all(
      commands
        .trim()
        .split("\n")
        .map((command) => shell(command, lab)),
    );
    expect(summary).toContain("finished at 2 s");
    expect(run(textOf(join(lab, "servo.tickloom.json"))).signals.Level.at(-1)).toEqual(near([2, 2 * 5 * 3]));

    const task = `tt.createLog("error"); tt.createTask("control", 0, 1, function* () {
    console.log("started"); tt.logValue("error", 1); yield 0.002; tt.analogOut(1, 0.5); });`;
    const blocks = [kernel({ outputs: 1 }), block("y", "scope")];
    const real = finish(model({ stopTime: 0.004, blocks, wires: ["cpu.out1 > y.in1"], files: { "k.ts": init(task) } }));
    expect({ ...real, wallSeconds: 0.001 }).toEqual({ ...JSON.parse(results), transitions: real.transitions });
  },
);

testSamples("docs/sweeps.md", "the sweep has a row for each load", async (command) => {
  const folder = folderWith();
  await shell(briefly(command), folder);
  expect(rowsIn(folder).map((row) => row.split(",", 3).join())).toEqual(
    [0, 0.2, 0.4, 0.6, 0.8].map((load) => `${load},1,finished`),
  );
});

testSamples("docs/slurm.md", "the options after -- reach a stand-in for sbatch", async (command) => {
  const folder = folderWith({
    "loop.tickloom.json": JSON.stringify(model({ blocks: [block("u", "constant", { value: 1 })] })),
    "bin/sbatch": '#!/bin/sh\necho "$@" > "${0%/*}/asked"\necho 7\n',
  });
  await shell(command.replace("--slurm", "--slurm --detach"), folder);
  expect(textOf(join(folder, "bin/asked"))).toMatch(/--array=\S+ .*--partition=short --time=30 --mem=2G/);
});
