import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { Course } from "../../src/run/debug/course";
import {
  endOf,
  joined,
  positionOfTime,
  positionOfTransition,
  stateAt,
  stepped,
  timesAt,
  transitionAt,
} from "../../src/run/debug/positions";
import { Replay } from "../../src/run/debug/replay";
import { fullNameOf, notationOf } from "../../src/run/debug/trace";
import { instrument, PASS } from "../../src/script/instrument";
import { RandomStreams } from "../../src/sim/devs/random";
import { source } from "../support/signals";
import { block, finish, init, model } from "../support/simulate";

const EXAMPLES = JSON.parse(readFileSync("public/examples/index.json", "utf8"));

function example(name) {
  const loaded = loadModelFile(`public/examples/${name}/model.tickloom.json`);
  return [loaded.model, { readFile: folderReader(loaded.folder) }];
}

function windowsOf(document, options, ...requests) {
  const replay = new Replay(document, options);
  try {
    return requests.map((request) => {
      const steps = replay.window(request);
      for (;;) {
        const { done, value } = steps.next();
        if (done) return value;
      }
    });
  } finally {
    replay.dispose();
  }
}

const firstOf = (count) => ({ from: 0, target: 0, to: count });

test.each(EXAMPLES)(
  "$name: pausing, stepping, going back and seeking at random end as one straight run does",
  ({ name }) => {
    const [document, given] = example(name);
    const options = {
      ...given,
      stopTime: Math.min(document.settings.stopTime ?? 50, name === "tunnel" || name === "platoon" ? 2.5 : 50),
    };
    const straight = finish(document, options);
    const random = new RandomStreams(7).ofModule(name);
    const upTo = (most) => Math.floor(random() * most);
    const compared = [];

    const wandering = finish(document, { ...options, tracksLines: true }, (simulation, collect) => {
      const course = new Course(simulation);
      for (let move = 0; simulation.status !== "finished"; move++) {
        simulation.status = "running";
        simulation.useEngine(random() < 0.5 ? "flat" : "hierarchical");
        const { transitions } = simulation.clock;
        const later = simulation.time + (random() * straight.endTime) / 4;
        course.goal = [{ transition: transitions + 1 + upTo(3) }, { time: later }, undefined][move % 3];
        course.breakAt([
          { kind: "time", time: later },
          { kind: "deadline", path: [] },
          { kind: "loss", path: [] },
        ]);
        while (simulation.status === "running") course.advance(1 + upTo(50), Infinity);
        collect();
        if (move % 4 !== 2 || compared.length === 2) continue;

        // Going back: a window around here, then an earlier one, and then this one again.
        const target = simulation.clock.transitions;
        const here = { from: Math.max(0, target - upTo(20)), target, to: target };
        const [first, , again] = windowsOf(
          document,
          options,
          here,
          { from: 0, time: random() * simulation.time * 0.01, after: 5 },
          here,
        );
        const index = positionOfTransition(first, target);
        const replayed = first.models.flatMap(({ isAtomic }, number) =>
          isAtomic ? [stateAt(first, index, number).state] : [],
        );
        compared.push([
          [again, replayed],
          [first, simulation.atomics.map((atomic) => atomic.inspect())],
        ]);
      }
    });
    expect(wandering).toEqual(straight);
    for (const [found, wanted] of compared) expect(found).toEqual(wanted);
    expect(compared.length).toBeGreaterThan(0);
  },
);

describe("generator, buffer, processor", () => {
  const [window] = windowsOf(...example("generator-buffer-processor"), firstOf(30));
  const { models, messages } = window;
  const lineOf = (message) =>
    `${notationOf(message)} ${fullNameOf(models, message.from)} > ${fullNameOf(models, message.to)}`;

  test("the first cycle has the protocol's messages", () => {
    const [gen, both, buf] = [1, 2, 3].map((number) => fullNameOf(models, number));
    expect(messages.slice(0, 9).map(lineOf)).toEqual([
      "(*, 1) root > model",
      `(*, 1) model > ${gen}`,
      `(y, 1) ${gen} > model`,
      `(x, 1) model > ${both}`,
      `(x, 1) ${both} > ${buf}`,
      `(done, 3) ${buf} > ${both}`,
      `(done, 3) ${both} > model`,
      `(done, 2) ${gen} > model`,
      "(done, 2) model > root",
    ]);
    expect(timesAt(window, 8).nextTimes).toEqual([2, 2, 3, 3, Infinity]);
  });

  test("at 4 s all three are due, and SELECT takes the generator", () => {
    const tie = messages.find((message) => message.tie);
    expect([tie.time, tie.to, tie.tie]).toEqual([4, 1, [1, 3, 4]]);
    expect(tie.sentence).toMatch(/SELECT puts it before .* and /);
  });

  test.each(["message", "transition", "instant"])("steps back by a %s undo the steps forward", (unit) => {
    const stops = [-1];
    while (stops.length < 5) stops.push(stepped(window, stops.at(-1), 1, unit));
    expect(stops.slice(1).map((index) => stepped(window, index, -1, unit))).toEqual(stops.slice(0, -1));
    // Each of the first three instants has one internal and one external transition, and the fourth has five.
    const expected = { message: [0, 0, 1, 1, 1], transition: [0, 1, 2, 3, 4], instant: [0, 2, 4, 6, 11] }[unit];
    expect(stops.map((index) => transitionAt(window, index))).toEqual(expected);
  });

  test("windows that meet join to the whole, and one is found by its time", () => {
    const [first, second, timed] = windowsOf(
      ...example("generator-buffer-processor"),
      firstOf(6),
      { from: 6, target: 7, to: 30 },
      { from: 2.5, time: 3.5, after: 1 },
    );
    expect([joined(first, second), joined(second, first)]).toEqual([window, undefined]);
    expect([timed.start.transition, transitionAt(timed, positionOfTime(timed, 3.5)), endOf(timed)]).toEqual([4, 6, 8]);
  });
});

describe("breakpoints", () => {
  /** Each pause, as its time and its words. */
  function pauses(document, breakpoints, options = {}) {
    const found = [];
    const results = finish(document, options, (simulation) => {
      const course = new Course(simulation);
      course.breakAt(breakpoints);
      while (simulation.status !== "finished") {
        simulation.status = "running";
        course.hit = undefined;
        course.advance(100, Infinity);
        if (course.hit) found.push([simulation.time, course.hit.text]);
      }
    });
    expect(results).toEqual(finish(document));
    return found;
  }
  const timesOf = (...args) => pauses(...args).map(([time]) => time);
  const overloaded = block("cpu", "kernel", {
    tasks: [
      { name: "fast", period: 0.2, cost: 0.1 },
      { name: "slow", period: 0.5, cost: 0.31 },
      { name: "exact", period: 5, cost: 0 },
    ],
  });

  test("a deadline pauses the run as it passes, although no event is there, and one that is just met does not", () => {
    const late = block("cpu", "kernel", { tasks: [{ name: "late", period: 0.5, cost: 0.2, deadline: 0.15 }] });
    const tight = block("other", "kernel", { tasks: [{ name: "tight", period: 0.5, cost: 0.2, deadline: 0.2 }] });
    const said = "late on cpu misses its deadline";
    expect(pauses(model({ blocks: [late, tight] }), [{ kind: "deadline", path: [] }])).toEqual([
      [0.15, said],
      [0.65, said],
    ]);
    expect(timesOf(model({ blocks: [overloaded] }), [{ kind: "deadline", path: ["cpu"], task: "fast" }])).toEqual([]);
  });

  test("a smooth signal pauses it at each crossing, and a stepwise one at each jump across", () => {
    const document = model({
      blocks: [source("u", "sin(2*pi*t)"), block("p", "pulse", { period: 0.8 }), block("y", "scope", { inputs: 2 })],
      wires: ["u.out > y.in1", "p.out > y.in2"],
    });
    const crossing = (column) => ({ kind: "signal", path: ["y"], column, level: 0.5 });
    expect(timesOf(document, [crossing(0)])).toEqual([1 / 12, 5 / 12].map((time) => expect.closeTo(time, 11)));
    expect(timesOf(document, [crossing(1), { kind: "time", time: 0.6 }])).toEqual([0.4, 0.6, 0.8]);
    expect(timesOf(document, [{ kind: "block", path: ["p"] }])).toEqual([0, 0.4, 0.8]);
  });

  test("a lost frame pauses it, with the reason", () => {
    const blocks = [
      block("bus", "network", { nodes: 2, rate: 1000, minFrameSize: 100, lossProbability: 1 }),
      block("a", "kernel", { init: "k.ts", networks: [[1, 1]] }),
    ];
    const files = { "k.ts": init('tt.createTask("t", 0.5, 1, () => (tt.sendMsg(2, 0, 8), -1));') };
    expect(pauses(model({ blocks, files }), [{ kind: "loss", path: ["bus"] }])).toEqual([
      [0.6, "A frame from node 1 to node 2 on bus is lost: random loss"],
    ]);
  });

  const withLines = model({
    blocks: [block("cpu", "kernel", { init: "k.ts" })],
    files: {
      "k.ts": init(
        'const cost = () => 0.1;\ntt.createPeriodicTask("t", 0, 0.4, function* () {\nyield cost();\nif (tt.currentTime() > 0.3)\nconsole.log("late");\n});',
      ),
    },
  });

  test("a line pauses it after each segment that passes that line", () => {
    expect(timesOf(withLines, [{ kind: "line", file: "k.ts", line: 6 }], { tracksLines: true })).toEqual([0.5, 0.9]);
  });

  test("in replay, a task stands at the line of its yield", () => {
    const [window] = windowsOf(withLines, {}, firstOf(1));
    expect(stateAt(window, window.messages.length - 1, 1).state.tasks[0].job.at).toBe("k.ts:4");
  });
});

test("a net's state has its last turn, wave by wave", () => {
  const code = `export default (net) => {
    const a = net.variable("a", 1), odd = net.derive("odd", () => a.value % 2), twice = net.derive("twice", () => 2 * a.value);
    net.derive("sum", () => twice.value + odd.value);
    net.process("p", { *body() { yield* net.hold(0.5); a.set(3); } });
  };`;
  const [window] = windowsOf(
    model({ blocks: [block("n", "net", { code: "n.ts" })], files: { "n.ts": code } }),
    {},
    firstOf(99),
  );
  expect(stateAt(window, window.messages.length - 1, 1).state.wavesOfLastTurn.slice(-3)).toEqual([
    { marked: ["a"], changed: ["a"] },
    { marked: ["odd", "twice"], changed: ["twice"] },
    { marked: ["sum"], changed: ["sum"] },
  ]);
});

test.each([
  "let s = 0; for (let i = 0; i < 3; i++) if (i % 2) s += 10; else if (i) s += 1; else s += 100; return s",
  "const f = (x) => ({ x }), g = (x) => (y) => x + y; return [f(1), g(1)(2)]",
  "let s = ''; outer: for (const a of 'ab') { do s += a; while (0); continue outer } return s",
  "function* g() { const x = yield (1, 2); yield* [yield x, yield] } const i = g(); return [i.next(), i.next(5), i.next(6), i.next(7)]",
  "switch (2) { case 1: return 'a'; case 2: default: return (() => { 'use strict'; return typeof this })() }",
  "class A { constructor(x) { this.x = x } } class B extends A { y = () => this.x; constructor() { super(4) } } return new B().y()",
])("instrumented code does what it did: %s", (body) => {
  const code = `(function(){${body}\n})`;
  const run = (text) => new Function(PASS, `return ${text}()`)((_, value) => value);
  expect(run(instrument(code, (line) => line))).toEqual(run(code));
});
