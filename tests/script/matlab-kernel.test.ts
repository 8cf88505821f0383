import { describe, expect, test } from "vitest";
import { primitivesIn } from "../../src/ide/code/matlab-help";
import { validate } from "../../src/run/validate";
import { fromJson, packed, toJson } from "../../src/script/matlab/json";
import { isPrimitive } from "../../src/script/matlab/primitives";
import { MatlabRuntime } from "../../src/script/matlab/runtime";
import { Sources } from "../../src/script/sources";
import API from "../../src/sim/kernel/api.ts?raw";
import { copyOf } from "../../src/sim/ports/copy";
import { block, finish, init, model, simulate } from "../support/simulate";

/** The body starts on line 3. */
const initOf = (body, start = "ttInitKernel('prioFP');") => `function node(arg)\n${start}\n${body}`;
const codeOf = (body) => `function [exectime, data] = code(segment, data)\nexectime = -1;\n${body}`;
const kernel = (files, params = {}, rest = {}) =>
  model({ blocks: [block("cpu", "kernel", { init: "node.m", ...params })], files, ...rest });
const oneJob = (body, files = {}) =>
  kernel({ "node.m": initOf("ttCreateTask('t', 0.5, 1, 'job');"), "job.m": codeOf(body), ...files });
const printed = (results) => results.console.map(([, ...rest]) => rest.at(-1));

describe("values as JSON", () => {
  test.each([
    [1.5],
    ["text"],
    [[]],
    [[1, 2, 3]],
    [
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
    ],
    [{ a: { b: [1, "two"] } }],
  ])("%j comes back", (json) => expect(toJson(fromJson(json))).toEqual(json));

  test("a matrix is stored by columns, and a column can stay one", () => {
    expect([
      ...fromJson([
        [1, 2],
        [3, 4],
      ]).real,
    ]).toEqual([1, 3, 2, 4]);
    expect(toJson(fromJson([1, 2], "column"), { keepsColumns: true })).toEqual([[1], [2]]);
    expect(toJson(fromJson([true, false]))).toEqual([1, 0]);
  });

  test("a value that holds itself is refused", () => {
    const ring = {};
    ring.next = ring;
    expect(() => fromJson(ring)).toThrow("contains itself");
  });
});

test("the editor's help has only real primitives, with their arguments", () => {
  const help = primitivesIn(API);
  expect(help.map(({ name }) => name).filter((name) => !isPrimitive(name))).toEqual([]);
  const callOf = (name) => help.find((found) => found.name === name).forms[0].call;
  expect(callOf("ttSendMsg")).toBe("ttSendMsg(receiver, data, bits, priority, messageId)");
  expect(callOf("ttAttachHook")).toBe("ttAttachHook(task, kind, hook)");
  expect(callOf("ttInitKernel")).toBe("ttInitKernel(policy, overhead)");
});

describe("code", () => {
  test("can be a handle, and hooks and priority functions get the task's view", () => {
    const node = initOf(
      `ttCreateTask('a', 0, 1, @work, 1); ttCreateTask('b', 0, 2, @work, 2);
       ttAttachHook('a', 'finish', @(task) fprintf('%s ends at %g', task.name, ttCurrentTime));
       function [exectime, data] = work(segment, data)
       exectime = 0.1 * data * (3 - 2 * segment);`,
      "ttInitKernel(@(task) -task.deadline);",
    );
    expect(printed(finish(kernel({ "node.m": node })))).toEqual(["a ends at 0.3"]);
  });

  test("returned data overrides ttSetData, and the state shows it plainly", () => {
    const { atomics } = finish(oneJob("ttSetData('t', 1); data.x = [1 2; 3 4]; data.ok = true;"));
    expect(atomics[0].inspect().tasks[0].data).toEqual({
      x: [
        [1, 2],
        [3, 4],
      ],
      ok: true,
    });
  });

  test("is looked for beside its caller, then at the top, then anywhere", () => {
    const say = (text) => `function f\ndisp('${text}');`;
    const files = { "a/node.m": initOf("one; two; three;"), "a/one.m": say("beside"), "one.m": say("wrong") };
    Object.assign(files, { "two.m": say("top"), "b/two.m": say("wrong"), "b/three.m": say("anywhere") });
    expect(printed(finish(kernel(files, { init: "a/node.m" })))).toEqual(["beside", "top", "anywhere"]);
  });

  test("tells the debugger where a task stands, and the timeline where its code is", () => {
    const document = oneJob("exectime = 5;\nif segment > 1\n  exectime = -1;\nend");
    document.files["job.m"] += "\ndata = 1;\nend";
    const { atomics, record } = finish(document, { tracksLines: true });
    expect(atomics[0].inspect().tasks[0].job.at).toBe("job.m:7");
    expect(record.ofKind("schedule")[0].info.origin).toEqual({ file: "job.m", line: 1 });
  });

  test("of other blocks has persistents of its own, and the run's globals", () => {
    const text = "function [own, all] = f(u)\npersistent p; global g\np = [p u']; g = [g u']; own = p; all = g;";
    const runtime = new MatlabRuntime(new Sources(model({ files: { "f.m": text } })), () => {});
    const [a, b] = [runtime.moduleOf("f.m"), runtime.moduleOf("f.m")];
    a.load()([1, 2]);
    b.load()(3);
    expect(a.load()(4)).toEqual([
      [1, 2, 4],
      [1, 2, 3, 4],
    ]);
  });

  test("prints by lines, and each warning once", () => {
    const results = finish(oneJob("fprintf('a'); fprintf('b\\nc'); for k = 1:3, warning('Low'); end; ttSleep(0)"));
    expect(printed(results)).toEqual(["ab", expect.stringContaining("Low"), "c"]);
  });

  test("TrueTime's help files hide no primitive, and a user's function can have such a name", () => {
    const files = { "ttCurrentTime.m": "% Help.", "ttMine.m": "function x = ttMine\nx = 2 * ttCurrentTime;" };
    expect(printed(finish(oneJob("init_truetime; fprintf('%g', ttMine);", files)))).toEqual(["1"]);
  });
});

describe("faults", () => {
  test.each([
    ["ttSetPriority([1 2]);", "failed", /^cpu, task "t", job.m:3, t = 0.5 s: .*\[1, 2\]/],
    ["ttCreateLog('a', 'a', 1);", "failed", /job.m:3.*ttCreateLog is called while the simulation runs/],
    ["ttInitNetwork(1, 'h');", "failed", /belongs to TrueTime 1.5/],
    ["try, ttAnalogOutVec(1); catch, end", "invalid", /job.m:3.*ttAnalogOutVec.*a changed TrueTime/],
    ["ttEnableSlotShifting('s', 1);", "invalid", /slot shifting/],
  ])("%s", (body, status, message) => {
    const results = simulate(oneJob(body));
    expect(results.message).toMatch(message);
    expect(results.status).toBe(status);
  });

  test("checking finds syntax errors in all files that can be reached, and in no others", () => {
    const broken = "function f\nx = (;";
    const document = oneJob("if false, one; two; end", {
      "one.m": broken,
      "two.m": broken,
      "three.m": broken,
      "t.m": "x = (;",
    });
    document.blocks[0].params.arg = { matlab: "unknown" };
    const { problems } = validate(document).findings;
    expect(problems.map(({ path, file, line }) => `${path} ${file}:${line}`)).toEqual(["cpu one.m:2", "cpu two.m:2"]);
  });

  test("a block whose code must be TypeScript says so", () => {
    const document = model({ blocks: [block("a", "atomic", { code: "a.m" })], files: { "a.m": "" } });
    expect(simulate(document).message).toContain("cannot run MATLAB code");
  });
});

describe("messages", () => {
  const onBus = (blocks, files, wires = []) =>
    model({ blocks: [...blocks, block("bus", "network", { nodes: 2, protocol: "can", rate: 1e6 })], files, wires });
  const node = (number, file) => block(`n${number}`, "kernel", { init: file, networks: [[1, number]] });
  const listener = initOf("ttCreateHandler('h', 1, 'job'); ttAttachNetworkHandler('h');");

  test("pass between the languages in both directions", () => {
    const ts = init(`tt.sendMsg(2, { x: [1, 2], name: "a" }, 8); tt.attachNetworkHandler((tt.createHandler("h", 1, () =>
      (console.log(JSON.stringify(tt.getMsg().data)), -1)), "h"));`);
    const job = codeOf("m = ttGetMsg; m.x = [1 2; 3 4] * m.x; m.ok = true; ttSendMsg([1 1], m, 8);");
    const results = finish(
      onBus([node(1, "a.ts"), node(2, "node.m")], { "a.ts": ts, "node.m": listener, "job.m": job }),
    );
    expect(printed(results)).toEqual(['{"x":[5,11],"name":"a","ok":true}']);
  });

  test("a send block's data is a column, and a receive block takes any vector", () => {
    const blocks = [
      block("data", "constant", { value: [1, 2] }),
      block("go", "step", { time: 0.5 }),
      block("send", "send", { node: 1, receiver: 2, triggerEdge: "rising" }),
      block("receive", "receive", { node: 1, width: 2 }),
      block("y", "scope"),
      node(2, "node.m"),
    ];
    const files = { "node.m": listener, "job.m": codeOf("ttSendMsg(1, size(ttGetMsg), 8);") };
    const wires = ["data.out > send.data", "go.out > send.trigger", "receive.data > y.in1"];
    expect(
      finish(onBus(blocks, files, wires))
        .signals.y.at(-1)
        .slice(1),
    ).toEqual([2, 1]);
  });

  test("are not copied", () => {
    const parcel = packed(fromJson([1, 2]));
    expect(copyOf(parcel)).toBe(parcel);
  });

  test("a path-loss function gets node numbers from 0", () => {
    const radio = block("air", "wireless", {
      nodes: 2,
      pathLoss: "loss.m",
      positions: [
        [1, 2],
        [3, 4],
      ],
    });
    const files = {
      "node.m": initOf("ttSendMsg(0, 1, 8);"),
      "loss.m": "function p = loss(w, a, x1, y1, b, x2, y2, t)\nfprintf('%g ', [w a x1 y1 b x2 y2]); p = w;",
    };
    expect(printed(finish(model({ blocks: [node(1, "node.m"), radio], files })))).toEqual(["0.1 0 1 2 1 3 4 "]);
  });
});

test("a nested function can be a task's code, also under the debugger", () => {
  const body = `n = 5; ttCreateTask('t', 0, 1, @job);
    function [e, d] = job(s, d)
      n = n + 1; fprintf('%d', n); e = 1 - s;
    end
  end`;
  expect(printed(finish(kernel({ "node.m": initOf(body) }), { tracksLines: true }))).toEqual(["6", "7"]);
});

describe("task data that is changed in place", () => {
  const periodic = (body, init = "", files = {}) => {
    const create = `d.v = [0 0]; ${init}\nttCreatePeriodicTask('t', 0, 0.4, 'job', d); ttCreateMailbox('box');`;
    return kernel({ "node.m": initOf(create), "job.m": codeOf(`data.v(1) = data.v(1) + 1;\n${body}`), ...files });
  };
  const lines = (document) => printed(finish({ ...document, settings: { stopTime: 1 } })).join(" ");
  const show = (value) => `fprintf('%d', ${value});`;

  test.each([
    ["itself", `old = ttGetData('t'); ${show("old.v(1)")}`, ""],
    ["a helper", show("peek"), ""],
    ["a handle", show("data.f()"), "d.f = @peek;"],
    ["text", show("eval(['pe' 'ek'])"), ""],
  ])("is as it was for ttGetData, called by %s", (_, body, init) => {
    const peek = "function n = peek\nold = ttGetData('t'); n = old.v(1);";
    expect(lines(periodic(body, init, { "peek.m": peek }))).toBe("0 1 2");
  });

  test("stays as it was in a mailbox and in a global", () => {
    const body = `global g; ttTryPost('box', data);
      if data.v(1) == 2, g = data; end
      if data.v(1) == 3, for k = 1:3, m = ttTryFetch('box'); ${show("m.v(1)")} end, ${show("g.v(1)")} end`;
    expect(lines(periodic(body))).toBe("1232");
  });

  test("stays as it was for another task that has read it", () => {
    const reader = codeOf(`data = [data ttGetData('t')]; for d = data, ${show("d.v(1)")} end`);
    const init = "ttCreatePeriodicTask('r', 0.1, 0.4, 'reader');";
    expect(lines(periodic("", init, { "reader.m": reader }))).toBe("1 12 123");
  });
});

describe("TrueTime 1.5", () => {
  const old = (body, files, params = {}, rest = {}) =>
    kernel({ "node.m": initOf(body, "ttInitKernel(0, 0, 'prioFP');"), ...files }, params, rest);

  test("has user logs by number, and names the task that overran", () => {
    const body = `ttCreateTask('t', 0.1, 2, 'job'); ttCreateJob('t'); ttCreateLog('t', 6, 'when', 5); ttCreateLog('t', 6, 'span', 5);
      ttCreateInterruptHandler('h', 1, 'late'); ttAttachDLHandler('t', 'h'); ttNonPreemptable('t'); ttCreateMonitor('m', 1);`;
    const job = codeOf("if segment == 1, ttLogStart(2); exectime = 0.25; else, ttLogStop(2); ttLogNow(1); end");
    const results = finish(old(body, { "job.m": job, "late.m": codeOf("disp(ttInvokingTask);") }));
    expect(results.logs).toEqual({ "cpu/when": [[0.25, 0.25]], "cpu/span": [[0.25, 0.25]] });
    expect(printed(results)).toEqual(["t"]);
  });

  test("refuses a log of kind 5", () => {
    const body = "ttCreateTask('t', 0.1, 2, 'job'); ttCreateLog('t', 5, 'v', 9);";
    expect(simulate(old(body, { "job.m": codeOf("") })).message).toContain("log of kind 5");
  });

  test("takes the trigger channels in turn", () => {
    const body = `for name = {'a', 'b'}
      ttCreateInterruptHandler(name{1}, 1, 'job', name{1}); ttCreateExternalTrigger(name{1}, 0); end`;
    const document = old(
      body,
      { "job.m": codeOf("disp(data);") },
      { triggers: 2 },
      { wires: ["go.out > cpu.trigger2"] },
    );
    document.blocks.push(block("go", "step", { time: 0.5 }));
    expect(printed(finish(document))).toEqual(["b"]);
  });

  test("refuses to be another node than its block is", () => {
    const body = "ttCreateInterruptHandler('h', 1, 'job'); ttInitNetwork(2, 'h');";
    const document = old(body, { "job.m": codeOf("") }, { networks: [[1, 1]] });
    document.blocks.push(block("bus", "network", { nodes: 2 }));
    expect(simulate(document).message).toMatch(/node.m:3.*Put \[1, 2\] in the block's "networks"/);
  });
});
