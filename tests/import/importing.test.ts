import { describe, expect, test } from "vitest";
import { outlineAt } from "../../src/compile/outline";
import { importModel } from "../../src/import";
import { parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";
import { faceOf, sizeOf } from "../../src/shapes/geometry";
import { finish, simulate } from "../support/simulate";
import { block, folderOf, LAYOUTS, line, reference, simulinkFile, subsystem } from "../support/simulink";

function imported(sketch, files = {}, { setup = undefined, layout = "new slx", diagram = "plant.slx" } = {}) {
  const bytes = simulinkFile({ stopTime: "1", ...sketch }, layout);
  const result = importModel(folderOf({ [diagram]: bytes, ...files }), { diagram, setup });
  const told = (wanted) =>
    result.entries
      .filter(({ outcome }) => outcome === wanted)
      .map(({ path, file, cause, cure }) => `${path.join("/")}: ${file ?? ""} ${cause} ${cure ?? ""}`);
  // What runs is what a user would have saved.
  const model = parseModel(writeModel(result.model), "saved");
  return { ...result, model, refused: told("refused"), skipped: told("skipped"), notices: told("notice") };
}

function lastOf({ model, refused }, scope = "Scope") {
  expect(refused).toEqual([]);
  return finish(model).signals[scope].at(-1).slice(1);
}

const constant = (name, Value) => block("Constant", name, { Value });
const scope = (NumInputPorts = 1, name = "Scope") => block("Scope", name, { NumInputPorts });
const showing = (Value) => ({ blocks: [constant("c", Value), scope()], lines: [line("c", "Scope")] });
const idsOf = ({ blocks }) => blocks.map(({ id }) => id);
const kernel = (name, values = {}) =>
  reference("truetime/TrueTime Kernel", name, { sfun: "boot", args: "[]", ninputsoutputs: "[1 1]", ...values });
const BOOT = { "boot.m": "function boot\nttInitKernel('prioFP');\nttAnalogOut(1, 7);" };
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe("the workspace", () => {
  test.each(LAYOUTS)("%s: a mask sees the callbacks' variables, and its own first", (layout) => {
    const inner = subsystem(
      "inner",
      { blocks: [constant("c", "a + b + d"), block("Outport", "y")], lines: [line("c", "y")] },
      {
        parameters: { a: "10 * a" },
        initialization: "d = a / 4;",
      },
    );
    const outer = subsystem(
      "outer",
      { blocks: [inner, block("Outport", "y")], lines: [line("inner", "y")] },
      { parameters: { a: "a + 1" } },
    );
    const sketch = {
      parameters: { PreLoadFcn: "a = 1;", InitFcn: "b = 100 * a;" },
      blocks: [outer, scope()],
      lines: [line("outer", "Scope")],
    };
    // The inner a is 10 × (1 + 1).
    expect(lastOf(imported(sketch, {}, { layout }))).toEqual([20 + 100 + 5]);
  });

  test("a checkbox is 0 or 1, a popup the place of its choice, and a literal is text", () => {
    const parameters = {
      on: { value: "on", kind: "checkbox" },
      pick: { value: "fast", kind: "popup", choices: ["slow", "fast"] },
      word: { value: "=it's", isEvaluated: false },
      column: "[1; 2]",
    };
    const masked = subsystem("s", showing("[on pick length(word) size(column)]"), { parameters });
    expect(lastOf(imported({ blocks: [masked] }), "s/Scope")).toEqual([1, 2, 5, 2, 1]);
  });

  test.each([
    [
      "[1 -2; 3e2 .5]",
      [
        [1, -2],
        [300, 0.5],
      ],
    ],
    ["2.5;", 2.5],
    ["2*pi", { matlab: "2*pi" }],
    ["1-2", { matlab: "1-2" }],
    ["k / 2", { matlab: "k / 2" }],
  ])("the gain %s becomes %j", (Gain, param) => {
    const gain = block("Gain", "g", { Gain, Multiplication: Gain[0] === "[" ? "Matrix(K*u)" : "Element-wise(K.*u)" });
    expect(imported({ parameters: { InitFcn: "k = 1;" }, blocks: [gain] }).model.blocks[0].params.gain).toEqual(param);
  });

  test("the one script that assigns all missing names is run, also through another, and never one that calls sim", () => {
    const files = {
      "all.m": "part\nb = 2;",
      "part.m": "a = 40;",
      "experiment.m": "a = 0; b = 0; sim('plant');",
      "helper.m": "function helper\na = 0; b = 0;",
      "broken.m": "a = (; b = 1",
    };
    const result = imported(showing("a + b"), files);
    expect(result.setup).toBe("all.m");
    expect(result.notices).toEqual(matching(/all\.m .*"a" and "b"/));
    expect(lastOf(result)).toEqual([42]);
  });

  test("of two such scripts none is guessed: every block, name and candidate is told, and a choice settles it", () => {
    const sketch = { blocks: [constant("c", "a"), constant("d", "a * b"), scope()], lines: [line("d", "Scope")] };
    const files = { "fast.m": "a = 1; b = 2;", "slow.m": "a = 3; b = 4;" };
    expect(imported(sketch, files).refused).toEqual(
      matching(/^c: .*"a".*"fast.m" or "slow.m"/, /^d: .*"a" or "b".*"fast.m"/),
    );
    expect(lastOf(imported(sketch, files, { setup: "slow.m" }))).toEqual([12]);
    expect(() => imported(sketch, files, { setup: "slwo.m" })).toThrow('Did you mean "slow.m"?');
    expect(() => imported(sketch, files, { setup: "../slow.m" })).toThrow("outside");
  });

  test("a script runs before the callbacks if they need it, or if it would clear what they set", () => {
    expect(lastOf(imported({ ...showing("b"), parameters: { InitFcn: "b = 2 * a;" } }, { "s.m": "a = 4;" }))).toEqual([
      8,
    ]);
    expect(
      lastOf(imported({ ...showing("a + b"), parameters: { InitFcn: "b = 2;" } }, { "s.m": "clear all\na = 4;" })),
    ).toEqual([6]);
  });

  test("a script may plot and print what a skipped analysis gives, but no param may depend on it", () => {
    const analysis = `[y, t] = step(tf(1, [1 1])); plot(t, 2 * y(:, 1)'); info = stepinfo(y, t); peak = max(y) / y(end);
      fprintf('%g\\n', peak); title(['Overshoot ' num2str(info.Overshoot)]); disp(peak); peak
      k = 3;`;
    expect(lastOf(imported(showing("k"), { "design.m": analysis }))).toEqual([3]);
    const { model, refused } = imported(showing("k / peak"), { "design.m": analysis });
    expect(refused.join() + simulate(model).message).toContain("result of the skipped step");
  });

  test("a fault in a callback's script has its file and line", () => {
    const { entries } = imported({ blocks: [], parameters: { InitFcn: "s" } }, { "s.m": "a = 1;\nb = a(2);" });
    expect(entries).toMatchObject([{ outcome: "refused", file: "s.m", line: 2 }]);
  });

  test("the stop time is evaluated, inf leaves it open, and a late start is refused", () => {
    expect(
      imported({ blocks: [], parameters: { InitFcn: "h = 0.25;" }, stopTime: "8*h" }).model.settings.stopTime,
    ).toBe(2);
    expect(imported({ blocks: [], stopTime: "inf" }).model.settings).not.toHaveProperty("stopTime");
    expect(imported({ blocks: [], solver: { StartTime: "1" } }).refused).toEqual(matching(/StartTime/));
  });
});

describe("the diagram", () => {
  test("ports are joined by their numbers, and listed in that order", () => {
    const inside = {
      blocks: [
        block("Inport", "b", { Port: 2 }),
        block("Inport", "a"),
        block("InportShadow", "again", { Port: 2 }),
        block("Sum", "s", { Inputs: "+--" }),
        block("Outport", "y"),
      ],
      lines: [line("a", ["s", 1]), line("b", ["s", 2]), line("again", ["s", 3]), line("s", "y")],
    };
    const result = imported({
      blocks: [
        constant("x.1", "10"),
        constant("x/2", "3"),
        subsystem("sub", inside),
        scope(2),
        block("Inport", "root"),
        block("Outport", "sink"),
      ],
      lines: [
        line("x.1", ["sub", 1]),
        line("x/2", ["sub", 2]),
        line("sub", "Scope", "sink"),
        line("root", ["Scope", 2]),
      ],
    });
    expect(lastOf(result)).toEqual([4, 0]);
    expect(idsOf(result.model.blocks[2])).toEqual(["a", "b", "s", "y"]);
  });

  test("a local tag wins in its system, and is not seen from outside it", () => {
    const goto = (value, TagVisibility) => ({
      blocks: [constant("c", value), block("Goto", "goto", { TagVisibility }), block("From", "from"), scope()],
      lines: [line("c", "goto"), line("from", "Scope")],
    });
    const far = subsystem("far", { blocks: [subsystem("deep", goto("1", "global"))] });
    const result = imported({
      blocks: [far, subsystem("near", goto("2", "local")), block("From", "from"), scope()],
      lines: [line("from", "Scope")],
    });
    expect(["far/deep/Scope", "near/Scope", "Scope"].flatMap((key) => lastOf(result, key))).toEqual([1, 2, 1]);

    const blind = imported({
      blocks: [subsystem("near", goto("2", "local")), block("From", "from"), scope()],
      lines: [line("from", "Scope")],
    });
    expect(lastOf(blind)).toEqual([0]);
    expect(blind.notices).toEqual(matching(/^from: .*no Goto/));
  });

  test("what is commented out is not evaluated, and a signal passes through what is commented through", () => {
    const through = (name) => block("Gain", name, { Gain: "unknown", Commented: "through" });
    const result = imported({
      blocks: [
        constant("c", "3"),
        through("g"),
        through("h"),
        through("loop"),
        block("Constant", "old", { Value: "unknown", Commented: "on" }),
        scope(3),
      ],
      lines: [
        line("c", "g"),
        line("g", "h"),
        line("h", "Scope"),
        line("old", ["Scope", 2]),
        line("loop", "loop", ["Scope", 3]),
      ],
    });
    expect(lastOf(result)).toEqual([3, 0, 0]);
    expect(result.skipped).toHaveLength(4);
  });

  test("a schedule's own scope goes, with the way there, and other scopes keep their other inputs", () => {
    const node = subsystem("node", {
      blocks: [kernel("cpu"), block("Outport", "u"), block("Outport", "schedule", { Port: 2 })],
      lines: [line("cpu", "u"), line(["cpu", 2], "schedule")],
    });
    const result = imported(
      {
        blocks: [
          node,
          block("Bias", "lift", { Bias: "1" }),
          scope(1, "own"),
          block("Mux", "mux", { Inputs: 2 }),
          scope(1, "muxed"),
          scope(2),
        ],
        lines: [
          line(["node", 2], "lift", "mux", "Scope"),
          line("lift", "own"),
          line("node", ["mux", 2], ["Scope", 2]),
          line("mux", "muxed"),
        ],
      },
      BOOT,
    );
    expect(idsOf(result.model)).toEqual(["node", "mux", "muxed", "Scope"]);
    expect(idsOf(result.model.blocks[0])).toEqual(["cpu", "u"]);
    expect([lastOf(result), lastOf(result, "muxed")]).toEqual([[7], [7]]);
  });

  test("a schedule that a kernel reads, or that is muxed and split again, is refused", () => {
    const read = imported({ blocks: [kernel("a"), kernel("b")], lines: [line(["a", 2], "b")] }, BOOT);
    expect(read.refused).toEqual(matching(/^b: .*schedule/));
    const split = imported(
      {
        blocks: [kernel("a"), block("Mux", "mux", { Inputs: 2 }), block("Demux", "demux", { Outputs: 2 }), scope()],
        lines: [line(["a", 2], "mux"), line("a", ["mux", 2]), line("mux", "demux"), line(["demux", 2], "Scope")],
      },
      BOOT,
    );
    expect(split.refused).toEqual(matching(/^demux: .*schedule/));
  });

  test("blocks keep their rows and their order, and none covers another", () => {
    const at = (sketch, left, top) => ({
      ...sketch,
      parameters: { ...sketch.parameters, Position: `[${left}, ${top}, ${left + 30}, ${top + 30}]` },
    });
    const { model } = imported(
      { blocks: [at(kernel("a"), 0, 0), at(kernel("b"), 40, 0), at(kernel("c"), 0, 50), at(kernel("d"), 40, 50)] },
      BOOT,
    );
    const [a, b, c, d] = outlineAt(model, []).blocks.map((each) => ({
      x: each.block.position[0],
      y: each.block.position[1],
      ...sizeOf(faceOf(each), each.ports),
    }));
    expect([b.y, d.y, c.x, d.x]).toEqual([a.y, c.y, a.x, b.x]);
    expect(b.x).toBeGreaterThan(a.x + a.width);
    expect(c.y).toBeGreaterThan(a.y + a.height);
  });
});

describe("obstacles", () => {
  test("all are listed at once, each with its path, and stay as placeholders with their wires", () => {
    const triggered = subsystem("sampler", {
      blocks: [block("TriggerPort", "Trigger"), block("Magic", "inner"), block("Outport", "y")],
      lines: [line("inner", "y")],
    });
    const { model, refused } = imported(
      {
        blocks: [
          constant("c", "1"),
          triggered,
          block("S-Function", "plant", { FunctionName: "my_plant" }),
          reference("powerlib/Elements/Breaker", "breaker"),
          { ...subsystem("modes", { blocks: [] }), parameters: { SFBlockType: "Chart" } },
          reference("fuzblock/Fuzzy Logic Controller", "fuzzy"),
          reference("mine/Node", "linked"),
          kernel("cpu"),
          scope(2),
        ],
        lines: [line("c", ["sampler", "trigger"], ["plant", 2]), line("sampler", "Scope"), line("plant", ["Scope", 2])],
      },
      { "boot.cpp": "", "mine.slx": "" },
    );
    expect(refused).toEqual(
      matching(
        /^sampler\/Trigger: .*triggered/,
        /^sampler\/inner: .*Magic/,
        /^plant: .*my_plant/,
        /^breaker: .*Simscape/,
        /^modes: .*Stateflow/,
        /^fuzzy: .*fuzzy/,
        /^linked: .*"mine"/,
        /^cpu: .*C\+\+/,
      ),
    );
    expect(model.wires).toEqual([
      { from: "c.out", to: "sampler.Trigger signal" },
      { from: "c.out", to: "plant.in2" },
      { from: "sampler.y", to: "Scope.in1" },
      { from: "plant.out1", to: "Scope.in2" },
    ]);
    expect(simulate(model).message.split("\n")).toHaveLength(refused.length);
  });

  test("an unknown block is skipped only if no result depends on it", () => {
    const sketch = (lines) => ({
      blocks: [
        constant("c", "2"),
        block("S-Function", "animation", { FunctionName: "draw" }),
        block("Magic", "m"),
        block("Gain", "g"),
        block("Display", "d"),
        scope(),
      ],
      lines: [line("c", "animation", "m"), line("m", "g"), line("g", "d"), ...lines],
    });
    const idle = imported(sketch([line("c", "Scope")]));
    expect(idle.skipped).toEqual(matching(/^animation: .*draw/, /^m: .*Magic/));
    expect(lastOf(idle)).toEqual([2]);
    expect(imported(sketch([line("g", "Scope")])).refused).toEqual(matching(/^m: /));
  });
});

describe("the code", () => {
  test("is found beside the diagram first, then elsewhere with a notice, and TrueTime's help hides nothing", () => {
    const files = {
      "p/model/boot.m": "function boot\nttInitKernel('prioFP');\nttAnalogOut(1, near + far + below);",
      "p/model/near.m": "function y = near\ny = 1;",
      "p/near.m": "function y = near\ny = 1000;",
      "p/tools/far.m": "function y = far\ny = 20;",
      "p/model/lib/below.m": "function y = below\ny = 300;",
      "p/tools/unrelated.m": "(",
      "p/model/broken.m": "(",
      "p/model/ttAnalogOut.m": "% Writes an output.",
    };
    const result = imported({ blocks: [kernel("cpu"), scope()], lines: [line("cpu", "Scope")] }, files, {
      diagram: "p/model/m.slx",
    });
    expect(Object.keys(result.model.files)).toEqual([
      "boot.m",
      "broken.m",
      "lib/below.m",
      "near.m",
      "outside/p/tools/far.m",
    ]);
    expect(result.notices).toEqual(matching(/far\.m .*not beside/, /below\.m .*not beside/));
    expect(lastOf(result)).toEqual([321]);
  });

  test("a diagram that it calls becomes a definition, which sees the workspace", () => {
    const controller = simulinkFile({
      blocks: [block("Inport", "e"), block("Gain", "g", { Gain: "k" }), block("Outport", "u")],
      lines: [line("e", "g"), line("g", "u")],
    });
    const files = {
      "controller.slx": controller,
      "gains.m": "k = 3;",
      "boot.m": "function boot\nttInitKernel('prioFP');\nttCreatePeriodicTask('t', 0, 1, 'work');",
      "work.m":
        "function [time, data] = work(segment, data)\nu = ttCallBlockSystem(1, 5, 'controller');\nttAnalogOut(1, u(1));\ntime = -1;",
    };
    expect(lastOf(imported({ blocks: [kernel("cpu"), scope()], lines: [line("cpu", "Scope")] }, files))).toEqual([15]);
  });

  test("what it may run into is told beforehand", () => {
    const files = {
      "boot.m": "function boot\nttInitKernel('prioFP');\nif false\nttAnalogOutVec(1);\nload('x');\nMode.On\nend",
      "Mode.m": "classdef Mode\nend",
    };
    const { notices, refused } = imported({ blocks: [kernel("cpu")] }, files);
    expect(refused).toEqual([]);
    expect(notices).toEqual(matching(/ttAnalogOutVec is no primitive/, /load is not supported/, /Mode\.m .*classdef/));
  });
});

describe("what a user is told and shown", () => {
  test("an inherited sample time is refused with the other obstacles, and its block stays", () => {
    const blocks = [
      block("UnitDelay", "delay", { SampleTime: -1 }),
      block("Memory", "memory"),
      block("UnitDelay", "timed", { SampleTime: 0.1 }),
      kernel("cpu"),
    ];
    const { refused, model } = imported({ blocks });
    expect(refused).toEqual(matching(/^cpu: .*boot.m/, /^delay: .*inherited/, /^memory: .*inherited/));
    expect(model.blocks[0].type).toBe("unitDelay");
  });

  test("of two names that differ only by a line break, the one that is changed gets a notice", () => {
    const { notices, model } = imported({ blocks: [constant("a\nb", 1), constant("a b", 2)] });
    expect(idsOf(model)).toEqual(["a b", "a b (2)"]);
    expect(notices).toEqual(matching(/^a b \(2\): .*renamed.*"a b"/));
  });

  test("a task leads to the file of its code function", () => {
    const files = {
      "boot.m":
        "function boot\nttInitKernel('prioFP');\nttCreateTask('named', 1, 'work');\nttCreateTask('own', 1, @work);",
      "lib/work.m": "function [time, data] = work(segment, data)\ntime = -1;",
    };
    const { record } = finish(imported({ blocks: [kernel("cpu")] }, files).model);
    expect(record.series.flatMap(({ info }) => info.origin ?? [])).toEqual([
      { file: "lib/work.m", line: 1 },
      { file: "boot.m", line: 4 },
    ]);
  });

  test("a wire is made straight to a port that its battery's wire has moved", () => {
    const blocks = [constant("u", 1), kernel("cpu", { battery: "on" }), constant("energy", 1)];
    const { model } = imported({ blocks, lines: [line("u", "cpu"), line("energy", ["cpu", 2])] }, BOOT);
    const [u, cpu] = model.blocks.map(({ position }) => position[1]);
    // The middle of a face of 40, and the upper of two ports, 20 apart, on one of 80.
    expect(u + 20).toBe(cpu + 30);
  });
});
