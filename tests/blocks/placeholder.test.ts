import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { block, finish, model } from "../support/simulate";

const WAS = { was: "Fuzzy Logic Controller", reason: "Tickloom has no fuzzy logic." };

test("a placeholder is one problem, whatever it feeds and whichever network it may have been", () => {
  const blocks = [
    block("c", "constant", { value: [1, 2, 3] }),
    block("p", "placeholder", WAS),
    block("d", "demux", { outputs: 4 }),
    block("r", "receive"),
  ];
  const { problems } = checkDiagram(model({ blocks, wires: ["c.out > p.in1", "p.out1 > d.in"] })).findings;
  expect(problems).toMatchObject([
    {
      severity: "error",
      path: ["p"],
      cause: expect.stringContaining(WAS.reason),
      cure: expect.stringMatching(/^Replace/),
    },
  ]);
});

test("one that is skipped gives 0", () => {
  const blocks = [block("t", "clock"), block("p", "placeholder", { ...WAS, isSkipped: true }), block("y", "scope")];
  const results = finish(model({ blocks, wires: ["t.out > p.in1", "p.out1 > y.in1"] }));
  expect([results.message, results.signals.y]).toEqual(["", [[0, 0]]]);
});
