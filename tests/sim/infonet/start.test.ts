import { expect, test } from "vitest";
import { block, finish, model } from "../../support/simulate";

test("a net that comes before a source in SELECT reads its value for time 0, not a passing 0", () => {
  const code = `export default (net) => {
    const u = net.signal("u.out");
    net.process("low", { start: () => u.value < 1, *body() { net.log("low", u.value); } });
  };`;
  const blocks = [block("n", "net", { code: "n.ts" }), block("u", "step", { time: 0.5, before: 5, after: -1 })];
  expect(finish(model({ blocks, files: { "n.ts": code } })).logs["n/low"]).toEqual([[0.5, -1]]);
});
