import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { describeMoment } from "../../src/run/world/description";
import { layoutOf } from "../../src/run/world/layout";
import { Replay } from "../../src/run/world/replay";
import { latestOf, storyOf } from "../../src/run/world/story";
import { block, finish, init, model } from "../support/simulate";

function replayOf(document) {
  const { record } = finish(document, { recordDetails: true });
  return new Replay(layoutOf(checkDiagram(document).netlist), record);
}

/** Three nodes 60 m apart on a radio that reaches 86.67 m. Node 1 does each [time, statement]. */
function chain(steps, more = [], wires = []) {
  const tasks = steps.map(
    ([time, code], index) => `tt.createTask("t${index}", ${time}, 1, () => { ${code}; return -1; });`,
  );
  const positions = [
    [0, 0],
    [60, 0],
    [120, 0],
  ];
  const node = (number) =>
    block(`n${number}`, "kernel", {
      init: "n.ts",
      arg: number,
      networks: [
        [1, number],
        [2, number],
      ],
    });
  const networks = [
    block("radio", "wireless", { nodes: 3, positions }),
    block("sound", "ultrasound", { number: 2, nodes: 3, positions, reach: 34.4 }),
  ];
  const files = {
    "n.ts": `import { mark, story } from "tickloom";\n${init(`if (arg !== 1) return;\n${tasks.join("\n")}`)}`,
  };
  return replayOf(model({ stopTime: 10, blocks: [...networks, ...[1, 2, 3].map(node), ...more], wires, files }));
}

test("a kernel on two networks is one thing, which a move must change in both", () => {
  const { things, channels } = chain([]).layout;
  expect(things.map(({ name, number, anchors }) => [name, number, anchors.length])).toEqual([
    ["n1", 1, 2],
    ["n2", 2, 2],
    ["n3", 3, 2],
  ]);
  expect(channels[0].reach).toBeCloseTo(10 ** (68 / 35) - 1);
});

test("a dead node splits the network, and is alive again when the time goes back", () => {
  const replay = chain([], [block("fault", "fault", { block: "n2", time: 4 })]);
  const text = (time) => describeMoment(replay.layout, replay.at(time, 1));
  expect(text(5)).toBe("At 5 s: 3 nodes. Dead: n2. By reach, radio is in 2 pieces: n1; n3.");
  expect(text(3)).toBe("At 3 s: 3 nodes. By reach, radio is in one piece.");
});

test("a frame stays in sight for as long as asked, and a burst is one packet", () => {
  const replay = chain([
    [2, "for (let n = 0; n < 5; n++) tt.sendMsg([1, 2], 0, 80)"],
    [5, "tt.sendMsg([1, 3], 0, 80)"],
  ]);
  const flights = (time) =>
    replay.at(time, 1).flights.map(({ from, to, progress, isLost }) => [from.number, to.number, progress, isLost]);
  expect(flights(1.9)).toEqual([]);
  expect(flights(2.5)).toEqual([[1, 2, expect.closeTo(0.5, 2), false]]);
  expect(flights(3.1)).toEqual([]);
  expect(flights(5.25)).toEqual([[1, 3, expect.closeTo(0.25, 2), true]]);
});

test("played slowly, a ping spreads at the speed of sound", () => {
  const [ping] = chain([[1, "tt.ultrasoundPing(2)"]]).at(1.025, 0.001).flights;
  expect(ping).toMatchObject({ kind: "ping", progress: expect.closeTo((0.025 * 344) / 34.4) });
});

test("a mark holds until it is cleared or its block dies, and one of no node is left out", () => {
  const steps = [
    [
      1,
      'mark("next", { kind: "link", from: 1, to: 2, layer: "routes" }); mark("odd", { kind: "link", from: 1, to: 9 })',
    ],
    [2, 'mark("next", undefined); mark("heard", { kind: "age", node: 3, warnAfter: 2 })'],
  ];
  const replay = chain(steps, [block("fault", "fault", { block: "n1", time: 8 })]);
  const marks = (time) => replay.at(time, 1).marks.map(({ layer, nodes }) => [layer, ...nodes.map(({ name }) => name)]);
  expect([0.5, 1.5, 3, 9].map(marks)).toEqual([[], [["routes", "n1", "n2"]], [["heard", "n3"]], []]);
  expect(describeMoment(replay.layout, replay.at(5, 1))).toContain("heard: n3 overdue at 3 s");
});

test("the story gives the latest event at a time", () => {
  const story = storyOf(
    chain([
      [1, 'story("One")'],
      [3, 'story("Two")'],
    ]).record,
  );
  expect([0, 2, 3].map((time) => latestOf(story, time).map(({ text }) => text))).toEqual([[], ["One"], ["Two"]]);
});

test("a wired input moves the nodes, and the open one leaves them where they were", () => {
  const more = [block("speeds", "constant", { value: [0, 1, 2] }), block("ys", "integrator", { initial: [0, 0, 0] })];
  const replay = chain([], more, ["speeds.out > ys.in", "ys.out > radio.y"]);
  const third = replay.layout.channels[0].things.get(3);
  expect(replay.at(2.55, 1).things.get(third)).toMatchObject({ x: 120, y: expect.closeTo(5.1) });
  expect(new Replay(replay.layout).at(0, 1).things.has(third)).toBe(false);
});

test("a robot leaves a trail, and its ray ends on the wall", () => {
  const blocks = [
    block("world", "world"),
    block("speed", "constant", { value: 1 }),
    block("robot", "body", { y: 1 }),
    block("rays", "rangeSensor", { angles: [0, Math.PI], range: 3 }),
    block("wall", "wall", {
      points: [
        [4, -5],
        [4, 5],
      ],
    }),
  ];
  const replay = replayOf(model({ stopTime: 2, blocks, wires: ["speed.out > robot.speed", "robot.pose > rays.pose"] }));
  expect(replay.trailOf(replay.layout.things[0]).at(-1)).toMatchObject({ x: expect.closeTo(2), y: 1 });
  expect(replay.at(2, 1).rays.map(({ to, hasEcho }) => [to.x, hasEcho])).toEqual([
    [expect.closeTo(4), true],
    [expect.closeTo(-1), false],
  ]);
});
