import fc from "fast-check";
import { expect, test } from "vitest";
import { SeedWatch } from "../../../src/run/sweep/rows";
import { parseRunsCsv, runsCsv } from "../../../src/run/sweep/runs-csv";
import { runCase } from "../../../src/run/sweep/serve-cases";
import { block, init, model } from "../../support/simulate";

const row = (fields) => ({
  ...{ index: 0, values: [], seed: 1, status: "finished", metrics: [], endTime: 1, transitions: 9 },
  ...{ wallSeconds: 0.5, message: "", hasBrokenLimit: false, ...fields },
});
const throughCsv = (heading, rows) => parseRunsCsv([...runsCsv(heading, rows)].join(""), "runs.csv");

test("any value of a parameter comes back from runs.csv as it was", () => {
  const awkward = fc.constantFrom(
    "12",
    "true",
    "=h",
    "'=h",
    "-x",
    " 1",
    "a,b",
    'say "hi"',
    "$HOME",
    "",
    "[1]",
    "a\r\nb",
  );
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string(), fc.jsonValue({ maxDepth: 2 })), (given) => {
      const value = JSON.parse(JSON.stringify(given));
      expect(throughCsv({ parameters: ["p"], metrics: [] }, [row({ values: [value] })]).rows[0].values).toEqual([
        value,
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("names that are those of other columns stay apart from them", () => {
  const heading = { parameters: ["seed", "h", "parameter:x"], metrics: ["status", "h", "=sum"] };
  const rows = [row({ values: [5, 6, 7], metrics: [-0.1, null, Infinity], message: "=cmd", hasBrokenLimit: true })];
  expect(throughCsv(heading, rows)).toEqual({ heading, rows });
  expect([...runsCsv(heading, rows)].join("")).not.toMatch(/(^|,)"?=/m);
});

function warningAfter(...results) {
  const watch = new SeedWatch();
  for (const [load, cost] of results) watch.add(row({ values: [load], metrics: [cost] }));
  return watch.warning;
}

test("seeds are said to change nothing only if they were compared, and never differed", () => {
  expect(warningAfter([0, 1], [0, 1], [1, 2], [1, 2])).toContain("The seeds change nothing");
  expect(warningAfter([0, 1], [0, 1], [1, 2], [1, 3], [1, 2])).toBeUndefined();
  expect(warningAfter([0, 1], [1, 1])).toBeUndefined();
});

function rowOf(code) {
  const files = {
    "cpu.ts": `import { stop } from "tickloom"; ${init(`tt.createPeriodicTask("t", 0.5, 1, () => { ${code}; return -1; });`)}`,
  };
  const job = {
    model: model({ blocks: [block("cpu", "kernel", { init: "cpu.ts" })], files }),
    heading: { parameters: [], metrics: [] },
  };
  return runCase(job, { index: 0, values: [], seed: 1 });
}

test("a row says how its run ended", () => {
  expect(rowOf("")).toMatchObject({ status: "finished", endTime: 1, message: "" });
  expect(rowOf('stop("fell over")')).toMatchObject({
    status: "stopped",
    endTime: 0.5,
    message: "ended by cpu: fell over",
  });
  expect(rowOf('throw new Error("oops")')).toMatchObject({
    status: "failed",
    message: expect.stringMatching(/cpu.ts:2.*oops/),
  });
  expect(rowOf("(")).toMatchObject({ status: "invalid" });
});

test("a global that one run leaves does not reach the next", () => {
  const code = 'if (globalThis.left) throw new Error("seen"); globalThis.left = true';
  expect([rowOf(code).status, rowOf(code).status]).toEqual(["finished", "finished"]);
});
