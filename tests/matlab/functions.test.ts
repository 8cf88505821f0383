import { describe, expect, test } from "vitest";
import { isBuiltin, Matlab, namesIn, survey } from "../../src/matlab";
import { MatlabError } from "../../src/matlab/error";
import { Struct } from "../../src/matlab/values";
import { locate } from "../../src/script/modules";
import { instrument, PASS } from "../../src/script/instrument";
import { plain, run, session } from "../support/matlab";

function failure(code, files = {}) {
  try {
    run(code, files);
  } catch (error) {
    expect(error).toBeInstanceOf(MatlabError);
    const { file, line } = error.details.place ?? locate(error);
    return { ...error.details, at: `${file}:${line}` };
  }
  throw new Error("It ran without an error.");
}

const COUNTER = { "count.m": "function n = count\npersistent c\nif isempty(c), c = 0; end\nc = c + 1; n = c;" };

describe("functions", () => {
  test("count their inputs and results", () => {
    const files = {
      "f.m": "function [a, varargout] = other(~, varargin)\na = [nargin nargout];\nvarargout = varargin;",
    };
    const { get } = run("x = f(1); [y, p, q] = f(1, 'p', 'q'); f;", files);
    expect(["x", "y", "p", "q", "ans", "nargin('f')"].map(get)).toEqual([[1, 1], [3, 3], "p", "q", [0, 0], -2]);
  });

  test.each(["", "end"])("have local functions, closed by %j, that others do not see", (end) => {
    const files = {
      "f.m": `function y = f\ny = abs(feval('g'));\n${end}\nfunction y = g\ny = 2;\n${end}\nfunction y = abs(x)\ny = -x;\n${end}`,
    };
    expect(run("", files).get("[f, abs(3)]")).toEqual([-2, 3]);
    expect(failure("f; g", files).undefinedName).toBe("g");
  });

  test("a script may end with functions", () => {
    expect(run("x = twice(2);\nfunction y = twice(x)\ny = 2 * x;\nend").get("x")).toBe(4);
  });

  test("a script runs in its caller's variables, and can declare its globals", () => {
    const files = { "f.m": "function y = f(a)\ns;\ng = g + b;\ny = b;", "s.m": "global g\nb = a + 1;" };
    expect(run("global g; g = 10; y = f(1);", files).get("[y, g, exist('b', 'var')]")).toEqual([2, 12, 0]);
  });

  test("evalin and assignin reach the caller and the base workspace", () => {
    const files = {
      "f.m": "function y = f\nk = 2; g(1); y = z;",
      "g.m": "function g(~)\nassignin('caller', 'z', evalin('caller', 'k') + evalin('base', 'k'));",
    };
    expect(run("k = 10;", files).get("f")).toBe(12);
  });

  test.each([
    ["clear count", 1],
    ["clear functions", 1],
    ["clear all", 1],
    ["clear", 3],
    ["clear other", 3],
  ])("after %s, a persistent counter says %d", (command, count) =>
    expect(run(`count; count; ${command}`, COUNTER).get("count")).toBe(count),
  );

  test.each([
    ["clear g", 1],
    ["clear global", []],
    ["clear all", []],
  ])("after %s, a global is %j", (command, value) => {
    expect(run(`global g; g = 1; ${command}; global g`).get("g")).toEqual(value);
  });

  test("an assignment into a global keeps what its right side assigned", () => {
    const files = { "f.m": "function y = f\nglobal g\ng.b = 2; y = 1;" };
    expect(run("global g; g.a = f();", files).get("g")).toEqual({ a: 1, b: 2 });
  });

  test("a primitive comes before a file, a file before a built-in, and help text hides nothing", () => {
    const files = {
      "p.m": "function y = p\ny = 0;",
      "sin.m": "function y = sin(x)\ny = 7;",
      "abs.m": "% Help",
      "init_truetime.m": "broken (",
    };
    expect(run("init_truetime", files, { p: () => 1 }).get("[p, sin(0), abs(-3)]")).toEqual([1, 7, 3]);
  });

  test("neither a broken file nor an unknown function matters until it is called", () => {
    expect(run("", { "f.m": "function y = f\ny = 1;\nif 0, g; h; end", "g.m": "((" }).get("f")).toBe(1);
  });

  test("a mask's workspace sees the one around it, and assigns its own", () => {
    const { base } = run("a = [1 2]; a(1) = 5; b = 1;").matlab;
    const inner = base.inner();
    inner.run("a(2) = b;", "mask.m");
    base.set("b", 3);
    expect([inner.evaluate("[a b]; % note"), base.get("a")].map(plain)).toEqual([
      [5, 1, 3],
      [5, 2],
    ]);
  });
});

describe("values that leave or enter", () => {
  test("are never changed afterwards", () => {
    const kept = [];
    const keep = ([value]) => void kept.push(value);
    run("s.h = []; for k = 1:3, s.h(end+1) = k; keep(s); keep(s.h); end, s.h(1) = 9;", {}, { keep });
    expect(kept.map(plain)).toEqual([1, [1, 2], [1, 2, 3]].flatMap((h) => [{ h }, h]));

    const { matlab } = session({ "f.m": "function d = f(d)\nd.n = d.n + 1;" });
    const values = [Struct.of([["n", 0]])];
    for (const at of [0, 1]) values.push(matlab.call("f", [values[at]], 1));
    expect(values.map(plain)).toEqual([{ n: 0 }, { n: 1 }, { n: 2 }]);
  });

  test("a history that grows from call to call is not copied each time", () => {
    const { matlab } = session({ "f.m": "function d = f(d)\nd.h(end+1) = 1;" });
    const buffers = new Set();
    for (let job = 0, data = matlab.base.evaluate("[]"); job < 1000; job++) {
      data = matlab.call("f", [data], 1);
      buffers.add(data.get("h").real?.buffer);
    }
    expect(buffers.size).toBeLessThan(12);
  });
});

describe("strings", () => {
  test.each([
    ['"n" + 1 + \'x\' + 0.5 == "n1x0.5"', true],
    ["\"\" + pi == '3.1416'", true],
    ['"ab" ~= "abc"', true],
    ['class("a""b")', "string"],
    ['char("a""b")', 'a"b'],
  ])("%s is %j", (expression, value) => expect(run("").get(expression)).toBe(value));

  test("switch and name fields like text", () => {
    expect(run(`switch "b", case {'a', "b"}, s.("f") = 1; end`).get("s")).toEqual({ f: 1 });
  });
});

test("a statement without a semicolon prints", () => {
  expect(run("a = 1, b = 2; a + b\nb\nc = {4 5}; c{:}").printed).toBe("a = 1\nans = 3\nb = 2\nans = 4\nans = 5\n");
});

describe("errors", () => {
  test.each([
    ["a = [1 2];\na(3)", 2, "index is 3, but the array has 2 elements"],
    ["a = [1 2];\na(0) = 1", 2, "index is 0"],
    ["\n[1 2] + [1 2 3]", 2, "do not agree"],
    ["[1 2] * [1 2]", 1, "cannot be multiplied"],
    ["[1 2; 3]", 1, "cannot be joined"],
    ["s.a = 1;\n\ns.b", 3, 'no field "b"'],
    ["a = 1; a.b = 2", 1, "cannot be assigned"],
    ["a = [1 2; 3 4]; a(7) = 1", 1, "cannot grow"],
    ["if NaN, end", 1, "NaN"],
    ["[1 1] && 1", 1, "scalars"],
    ["int8(1) + int16(1)", 1, "cannot be combined"],
    ["switch 1\ncase 2\ncase nothing\nend", 3, '"nothing"'],
    ["x = 1 + ...\n 2;\n%{\n%}\neval('1 +')", 5, "value is expected"],
    ["a(1e9) = 1", 1, "too large"],
    ["a = 1:inf", 1, "too large"],
    ["f = @(f) f(f);\nf(f)", 1, "500 deep"],
    ["try\na(1, 1, 2) = 1;\nend", 2, "two dimensions"],
    ["try\nerror('first');\ncatch e\nrethrow(e);\nend", 2, "first"],
    ["\nassert(1 > 2, 'it is %d', 5)", 2, "it is 5"],
    ["x = 1;\ny = (2;\nz = 3;", 2, "not closed"],
    ["x = 1;\nif x\ny = 2;", 2, 'no "end"'],
    ["x = 'abc", 1, "not closed"],
    ["\r\n\r\nx = 1 != 2", 3, "no meaning"],
    [`x = ${"(".repeat(1e4)}1${")".repeat(1e4)}`, 1, "nested"],
    [`x = 1${"+1".repeat(1e4)}`, 1, "chained"],
  ])("case %# names its line and cause", (code, line, cause) => {
    expect(failure(code)).toMatchObject({ at: `main.m:${line}`, cause: expect.stringContaining(cause) });
  });

  test("a slip of a name has a cure", () => {
    const files = { "f.m": "function y = f(offset)\n\ny = ofset;" };
    expect(failure("f(1)", files)).toMatchObject({
      at: "f.m:3",
      undefinedName: "ofset",
      cure: 'Did you mean "offset"?',
    });
  });

  test.each([
    ["y = f(1, 2)", "function y = f(x)\ny = x;", "main.m:1", "takes 1 input"],
    ["y = f", "function f", "main.m:1", "gives 0 results"],
    ["y = f", "function y = f\nend", "f.m:2", 'result "y"'],
    ["f", "function f\nf;", "f.m:2", "500 deep"],
    ["f", "function f(x)\nnarginchk(1, 1)", "f.m:2", "Not enough"],
    ["y = f", "y = 1;", "main.m:1", "is a script"],
    ["try, f.Idle, end", "classdef f\nenumeration", "main.m:1", "classdef"],
    ["f", "function f\ng;\nfunction g\nerror('deep');\nend\nend", "f.m:4", "deep"],
  ])("%s with %j fails at %s", (code, text, at, cause) => {
    expect(failure(code, { "f.m": text })).toMatchObject({ at, cause: expect.stringContaining(cause) });
  });

  test("an unknown function that try hides is warned of, once", () => {
    expect(run("for k = 1:2, try, rare(1); end, end").warnings).toEqual([expect.stringContaining('"rare"')]);
  });

  test("try does not catch what stops the run", () => {
    const stop = () => {
      throw new RangeError("stopped");
    };
    expect(() => run("try, stop; catch, end", {}, { stop })).toThrow("stopped");
  });
});

describe("generated code", () => {
  test("holds none of the user's text", () => {
    const text = 'secret`${1}\u2028*/\\"';
    const { get, generated } = run(
      `secret1 = '${text}'; % secret\nsecret2.secret3 = @(secret4) secret5(secret4, "secret"); global secret6\nif 0, secret7 secret8, end`,
    );
    expect(get("secret1")).toBe(text);
    expect(generated.join()).not.toMatch(/secret|[^\n -~]/);
  });

  test("gives JavaScript's own names no meaning", () => {
    const { get } = run("s.constructor = 1; s.toString = 2; this = 3; r = 4; k = 5; undefined = 6;");
    expect(get("[s.constructor s.toString this r k undefined]")).toEqual([1, 2, 3, 4, 5, 6]);
    for (const code of [
      "s.a = 1; s.('__proto__')",
      "s.a = 1; s.constructor",
      "s.('__proto__').x = 1",
      "constructor",
      "feval('__proto__')",
    ])
      expect(failure(code).at).toBe("main.m:1");
  });

  test("takes the debugger through the statements' own lines", () => {
    const text = "function y = f(x)\n% Help\nswitch x\ncase 1\ny = 1;\ncase 2\ny = [2\n3];\nend\ny = y + 1;\nend";
    const lines = [];
    const evaluate = (code) => (0, eval)(`(${PASS})=>${instrument(code, (line) => line)}`)((line) => lines.push(line));
    new Matlab({ find: (name) => (name === "f" ? { file: "f.m", text } : undefined), evaluate }).call("f", [2], 1);
    expect(lines).toEqual([3, 4, 6, 7, 10, 11]);
  });
});

test("a survey tells what a text assigns and uses, without running it", () => {
  expect(survey("a = b + 1;\n[c, ~] = f('g', @(x) x + a, @h);", "s.m")).toMatchObject({
    kind: "script",
    assigns: new Set(["a", "c"]),
    uses: new Map([
      ["b", 1],
      ["f", 2],
      ["h", 2],
    ]),
    texts: new Set(["g"]),
  });
  expect(survey("function [t, d] = f(s, d)\nt = g(s);\nfunction y = g(x)\ny = h;", "f.m")).toMatchObject({
    kind: "function",
    inputs: ["s", "d"],
    outputs: ["t", "d"],
    uses: new Map([["h", 4]]),
  });
  expect(survey("% A class\nclassdef A ? $", "A.m").kind).toBe("classdef");
  expect(namesIn("K * sin(p.w);")).toEqual(new Set(["K", "sin", "p"]));
  expect(["eval", "sin", "constructor"].map(isBuiltin)).toEqual([true, true, false]);
});

describe("x = f(x) changes nothing that is still held", () => {
  const files = {
    "bump.m": "function v = bump(v, fails)\nv(1) = v(1) + 1;\nif nargin > 1, error('no'); end",
    "twice.m": "function v = twice(v, w)\nv(1) = 0; v(2) = w(1);",
    "keep.m": "function v = keep(v)\npersistent p\nif isempty(p), p = v; end\nv = p;",
    "own.m": "function p = own(v)\npersistent p\nif isempty(p), p = v; p(2) = 2; end",
    "rest.m": "function v = rest(varargin)\nv = varargin; w = v; v{1}(1) = 9; v = w{1};",
  };
  test.each([
    ["y = x; x = bump(x); x = bump(x); x = [x y];", [3, 2, 1, 2]],
    ["x = bump(x); y = x; x = bump(x); x = [x y];", [3, 2, 2, 2]],
    ["try, x = bump(x, true); end", [1, 2]],
    ["x = twice(x, x);", [0, 1]],
    ["x = keep(x); x(1) = 7; x = keep(x);", [1, 2]],
    ["x = own(x); x(1) = 7; x = own(x);", [1, 2]],
    ["x = rest(x);", [1, 2]],
    ["x = struct('a', x); y = x; x.a(1) = 7; x = y.a;", [1, 2]],
  ])("%s", (body, expected) => {
    const main = `function x = f\nx = [0 2]; x(1) = 1;\n${body}`;
    expect(run("", { ...files, "f.m": main }).get("f")).toEqual(expected);
  });
});

test("an arguments block is refused at its line", () => {
  const files = { "f.m": "function f(a)\n% Help\narguments\n  a (1,1) double {mustBePositive} = 1\nend\nend" };
  expect(() => run("try, f(1), end", files)).toThrow('An "arguments" block is not supported.');
});

describe("nested functions", () => {
  const result = (text) => run("", { "f.m": text }).get("f");

  test.each([
    ["share what both use", "n = 1; add(2); add(3); x = n;\nfunction add(k)\nn = n + k;\nend", 6],
    ["may stand in the middle", "x = 1;\nfunction g\nx = x * 5; y = 2;\nend\ng; x = x + y;", 7],
    ["keep their inputs and results", "k = 1; y = 2; x = [g(5) k y];\nfunction y = g(k)\ny = k;\nend", [5, 1, 2]],
    [
      "keep what the outer one does not use",
      "x = g;\nfunction y = g\nk = 1; h; y = k;\nend\nfunction h\nk = 2;\nend",
      1,
    ],
    ["recur", "x = g(4);\nfunction y = g(n)\ny = 1; if n > 1, y = n * g(n - 1); end\nend", 24],
    [
      "see changes, unlike anonymous ones",
      "a = 1; h = @() [a g]; a = 2; x = h();\nfunction y = g\ny = a;\nend",
      [1, 2],
    ],
    ["share with a function that uses eval", "a = 1; eval('a = 4;'); x = g;\nfunction y = g\ny = a;\nend", 4],
    [
      "see a variable that is passed on",
      "x = [0 2]; x(1) = 1; x = g(x);\nfunction v = g(v)\nv(1) = 9; v(2) = x(1);\nend",
      [9, 1],
    ],
  ])("%s", (_, body, expected) => expect(result(`function x = f\n${body}\nend`)).toEqual(expected));

  test("have the variables of their own call, after it has returned", () => {
    const counter = "function h = counter\nn = 0; h = @next;\nfunction y = next\nn = n + 1; y = n;\nend\nend";
    expect(result(`function x = f\na = counter; b = counter; x = [a() a() b()];\nend\n${counter}`)).toEqual([1, 2, 1]);
    expect([...survey(counter, "counter.m").uses]).toEqual([]);
  });

  test.each(["persistent p", "eval('1;')", "function h\nend"])("are refused with %j", (body) => {
    expect(() => result(`function x = f\nx = 1;\nfunction g\n${body}\nend\nend`)).toThrow("nested function");
  });
});
