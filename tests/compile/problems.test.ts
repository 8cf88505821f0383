import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { formatProblem } from "../../src/model/problem";
import { block, model, subsystem } from "../support/simulate";

const check = (parts) => checkDiagram(model(parts)).findings.problems.map(formatProblem);
const one = block("one", "constant", { value: 1 });
const gain = (value = 1) => block("k", "gain", { gain: value });
const sink = block("sink", "atomic", { code: "s.ts", inputs: ["in"] });
const through = (id) =>
  subsystem(id, { blocks: [block("i", "inport"), block("o", "outport")], wires: ["i.out > o.in"] });
const use = (id, params, more) => ({ id, type: "subsystem", params, ...more });

test.each([
  [
    "an unknown type, but not its wires too",
    { blocks: [one, subsystem("s", { blocks: [block("x", "gian"), gain()], wires: ["x.out > k.in"] })] },
    /^s\/x: .*type "gian". Did you mean "gain"\?$/,
  ],
  ["a type named like a built-in", { blocks: [block("x", "constructor")] }, /^x: .*type "constructor"/],
  ["a missing param", { blocks: [block("k", "gain")] }, /^k: "gain" is missing/],
  ["a param of the wrong type", { blocks: [gain("big")] }, /^k: "gain" is "big". It must be a finite number/],
  [
    "a choice that is none",
    { blocks: [block("c", "kernel", { init: "k.ts", triggerEdge: "raising" })] },
    /^c: .*Did you mean "rising"\?/,
  ],
  [
    "a count that is not whole",
    { blocks: [block("m", "mux", { inputs: 1.5 })] },
    /^m: "inputs" is 1.5. It must be a whole number/,
  ],
  ["a duplicate id", { blocks: [one, one] }, /^one: Two blocks have the id "one"/],
  [
    "a copy that takes a sibling's id",
    { blocks: [block("m2", "clock"), use("m", { count: 2 })] },
    /^m: Two blocks have the id "m2"/,
  ],
  [
    "a wire to nowhere",
    { blocks: [one, gain()], wires: ["one.out > kk.in"] },
    /^one: .*no block "kk". Did you mean "k"\?/,
  ],
  ["a wire with no port", { blocks: [one, gain()], wires: ["one > k.in"] }, /^k: .*names no port of "one"/],
  [
    "a wire that ends at an output",
    { blocks: [one, gain()], wires: ["one.out > k.out"] },
    /^k: .*from an output to an input/,
  ],
  [
    "two wires on a signal input",
    { blocks: [one, gain()], wires: ["one.out > k.in", "one.out > k.in"] },
    /^k: The signal input "in" has 2 wires/,
  ],
  [
    "two wires on a border before a signal input",
    { blocks: [one, block("t", "clock"), through("s"), gain()], wires: ["one.out > s.i", "t.out > s.i", "s.o > k.in"] },
    /^s\/i: .*"k", but has 2 wires, from "one.out" and "t.out"/,
  ],
  [
    "a ring of ports",
    { blocks: [through("s")], wires: ["s.o > s.i"] },
    /^s\/i: The ports "s\/i" and "s\/o" form a ring/,
  ],
  ["a select that names nobody", { blocks: [one], select: ["onw"] }, /"select" names the block "onw".*"one"/],
  [
    "unequal widths",
    { blocks: [block("v", "constant", { value: [1, 2] }), gain([1, 2, 3])], wires: ["v.out > k.in"] },
    /^k: .*input "in" has 2 elements, but "gain" has 3/,
  ],
  [
    "a vector on a kernel",
    {
      blocks: [block("v", "constant", { value: [1, 2] }), block("c", "kernel", { init: "k.ts", inputs: 1 })],
      wires: ["v.out > c.in1"],
    },
    /^c: .*width 1.*width 2. Split/,
  ],
  [
    "a demux of a scalar",
    { blocks: [one, block("d", "demux")], wires: ["one.out > d.in"] },
    /^d: A signal of width 1 cannot be split/,
  ],
  [
    "a width that grows for ever",
    { blocks: [block("m", "mux"), block("x", "integrator")], wires: ["m.out > x.in", "x.out > m.in1"] },
    /^m: The width .* is over 10,000.* look for a mux/,
  ],
  [
    "a list that is too long for a signal",
    { blocks: [block("k", "constant", { value: "=zeros(10001)" })] },
    /^k: The width .* is over 10,000\. Give it a shorter list/,
  ],
  [
    "an improper transfer function",
    { blocks: [block("g", "transferFunction", { num: [1, 0, 0], den: [0, 1, 1] })] },
    /^g: .*improper/,
  ],
  [
    "matrices that do not fit",
    {
      blocks: [
        block("g", "stateSpace", {
          A: [
            [1, 0],
            [0, 1],
          ],
          B: [[1]],
          C: [1, 0],
        }),
      ],
    },
    /^g: "B" is 1 × 1, but must be 2 × 1/,
  ],
  [
    "limits the wrong way round",
    { blocks: [block("s", "saturation", { lower: 2, upper: 1 })] },
    /^s: The lower limit, 2, is above/,
  ],
  [
    "a smooth signal on an event port",
    { blocks: [block("t", "clock"), through("s"), sink], wires: ["t.out > s.i", "s.o > sink.in"] },
    /^sink: .*"t", whose output is smooth/,
  ],
  [
    "cyclic parameters, but not their users too",
    { parameters: { a: "=b", b: "=a+1" }, blocks: [gain("=a")] },
    /"a" and "b" are cyclic/,
  ],
  [
    "a subsystem's parameter used outside it",
    { blocks: [subsystem("s", { parameters: { inner: 1 } }), gain("=inner")] },
    /^k: .*no parameter "inner"/,
  ],
  [
    "an unknown definition",
    { definitions: { mote: {} }, blocks: [use("m", { definition: "moto" })] },
    /^m: .*Did you mean "mote"\?/,
  ],
  [
    "a definition that holds itself",
    { definitions: { d: { blocks: [use("again", { definition: "d" })] } }, blocks: [use("m", { definition: "d" })] },
    /^m\/again: .*contains itself/,
  ],
  [
    "a parameter that the definition lacks",
    {
      definitions: { d: { parameters: { gain: 1 } } },
      blocks: [use("m", { definition: "d" }, { parameters: { gian: 2 } })],
    },
    /^m: .*no parameter "gian". Did you mean "gain"/,
  ],
  ["a fault in every copy, once", { blocks: [use("m", { count: 50 }, { blocks: [gain("x")] })] }, /^m1\/k: /],
  [
    "too many copies",
    { blocks: [use("m", { count: 2000 }, { blocks: [use("n", { count: 999_000 })] })] },
    /over 1,000,000 blocks/,
  ],
  [
    "a param outside params",
    { blocks: [{ id: "x", type: "integrator", initial: 5 }] },
    /^x: "initial" stands beside "type"/,
  ],
  [
    "parameters for params",
    { blocks: [{ id: "x", type: "integrator", parameters: { initial: 5 } }] },
    /^x: .*Did you mean "params"/,
  ],
  [
    "wires beside a definition",
    { definitions: { d: {} }, blocks: [use("m", { definition: "d" }, { select: ["a"] })] },
    /^m: .*contents of its own/,
  ],
  ["a misspelt setting", { settings: { reltol: 1e-9 } }, /"reltol" is ignored. Did you mean "relTol"\?/],
])("checking finds %s", (_, parts, message) => {
  expect(check(parts)).toEqual([expect.stringMatching(message)]);
});

test("any number of event wires may share a border", () => {
  const source = (id) => block(id, "atomic", { code: "p.ts", outputs: ["out"] });
  expect(
    check({
      blocks: [source("a"), source("b"), through("s"), sink],
      wires: ["a.out > s.i", "b.out > s.i", "s.o > sink.in"],
    }),
  ).toEqual([]);
});
