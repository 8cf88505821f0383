import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseModel } from "../../src/model/read";
import { block, finish, model, PLAYER } from "../support/simulate";

const samples = (page, language) =>
  Array.from(
    readFileSync(`docs/${page}.md`, "utf8").matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g")),
    ([, text]) => text,
  );

test("the model files in the manual give first-order step responses", () => {
  const [lag, tanks] = samples("model-file", "json").map((text) => finish(parseModel(text, "sample")).signals);
  expect(lag.y[15]).toEqual([1.5, expect.closeTo(1 - Math.exp(-1), 5)]);
  expect(tanks.levels.at(-1)).toEqual([5, ...[15, 7.5, 5].map((lags) => expect.closeTo(1 - Math.exp(-lags), 5))]);
});

test("the manual's metrics are those of a second-order step response", () => {
  const { metrics } = finish(parseModel(samples("metrics", "json")[0], "sample"));
  expect(metrics.overshoot).toEqual({
    value: expect.closeTo(100 * Math.exp(-Math.PI / Math.sqrt(3)), 3),
    max: 20,
    isBroken: false,
  });
  expect(metrics.costRate.value).toBeCloseTo((1 + 0.1 * 20) / 20, 5);
});

test("the manual's server turns away a job that comes while it is busy", () => {
  const { logs, signals } = finish(
    model({
      blocks: [
        block("jobs", "atomic", {
          code: "player.ts",
          outputs: ["out"],
          arg: [
            [0.1, 1],
            [0.2, 2],
            [0.5, 3],
          ],
        }),
        block("server", "atomic", { code: "server.ts", inputs: ["in"], outputs: ["out"], arg: { serviceTime: 0.3 } }),
        block("done", "scope"),
      ],
      wires: ["jobs.out > server.in", "server.out > done.in1"],
      files: { "player.ts": PLAYER, "server.ts": samples("code", "ts")[1] },
    }),
  );
  expect([logs["server/lost"], signals.done]).toEqual([
    [[0.2, 2]],
    [
      [0, 0],
      [0.4, 1],
      [0.8, 3],
    ],
  ]);
});

test("the manual's controller waits for the more urgent load", () => {
  const cpu = block("cpu", "kernel", { init: "k.ts", arg: { period: 0.01 }, inputs: 2, outputs: 1 });
  const { schedule } = finish(model({ blocks: [cpu], files: { "k.ts": samples("kernel", "ts")[0] } }));
  expect(schedule["cpu/control"].slice(0, 3)).toEqual([
    [0, "ready"],
    [0.003, "running"],
    [0.005, "idle"],
  ]);
});

test("the manual's node answers after 1 ms of work and two frames, and its fading radio reaches a near node", () => {
  const blocks = (network) => [
    network,
    block("edge", "step", { time: 0.1, after: 21 }),
    block("ask", "send", { receiver: 2, length: 64 }),
    block("answer", "receive"),
    block("cpu", "kernel", { init: "k.ts", networks: [[1, 2]] }),
    block("y", "scope"),
  ];
  const wires = ["edge.out > ask.trigger", "edge.out > ask.data", "answer.data > y.in1"];
  const files = { "k.ts": samples("networks", "ts")[0], "fading.ts": samples("radio", "ts")[0] };
  const answers = [
    block("bus", "network", { nodes: 2, rate: 64_000, minFrameSize: 1 }),
    block("radio", "wireless", { rate: 64_000, minFrameSize: 1, pathLoss: "fading.ts" }),
  ].map((network) => finish(model({ blocks: blocks(network), wires, files })).signals.y.at(-1));
  expect(answers).toEqual(Array(2).fill([0.103, 42]));
});

test("the manual's pendulum swings with its period, and its ball lands at the speed of a free fall", () => {
  const pendulum = JSON.parse(samples("plants", "json")[0]);
  const { signals, logs } = finish(
    model({
      stopTime: Math.PI,
      parameters: { length: 9.81 },
      blocks: [pendulum, block("y", "scope"), block("ball", "process", { code: "ball.ts", states: 2 })],
      wires: ["pendulum.angle > y.in1"],
      files: { "ball.ts": samples("plants", "ts")[0] },
    }),
  );
  expect([signals.y.at(-1)[1], logs["ball/impact"][0][1]]).toEqual([
    expect.closeTo(-0.01, 6),
    expect.closeTo(-Math.sqrt(4 * 9.81), 6),
  ]);
});
