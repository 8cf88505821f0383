import { describe, expect, test } from "vitest";
import { castRay } from "../../src/sim/world/geometry";
import { attempt, rowsOf, solversOf } from "../support/signals";
import { block, finish, init, model, simulate, subsystem } from "../support/simulate";

const near = (...values) => values.map((value) => expect.closeTo(value, 6));
const world = block("world", "world");
const constant = (id, value) => block(id, "constant", { value });

test.each([
  [0, 1.5],
  [Math.asin(0.499 / 2), Math.sqrt(4 - 0.499 ** 2) - Math.sqrt(0.25 - 0.499 ** 2)],
  [Math.PI / 2, 1],
  [Math.PI / 4, Math.SQRT2],
  [Math.PI - 0.1, Infinity],
  [-1, Infinity],
])("a ray at the angle %d goes %d", (angle, distance) => {
  const shapes = {
    segments: [{ x1: -3, y1: 1, x2: 3, y2: 1 }],
    discs: [
      { x: 2, y: 0, radius: 0.5 },
      { x: 0, y: 0, radius: 0.2 },
    ],
  };
  expect(castRay(0, 0, angle, shapes)).toBeCloseTo(distance, 9);
});

test("a body stops at a wall within one period's travel, which its bumper feels, and can back away", () => {
  const results = attempt(
    {
      stopTime: 3,
      sampleTime: 1,
      blocks: [
        world,
        block("wall", "wall", {
          points: [
            [1.205, -1],
            [1.205, 1],
          ],
        }),
        block("v", "step", { time: 2, before: 1, after: -0.5 }),
        block("b", "body"),
        block("front", "touchSensor"),
        block("back", "touchSensor", { direction: "=pi" }),
        block("x", "selector", { elements: 1 }),
      ],
      wires: ["v.out > b.speed", "b.pose > front.pose", "b.pose > back.pose", "b.pose > x.in"],
    },
    "x.out",
    "front.out",
    "back.out",
  );
  expect(results.signals.scope).toEqual([near(0, 0, 0, 0), near(1, 1, 0, 0), near(2, 1.01, 1, 0), near(3, 0.51, 0, 0)]);
  expect(results.logs["world/contact"]).toEqual([[1.01, 1]]);
});

test("bodies see and stop each other, and stay separate systems", () => {
  const results = attempt(
    {
      stopTime: 2,
      sampleTime: 0.5,
      blocks: [
        world,
        constant("v", 1),
        block("a", "body"),
        block("b", "body", { x: 2.41, heading: "=pi" }),
        block("eye", "rangeSensor", { angles: [0, 1], range: 2 }),
      ],
      wires: ["v.out > a.speed", "v.out > b.speed", "a.pose > eye.pose"],
    },
    "eye.out",
  );
  expect(results.signals.scope.map((row) => row.slice(1))).toEqual(
    [2, 1.21, 0.21, 0.19, 0.19].map((ahead) => near(ahead, 2)),
  );
  expect(results.logs["world/contact"]).toEqual([
    [1.01, 1],
    [1.01, 2],
  ]);
  expect(solversOf(results).map(({ states }) => states.map((state) => state.block).join(""))).toEqual(["aaa", "bbb"]);
});

test.each([
  [[block("b", "body")], /^b: A body needs a world/],
  [[world, block("again", "world")], /a model has one/],
  [
    [
      block("f", "fault", { block: "cpv", time: 1 }),
      block("cpu", "kernel", { tasks: [{ name: "t", period: 1, cost: 0 }] }),
    ],
    /no kernel "cpv". Did you mean "cpu"/,
  ],
])("a world that cannot be is not valid", (blocks, message) => {
  expect(simulate(model({ blocks })).message).toMatch(message);
});

test.each([false, true])(
  "faults stop a kernel, and it goes on after one that ends (on a battery: %s)",
  (hasBattery) => {
    const { logs } = finish(
      model({
        blocks: [
          subsystem("node", {
            blocks: [block("cpu", "kernel", { init: "k.ts" }), block("cell", "battery")],
            wires: hasBattery ? ["cell.energy > cpu.energy"] : [],
          }),
          block("brief", "fault", { block: "node/cpu", time: 0.15, until: 0.25 }),
          block("final", "fault", { block: "node/cpu", time: 0.45 }),
        ],
        files: { "k.ts": init('tt.createLog("t"); tt.createPeriodicTask("p", 0, 0.1, () => (tt.logNow("t"), -1));') },
      }),
    );
    expect(logs["node/cpu/t"].map(([time]) => time)).toEqual([0, 0.1, 0.25, 0.3, 0.4]);
  },
);

describe("copies", () => {
  const stage = (chain) =>
    subsystem("s", {
      params: { count: 3, chain },
      blocks: [block("i", "inport"), block("k", "gain", { gain: "=index + 1" }), block("o", "outport")],
      wires: ["i.out > k.in", "k.out > o.in"],
    });
  const chained = (chain) => ({ blocks: [constant("u", 1), stage(chain)], wires: ["u.out > s.i"] });

  test("can be chained, and are gathered all the same", () => {
    expect(rowsOf(chained(["o", "i"]), "s.o")).toEqual([[0, 2, 6, 24]]);
    expect(attempt(chained(["i", "o"]), "s.o").message).toMatch(/needs an output "i"/);
  });

  const withBus = (params) =>
    model({
      blocks: [
        subsystem("car", {
          params: { count: 2 },
          blocks: [
            block("bus", "network", { nodes: 2, ...params }),
            ...[1, 2].map((node) =>
              block(`n${node}`, "kernel", { init: "k.ts", arg: [node, "=index"], networks: [[1, node]] }),
            ),
          ],
        }),
      ],
      files: {
        "k.ts": init(`tt.createLog("got");
          tt.createHandler("h", 1, () => (tt.logValue("got", tt.getMsg().data), -1));
          tt.attachNetworkHandler("h");
          if (arg[0] === 1) tt.createTask("t", 0, 1, () => (tt.sendMsg(2, arg[1], 8), -1));`),
      },
    });

  test("each have their own private network", () => {
    const { logs } = finish(withBus({ private: true }));
    expect(["car1/n2/got", "car2/n2/got"].map((key) => logs[key].map(([, value]) => value))).toEqual([[1], [2]]);
    expect(simulate(withBus({})).message).toMatch(/both network 1. Make it private/);
  });
});

describe("marks", () => {
  const marking = (call) =>
    model({
      blocks: [block("cpu", "kernel", { init: "k.ts" })],
      files: {
        "k.ts": `import { mark, story } from "tickloom"; ${init(`tt.createTask("t", 0.5, 1, () => { ${call}; return -1; });`)}`,
      },
    });

  test("are recorded for the World view alone", () => {
    const document = marking('mark("goal", { kind: "target", x: 1, y: 2 }); story("off we go")');
    const results = finish(document, { recordDetails: true });
    const rows = ["mark", "story"]
      .flatMap((kind) => results.record.ofKind(kind))
      .map((series) => [series.info.path, series.times.at(0), series.cell(0, 0)]);
    expect(rows).toEqual([
      [["cpu"], 0.5, '{"kind":"target","x":1,"y":2}'],
      [["cpu"], 0.5, "off we go"],
    ]);
    expect([results, finish(document).record.ofKind("mark")]).toEqual([finish(document), []]);
  });

  test.each([
    ['mark("a", { kind: "dot" })', /k.ts:2.*kinds are "ghost"/],
    ['mark("a", { kind: "target", x: 0 / 0, y: 0 })', /The x of the mark "a" is NaN/],
    ["story(5)", /must be a text/],
  ])("%s fails at its line", (call, message) => {
    expect(simulate(marking(call)).message).toMatch(message);
  });
});
