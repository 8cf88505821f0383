import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { writeModel } from "../../src/model/write";
import { nodeFigures } from "../../src/run/frames/figures";
import { ScheduleState } from "../../src/run/record";
import { timeIn } from "../../src/run/statistics";
import { taskFigures } from "../../src/run/tasks/figures";
import { finish, simulate } from "../support/simulate";

const EXAMPLES = JSON.parse(readFileSync("public/examples/index.json", "utf8"));
const fileOf = (name) => `public/examples/${name}/model.tickloom.json`;

function example(name, ...assignments) {
  const { model, folder } = loadModelFile(fileOf(name), assignments);
  return { model, options: { readFile: folderReader(folder) } };
}

test("the index lists every example, by its own name", () => {
  const folders = readdirSync("public/examples").filter((name) => name !== "index.json");
  expect(Object.fromEntries(EXAMPLES.map(({ name, title }) => [name, title]))).toEqual(
    Object.fromEntries(folders.map((name) => [name, example(name).model.name])),
  );
});

test("every example has a thumbnail for each theme", () => {
  const wanted = EXAMPLES.flatMap(({ name }) => [`${name}-dark.webp`, `${name}-light.webp`]);
  expect(readdirSync("public/thumbnails").sort()).toEqual(wanted.sort());
});

test.each(EXAMPLES)("$name is stored as Tickloom writes it", async ({ name }) => {
  await expect(writeModel(example(name).model)).toMatchFileSnapshot(`../../${fileOf(name)}`);
});

/** With a scope on every wire, in subsystems and definitions too. */
function withScopes(diagram) {
  const { blocks, wires = [], definitions } = diagram;
  if (!blocks) return diagram;
  return {
    ...diagram,
    definitions:
      definitions && Object.fromEntries(Object.entries(definitions).map(([name, inner]) => [name, withScopes(inner)])),
    blocks: [...blocks.map(withScopes), ...wires.map((_, index) => ({ id: `extra${index}`, type: "scope" }))],
    wires: [...wires, ...wires.map(({ from }, index) => ({ from, to: `extra${index}.in1` }))],
  };
}

test.each(EXAMPLES)("$name gives the same bits with a scope on every wire, and run in pieces", ({ name }) => {
  const { model, options } = example(name);
  // Long enough for the accident and the first order. The whole story has tests of its own.
  if (name === "tunnel") options.stopTime = 30;
  const plain = finish(model, options);
  const inPieces = (simulation, collect) => {
    for (let until = 0; simulation.status === "running"; until += 0.0007 * plain.endTime) {
      simulation.advance(3, until);
      collect();
    }
  };
  expect(finish(withScopes(model), options, inPieces)).toMatchObject(plain);
});

/** Each servo's largest error in the last tenth of a second before the reference switches. */
function servoErrors(policy) {
  const { model, options } = example("three-servos", `policy=${policy}`);
  const { signals } = finish(model, options);
  const worst = (rows, column) =>
    Math.max(...rows.filter(([time]) => time > 0.4 && time % 0.5 < 0.09).map((row) => Math.abs(row[column] - row[1])));
  return [worst(signals["loop 1"], 2), worst(signals["loops 2 and 3"], 2), worst(signals["loops 2 and 3"], 3)];
}

test("three servos: rate-monotonic priorities lose the slowest loop, and EDF none", () => {
  const [first, ...others] = servoErrors("prioFP");
  expect(first).toBeGreaterThan(2);
  expect(Math.max(...others, ...servoErrors("prioEDF"))).toBeLessThan(0.05);
});

function outcome(name, ...assignments) {
  const { model, options } = example(name, ...assignments);
  const results = finish(model, { ...options, recordDetails: true });
  const tasks = taskFigures(results.record, results.endTime);
  return {
    ...results,
    task: Object.fromEntries(tasks.map((task) => [task.schedule.info.name, task])),
    nodes: nodeFigures(results.record).map(({ traffic }) => traffic),
    peak: Math.max(...(Object.values(results.signals)[0] ?? []).map((row) => Math.abs(row[2]))),
  };
}

test("jitter compensation: under the same schedule, prediction takes the overshoot away", () => {
  const [plain, compensated] = [false, true].map((isOn) => outcome("jitter-compensation", `compensate=${isOn}`));
  expect(compensated.schedule).toEqual(plain.schedule);
  expect(plain.peak).toBeGreaterThan(1.25);
  expect(compensated.peak).toBeLessThan(1.05);
});

test("priority inversion: control waits for the rest of logger's 6 ms, and without inheritance for radio's 15 too", () => {
  const [inverted, inherited] = [false, true].map(
    (isOn) => outcome("priority-inversion", `inheritance=${isOn}`).task.control,
  );
  expect([inherited.jobs.response.most, inherited.misses]).toEqual([0.007, 0]);
  expect([inverted.jobs.response.most, inverted.misses]).toEqual([0.022, 2]);
});

test("bandwidth server: either kind keeps all of control's deadlines through the overrun", () => {
  const [none, ...served] = ["none", "soft", "hard"].map((server) => outcome("bandwidth-server", `server=${server}`));
  expect(none.peak).toBeGreaterThan(2);
  for (const { task, peak } of served) expect([task.control.misses, peak < 1.1]).toEqual([0, true]);
});

test("feedback scheduling: the load is held at its target, and the starved loop is saved", () => {
  const [open, closed] = [false, true].map((isOn) => outcome("feedback-scheduling", `feedback=${isOn}`));
  expect(open.peak).toBeGreaterThan(2);
  expect(closed.peak).toBeLessThan(1.2);
  const used = Object.entries(closed.task).filter(([name]) => name !== "scheduler");
  const inLastSecond = ({ schedule }) =>
    timeIn(schedule, ScheduleState.Running, 3) - timeIn(schedule, ScheduleState.Running, 2);
  expect(used.reduce((sum, [, task]) => sum + inLastSecond(task), 0)).toBeCloseTo(0.75, 2);
});

test("CAN loop: alone, a sample takes 80 bits at 80 kbit/s; other traffic makes the servo ring, unless it has slots", () => {
  const [alone, loaded, slotted] = [["load=0"], [], ["protocol=tdma"]].map((set) => outcome("can-loop", ...set));
  expect([alone.nodes[0].delay.most, alone.peak < 1.05]).toEqual([0.001, true]);
  expect(loaded.peak).toBeGreaterThan(2);
  expect([slotted.nodes[0].delay.spread, slotted.peak < 1.2]).toEqual([0, true]);
});

test.each(["ethernet", "roundRobin", "fdma", "switchedEthernet", "flexRay", "profinet"])(
  "CAN loop: it runs on %s too",
  (protocol) => {
    const { nodes } = outcome("can-loop", `protocol=${protocol}`, "load=0.1");
    expect(nodes[2].received).toBeGreaterThan(90);
  },
);

test("from TrueTime: a damping of 0.8 overshoots by under 3%, until a frame takes most of a period", () => {
  const [fast, slow] = [[], ["rate=7000"]].map((set) => outcome("from-truetime", ...set));
  expect([fast.nodes[0].delay.most, fast.peak]).toEqual([128 / 125e3, expect.closeTo(1.015, 1.5)]);
  expect(slow.peak).toBeGreaterThan(1.15);
});

test("wireless loop: 20 mJ last for 184 frames of 1.088 ms at 0.1 W, and with power control to the end", () => {
  const [full, controlled] = [false, true].map((isOn) => outcome("wireless-loop", `powerControl=${isOn}`));
  expect(full.nodes.map(({ messages }) => messages)).toEqual([184, 184]);
  expect(controlled.nodes.map(({ delay }) => delay.count)).toEqual([300, 300]);
});

test("hidden terminal: frames are lost only while the senders cannot hear each other", () => {
  const [hidden, heard] = [60, 40].map((spacing) => outcome("hidden-terminal", `spacing=${spacing}`).nodes[0]);
  expect([[...hidden.lost.keys()], heard.lostInAll]).toEqual([["retries used up (collision)"], 0]);
});

test.each([
  ["oscillator", "waves", [Math.cos(20), Math.sin(20)]],
  ["free-fall", "distance", [(9.81 * 20 * 20) / 2]],
  ["fall-with-friction", "height", [2 - 19.62 * 20 + 39.24 * (1 - Math.exp(-10))]],
  ["bouncing-ball", "height", [0]],
])("%s ends where its closed form does", (name, scope, values) => {
  expect(outcome(name).signals[scope].at(-1).slice(1)).toEqual(values.map((value) => expect.closeTo(value, 4)));
});

test("bouncing ball: without a rest, it is Zeno's", () => {
  const { model, options } = example("bouncing-ball", "restSpeed=0");
  expect(simulate(model, options).message).toMatch(/^ball.*Zeno/);
});

test("inverted pendulum: the cart reaches each target with the pendulum up, unless the logger starves the controller", () => {
  const [, target, x, angle] = outcome("inverted-pendulum").signals.motion.findLast(([time]) => time < 3.99);
  expect([x, angle]).toEqual([expect.closeTo(target, 1), expect.closeTo(0, 1)]);
  const starved = outcome("inverted-pendulum", "burst=0.45");
  expect([starved.stopReason, Math.abs(starved.signals.motion.at(-1)[3])]).toEqual([
    "the pendulum has fallen",
    expect.closeTo(Math.PI / 2, 9),
  ]);
});

test("batch plant: the tank fills in 9.5 s, drains by Torricelli's law, and the last batch ends the run", () => {
  const { signals, stopReason, endTime } = outcome("batch-plant");
  const full = signals.level.filter(([, level]) => level >= 1);
  expect([stopReason, full[0][0]]).toEqual(["4 batches are done", expect.closeTo(9.5, 9)]);
  const opened = signals.temperature.findLast(([, , setpoint]) => setpoint === 70)[0];
  const lastOpening = signals.temperature.find(([time]) => time > opened)[0];
  expect(endTime - lastOpening).toBeCloseTo((2 * (1 - Math.sqrt(0.05))) / 0.2, 4);
});

test("platoon: with the radio no vehicle undershoots the leader's speed, and without it each does more than the last", () => {
  const [warned, alone] = [true, false].map((isOn) => {
    const { speeds } = outcome("platoon", `cooperative=${isOn}`).signals;
    return [1, 2, 3, 4, 5].map((vehicle) => Math.min(...speeds.map((row) => row[vehicle])));
  });
  expect(warned).toEqual(Array(5).fill(expect.closeTo(15 - 3 * 2, 1)));
  expect(alone.slice(1).map((speed, before) => alone[before] - speed > 1)).toEqual(Array(4).fill(true));
});
