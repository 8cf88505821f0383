import { expect, test } from "vitest";
import { SweepSummary } from "../../../src/cli/sweep/summary";
import { caseAt } from "../../../src/run/sweep/plan";
import { headingOf } from "../../../src/run/sweep/rows";
import { runCase } from "../../../src/run/sweep/serve-cases";
import { block, init, model } from "../../support/simulate";

test("a sweep says why a metric has no value, in the row and in the summary", () => {
  const document = model({
    stopTime: 1,
    files: { "cpu.ts": init(`tt.createLog("error"); tt.logValue("error", 1);`) },
    blocks: [block("cpu", "kernel", { init: "cpu.ts" })],
    metrics: { right: { log: "cpu/error", measure: "last" }, wrong: { log: "cpu/eror", measure: "last" } },
  });
  const plan = { axes: [], seeds: [1, 2] };
  const heading = headingOf(document, plan);
  const rows = [0, 1].map((index) => runCase({ kind: "sweep", model: document, heading }, caseAt(plan, index)));
  const why = '"cpu" has had no log "eror".';
  expect(rows[0]).toMatchObject({ status: "finished", metrics: [1, null], message: expect.stringContaining(why) });

  const [, count, first] = new SweepSummary(plan, heading, rows).lines("m");
  expect(count).toBe("Means leave out a metric that has no value, as in 2 runs.");
  expect(first).toContain('The first lacks "wrong", and has seed 1: ');
  expect(first).toContain(why);
});
