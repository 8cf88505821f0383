import { expect, test } from "vitest";
import { MOST_NAMES } from "../../../src/sim/ports/budget";
import { block, finish, model } from "../../support/simulate";

test("a metric gets its log, however many others the block has begun before", () => {
  const code = `export default ({ log }) => {
    for (let n = 0; n <= ${MOST_NAMES}; n++) log("x" + n, n);
    log("cost", 7);
    return { initial: 0, timeAdvance: () => Infinity, output() {}, internal: (s) => s, external: (s) => s };
  };`;
  const { metrics, logs } = finish(
    model({
      blocks: [block("a", "atomic", { code: "a.ts" })],
      files: { "a.ts": code },
      metrics: { cost: { log: "a/cost", measure: "mean" } },
    }),
  );
  expect([metrics.cost.value, Object.keys(logs).length]).toEqual([7, MOST_NAMES + 1]);
});
