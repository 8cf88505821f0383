import { describe, expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { outlineAt } from "../../src/compile/outline";
import { renameFile } from "../../src/ide/code/renaming";
import { inValue } from "../../src/ide/editing/mentions";
import { fromFieldText, toFieldText } from "../../src/ide/inspector/field-text";
import { withImports } from "../../src/model/file-imports";
import { reciting } from "../../src/model/transcript";
import { validate } from "../../src/run/validate";
import { faceOf } from "../../src/shapes/geometry";
import { block, finish, init, model, simulate, subsystem } from "../support/simulate";

const m = (matlab) => ({ matlab });
const shown = (value) => ({
  blocks: [block("c", "constant", { value }), block("y", "scope")],
  wires: ["c.out > y.in1"],
});
const withScript = (script, rest) =>
  model({ setup: ["setup.m"], ...rest, files: { "setup.m": script, ...rest.files } });
const last = (results, key = "y") => results.signals[key].at(-1).slice(1);
const printed = (results) => results.console.map((row) => row.at(-1));

describe("in a run", () => {
  test("a script's variables reach MATLAB values, their parts, and expressions", () => {
    const document = withScript("K = [1; 2]; e = 7;", {
      parameters: { twice: m("2 * K") },
      ...shown([m("K(2)"), "=twice[2] + e", "=pi"]),
    });
    expect(last(finish(document))).toEqual([2, 11, Math.PI]);
  });

  test("a parameter wins over the script, and what that derives follows", () => {
    const script = "clear all\nh = 0.1; g.a = 1; g.a = 2; rate = 1 / h;";
    const document = withScript(script, { parameters: { h: 0.5, g: { a: 3 } }, ...shown(m("[h rate g.a]")) });
    expect(last(finish(document))).toEqual([0.5, 2, 3]);
  });

  test("a parameter is held as a global too, but not in a loop that waits for it to change", () => {
    const files = { "f.m": "function x = f\nglobal h\nx = h;" };
    const withBody = (script) => withScript(script, { parameters: { h: 0.5 }, files, ...shown(m("f")) });
    expect(last(finish(withBody("global h; h = 1;")))).toEqual([0.5]);
    expect(simulate(withBody("while h < 1, h = 2 * h; end")).message).toContain('keeps assigning "h"');
  });

  test("a mask's parameters are evaluated outside it, and its script can change them", () => {
    const mask = {
      ...subsystem("s", shown([m("a"), m("b"), m("c"), "=a"])),
      setup: ["mask.m"],
      parameters: { a: m("b"), b: m("a") },
    };
    const { blocks, wires } = shown(m("[a b]"));
    const document = withScript("a = 1; b = 2;", {
      blocks: [mask, ...blocks],
      wires,
      files: { "mask.m": "c = a + b; a = 10 * a;" },
    });
    const results = finish(document);
    expect([last(results, "s/y"), last(results)]).toEqual([
      [20, 1, 3, 20],
      [1, 2],
    ]);
  });

  test("a column stays one where a matrix is wanted", () => {
    const blocks = [
      block("u", "constant", { value: 2 }),
      block("k", "gain", { gain: m("[1; 3]") }),
      block("y", "scope"),
    ];
    expect(last(finish(model({ blocks, wires: ["u.out > k.in", "k.out > y.in1"] })))).toEqual([2, 6]);
  });

  test("a kernel gets the very value, shares the script's globals, and sees the parameters", () => {
    const files = {
      "node.m":
        "function node(arg)\nttInitKernel('prioFP'); global G\nfprintf('%s %d %d %d', class(arg{1}), size(arg{2}, 1), G, evalin('base', 'n'));",
      "node.ts": init("console.log(JSON.stringify(arg));"),
    };
    const arg = m("{int8(1), [1; 2], true}");
    const blocks = ["node.m", "node.ts"].map((file) => block(file, "kernel", { init: file, arg, showsEnergy: m("1") }));
    const results = finish(withScript("global G; G = 5;", { parameters: { n: 6 }, blocks, files }));
    expect(printed(results)).toEqual(["int8 2 5 6", "[1,[1,2],true]"]);
  });

  test("a diagram that code calls sees the base workspace", () => {
    const blocks = [block("u", "inport"), block("k", "gain", { gain: m("K") }), block("y", "outport")];
    const { wires } = model({ wires: ["u.out > k.in", "k.out > y.in"] });
    const node = `function node\nttInitKernel('prioFP'); ttCreateTask('t', 0, 1, @job);
      function [e, d] = job(s, d)\nfprintf('%g', ttCallBlockSystem(1, 2, 'control')); e = -1;`;
    const rest = { definitions: { control: { blocks, wires } }, blocks: [block("cpu", "kernel", { init: "node.m" })] };
    expect(printed(finish(withScript("K = 4;", { ...rest, files: { "node.m": node } })))).toEqual(["8"]);
  });

  test("a slider reaches what the script derives, and changes nothing else", () => {
    const rest = { parameters: { a: 1 }, sliders: { a: { min: 0, max: 5 } }, ...shown(m("[b r]")) };
    const results = finish(withScript("b = 2 * a; r = rand; disp('once')", rest), {
      edits: [{ time: 0.5, name: "a", value: 3 }],
    });
    const [, first, random] = results.signals.y[0];
    expect([first, ...last(results)]).toEqual([2, 6, random]);
    expect(printed(results)).toEqual(["once", "a is tuned to 3"]);
  });

  test("all faults are listed at once", () => {
    const blocks = [
      block("a", "gain", { gain: m("Kp * Ki") }),
      subsystem("s", { blocks: [block("b", "gain", { gain: m("[1 2") })] }),
    ];
    const results = simulate(model({ blocks }));
    expect(results.status).toBe("invalid");
    expect(results.message).toMatch(/^a: .*no variable "Kp" or "Ki".*\ns\/b: The MATLAB expression "\[1 2" fails/);
  });

  test.each(["error('No good')", "x = (;", "ttAnalogIn(1);"])(
    "a script that fails with %s is reported once, at its line",
    (line) => {
      const results = simulate(withScript(`\n${line}\nK = 1;`, shown([m("K"), "=K"])));
      expect(results.status).toBe("invalid");
      expect(results.message).toMatch(/^setup.m:2: [^\n]*$/);
    },
  );
});

describe("without running code", () => {
  const document = withScript("error('It ran'); K = 1;", {
    blocks: [
      block("u", "constant", { value: "=K" }),
      block("k", "gain", { gain: m("K;") }),
      block("g", "transferFunction", { num: 1, den: m("[tau 1]") }),
      block("cpu", "kernel", { init: "node.m", arg: m("K"), networks: [[1, 2]] }),
      block("bus", "network", { nodes: 2, rate: m("rate") }),
    ],
    wires: ["u.out > k.in", "k.out > g.in"],
    files: { "node.m": "function node" },
  });

  test("such values are unknown, and no problem", () => {
    const { findings, netlist } = validate(document);
    expect(findings.problems).toEqual([]);
    expect(netlist.parts[1].outputs[0].width).toBeNaN();
    expect([...netlist.networks[0].stations.keys()]).toEqual([2]);
  });

  test("a missing script is a problem", () => {
    expect(validate(model({ setup: ["gone.m"] })).findings.problems[0].cause).toContain('"gone.m" is missing');
  });

  test("faces show the expressions", () => {
    expect(outlineAt(document, []).blocks.map(faceOf)).toMatchObject([
      { text: "K" },
      { text: "K" },
      { over: "1", under: "[tau 1]" },
      { file: "node.m" },
      { details: ["rate: rate", "#1 · 2 nodes"] },
    ]);
  });

  test("a run's transcript gives the netlist that it had", () => {
    const ran = withScript("K = [1 2 3];", { parameters: { late: m("2 * K") }, ...shown("=late") });
    let transcript;
    simulate(ran, { recordDetails: true }, (simulation) => ({ transcript } = simulation.report()));
    const { netlist } = checkDiagram(ran, { variables: reciting(structuredClone(transcript)) });
    expect(netlist.parts[0].params.value).toEqual([2, 4, 6]);
    expect(netlist.parts[0].outputs[0].terms).toHaveLength(3);
  });

  test("a field has them as text", () => {
    expect(toFieldText(m("[a b]'"), { kind: "vector" })).toBe("matlab: [a b]'");
    expect(fromFieldText("MATLAB:[a b]'", { kind: "vector" })).toEqual(m("[a b]'"));
  });

  test("a parameter is renamed in them, but no field or text", () => {
    const parameter = (name) => (name === "K" ? "K2" : name);
    expect(inValue(m("K' * s.K' + f('K')"), { parameter })).toEqual(m("K2' * s.K' + f('K')"));
  });

  test("a renamed file is followed by calls, code names and scripts, but not by a task of its name", () => {
    const files = { "node.m": "ttCreateTask('job', 1, 'job'); job(1);", "job.m": "function job(x)", "other.m": "" };
    expect(withImports(files, ["node.m"])).toEqual(["node.m", "job.m"]);
    expect(renameFile("job.m", "work.m")(model({ setup: ["job.m"], files }))).toMatchObject({
      setup: ["work.m"],
      files: { "node.m": "ttCreateTask('job', 1, 'work'); work(1);", "work.m": "function work(x)" },
    });
  });
});

test("a network's face keeps the line that its unknown value is not in", () => {
  const params = { number: 1, nodes: { matlab: "NN" }, protocol: "can", rate: 1e6, minFrameSize: 8 };
  const [bus] = outlineAt(model({ blocks: [block("bus", "network", params)] }), []).blocks;
  expect(faceOf(bus).details).toEqual(["1 Mbit/s", "nodes: NN"]);
});
