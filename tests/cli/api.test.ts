import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import * as api from "../../src/cli/api";
import { samplesOf } from "../docs/manual";
import { scratchFolder } from "../support/command-line";
import { block, init, model } from "../support/simulate";

// A project that has the built package installed.
const project = scratchFolder();
mkdirSync(join(project, "node_modules"));
symlinkSync(resolve("."), join(project, "node_modules/tickloom"), "junction");

const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: "utf8", timeout: 50_000 });

function printedBy(program) {
  const { status, stdout, stderr } = node("--input-type=module", "-e", program);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

/** What the body of a function returns, in a program that must then end by itself. */
const resultOf = (body) =>
  JSON.parse(
    printedBy(`import { loadModel, simulate } from "tickloom";
      console.log(JSON.stringify(await (async () => { ${body} })()));`),
  );

const kernel = (body) =>
  model({
    blocks: [block("cpu", "kernel", { init: "cpu.ts", arg: "=a" })],
    parameters: { a: 0 },
    files: { "cpu.ts": init(body) },
  });
const loading = (document) => `await loadModel(${JSON.stringify(document)})`;
const atHalfTime = (body, before = "") =>
  kernel(`${before} tt.createPeriodicTask("late", 0.5, 9, function* () { ${body} });`);

const SAMPLES = samplesOf("docs/api.md");

test("the manual's samples print what it says", () => {
  expect(SAMPLES.map(printedBy)).toEqual([
    expect.stringMatching(/^prioFP finished 0.5 \[.+\]\nprioEDF finished 0.5 \[.+\]\n$/),
    `${(1 - Math.exp(-2)).toFixed(3)} true\n`,
    'Did you mean "policy"?\n',
  ]);
});

test("the shipped types take the samples and a model's code, and refuse wrong calls, with no other types installed", () => {
  const misuse = `import { loadModel, simulate, type Results } from "tickloom";
    const model = await loadModel(new URL("file:///m.json"), { folder: "." });
    const results: Results = await simulate(model, { parameters: { periods: [1, 2] as const } });
    // @ts-expect-error
    await simulate(model, { seed: "1" });
    // @ts-expect-error
    await simulate(loadModel("m.json"));
    // @ts-expect-error
    results.status === "done";`;
  const modelCode = `import { aodv, type Kernel, lqr, random } from "tickloom";
    export default function (tt: Kernel) {
      tt.createPeriodicTask("t", 0, 0.1, function* () { yield random.uniform(); });
      // @ts-expect-error
      tt.analogOut("one");
      // @ts-expect-error
      lqr("A");
      // @ts-expect-error
      aodv(1);
    }`;
  const files = [...SAMPLES, misuse, modelCode].map((text, index) => {
    writeFileSync(join(project, `${index}.mts`), text);
    return `${index}.mts`;
  });
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
  expect(node(resolve("node_modules/typescript/bin/tsc"), ...flags, ...files)).toMatchObject({ status: 0, stdout: "" });
});

test("runs overlap, each with its own values and seed, and leave the caller's globals and model alone", () => {
  const { runs, changed } = JSON.parse(
    printedBy(`
      const state = () => [Math, Math.random, Math.pow, Math.sin, Date, Date.now, console, console.log, performance,
        setTimeout, Error.stackTraceLimit, Error.prepareStackTrace, process.listenerCount("SIGINT")];
      const before = state();
      const { loadModel, simulate } = await import("tickloom");
      const model = ${loading(kernel("console.log(arg, Math.random()); Math.sin = null;"))};
      const pending = [["x", 1], [undefined, 1], ["=2^3", 2]].map(([a, seed]) => simulate(model, { parameters: { a }, seed }));
      const during = state();
      const runs = (await Promise.all(pending)).map((results) => results.console[0][2].split(" "));
      const changed = [during, state()].flatMap((now) => before.filter((value, index) => value !== now[index]));
      console.log(JSON.stringify({ runs, changed: changed.length + model.document.parameters.a }));`),
  );
  expect([runs.map(([a]) => a), changed]).toEqual([["x", "0", "8"], 0]);
  expect([runs[0][1] === runs[1][1], runs[0][1] === runs[2][1]]).toEqual([true, false]);
});

test("results say how a run has ended, and keep what it had recorded", () => {
  const stopping = atHalfTime('tt.logValue("seen", 7); stop("enough");', 'tt.createLog("seen");');
  stopping.files["cpu.ts"] = `import { stop } from "tickloom";\n${stopping.files["cpu.ts"]}`;
  stopping.blocks.push(block("c", "constant", { value: [3, 4] }), block("y", "scope"));
  stopping.wires = [{ from: "c.out", to: "y.in1" }];
  const models = [stopping, atHalfTime('console.log("before"); throw new Error("oh");')];
  const [stopped, failed] = resultOf(`return Promise.all([${models.map(loading)}].map((model) => simulate(model)));`);
  expect(stopped).toMatchObject({ status: "stopped", stopReason: "ended by cpu: enough", endTime: 0.5, problems: [] });
  expect([stopped.logs, stopped.scopes.y[0]]).toEqual([{ "cpu/seen": [[0.5, 7]] }, [0, 3, 4]]);
  expect(failed).toMatchObject({
    status: "failed",
    console: [[0.5, "cpu", "before"]],
    problems: [{ severity: "error", block: "cpu", task: "late", file: "cpu.ts", time: 0.5 }],
  });
});

test("a signal ends an endless loop, and one that is aborted already starts nothing", () => {
  const [endless, unstarted] = resultOf(`return [
    await simulate(${loading(kernel("for (;;);"))}, { signal: AbortSignal.timeout(700) }),
    await simulate(${loading(kernel("console.log(1);"))}, { signal: AbortSignal.abort() }),
  ];`);
  expect([endless.status, unstarted.status, unstarted.console]).toEqual(["aborted", "aborted", []]);
});

test("code is found beside a model file or in the given folder, and an object has no folder", () => {
  const { files, ...document } = kernel("");
  writeFileSync(join(project, "cpu.ts"), files["cpu.ts"]);
  writeFileSync(join(project, "m.json"), JSON.stringify(document));
  const endings = resultOf(`
    const document = ${JSON.stringify(document)};
    const models = [await loadModel("m.json"), await loadModel(document, { folder: "." }), await loadModel(document)];
    const homeless = await simulate(models.pop()).catch((error) => [error.name, error.problems[0].block]);
    process.chdir("node_modules");
    return [homeless, ...(await Promise.all(models.map((model) => simulate(model)))).map(({ status }) => status)];`);
  expect(endings).toEqual([["TickloomError", "cpu"], "finished", "finished"]);
});

const valid = { document: kernel("") };
const circle = { format: "tickloom/1", blocks: [] };
circle.blocks.push(circle);

test.each([
  [() => api.loadModel("none.json"), /^none.json: The model cannot be read: it does not exist/],
  [() => api.loadModel(pathToFileURL("package.json")), /package.json: This is not a Tickloom model/],
  [() => api.loadModel("servo.slx"), /Convert it with "tickloom import"/],
  [() => api.loadModel(7), /^loadModel is given 7\. Give it a path/],
  [() => api.loadModel({ format: "tickloom/1", blocks: [{ id: "a" }] }), /^a: "type" is missing/],
  [() => api.loadModel(circle), /^model.blocks\[0\] holds itself/],
  [() => api.simulate(Promise.resolve(valid)), /class Promise\. Give it the result of "await loadModel/],
  [() => api.simulate(valid, null), /^The options of simulate are null/],
  [() => api.simulate(valid, { stoptime: 1 }), /no option "stoptime"\. Did you mean "stopTime"/],
  [() => api.simulate(valid, { stopTime: -1 }), /"stopTime" of simulate is -1\. It must be a number of seconds/],
  [() => api.simulate(valid, { seed: 0.5 }), /It must be a whole number/],
  [() => api.simulate(valid, { signal: new AbortController() }), /It must be an AbortSignal/],
  [() => api.simulate(valid, { parameters: new Map() }), /class Map\. It must be an object/],
  [() => api.simulate(valid, { parameters: { a: [1, NaN] } }), /^parameters.a\[1\] is NaN/],
  [() => api.simulate(valid, { parameters: { a: Infinity } }), /the expression "=Infinity"/],
])("a bad call is refused with its cause and cure: %#", async (call, message) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(api.TickloomError);
  expect(error.message).toMatch(message);
});
