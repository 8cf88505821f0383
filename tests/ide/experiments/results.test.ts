import { expect, test } from "vitest";
import { columnsOf, sortedRows } from "../../../src/ide/experiments/columns";
import { describeOrigin } from "../../../src/ide/experiments/origin";
import { readResults } from "../../../src/ide/experiments/reading";
import { addResults, changeResults, holdsPreciousResults, useResults } from "../../../src/ide/experiments/results";
import type { ModelDocument } from "../../../src/model/document";

const HEADER = "h,seed,status,cost,endTime,transitions,limitBroken,message,wallSeconds";
const ROWS = ["0.5,1,finished,10.5,1,7,0,,0.1", "2,1,failed,,1,7,0,broke,0.1", "2,2,finished,9,1,7,0,,0.1"];
const TABLE = [HEADER, ...ROWS].join("\n");
const model: ModelDocument = {
  format: "tickloom/1",
  name: "Loop",
  parameters: { h: 1 },
  blocks: [],
  metrics: { cost: { formula: "h" } },
  experiments: { rates: { parameters: { h: [0.5, 2] }, seeds: [1, 2] } },
};
const plan = { axes: [{ name: "h", values: [0.5, 2] }], seeds: [1, 2] };
const MANIFEST = JSON.stringify({ format: "tickloom-sweep/1", version: "0.0.0", modelHash: "", plan, model });

const read = (files: Record<string, string>) =>
  readResults(Object.entries(files).map(([path, text]) => [path, new File([text], path.replace(/.*\//, ""))]));

test.each([
  ["semicolons and decimal commas", TABLE.replaceAll(",", ";").replaceAll(".", ",")],
  ["tabs", TABLE.replaceAll(",", "\t")],
  ["mixed line ends and empty rows", `${TABLE.replace("\n", "\r\n")}\n,,,,,,,,\r\n \n`],
  ["an empty last column", TABLE.replace(/$/gm, ",")],
])("a table that a spreadsheet has saved with %s", async (_, text) => {
  const { rows } = await read({ "runs.csv": text });
  expect(rows.map(({ values, metrics }) => [...values, ...metrics])).toEqual([
    [0.5, 10.5],
    [2, null],
    [2, 9],
  ]);
});

test("the rows of an interrupted sweep get their places in its plan", async () => {
  const results = await read({ "out/sweep.json": MANIFEST, "out/runs.partial.csv": TABLE, "out/rows/a.jsonl": "" });
  expect(results.rows.map(({ index }) => index)).toEqual([0, 2, 3]);
  expect(results.title).toBe("out");
  expect(results.warning).toContain("Tickloom 0.0.0 made these results");
});

test.each<[Record<string, string>, string]>([
  [{}, "There is no runs.csv with this sweep.json"],
  [{ "runs.csv": TABLE.replace("cost", "error") }, "Its columns are not those of the sweep"],
  [{ "runs.csv": `${TABLE}\n${ROWS[0]}` }, "Row 5 repeats an earlier run"],
  [{ "runs.csv": TABLE, "other/runs.csv": TABLE }, "several sweeps"],
])("a sweep with the wrong table is refused (%#)", async (files, cause) => {
  await expect(read({ "sweep.json": MANIFEST, ...files })).rejects.toThrow(cause);
});

test("numbers sort by size, and runs without a value come last either way", async () => {
  const { heading, rows } = await read({ "runs.csv": TABLE });
  const cost = columnsOf(heading, new Map()).find(({ title }) => title === "cost")!;
  const sorted = (isDescending: boolean) => sortedRows(rows, cost, isDescending).map(({ metrics }) => metrics[0]);
  expect([sorted(false), sorted(true)]).toEqual([
    [9, 10.5, null],
    [10.5, 9, null],
  ]);
});

test("results say when they are not of the open model as it is", () => {
  const origin = (change: Partial<ModelDocument>, key = "mine") =>
    describeOrigin({ sweep: { model, plan }, title: "rates", modelKey: "mine" }, { ...model, ...change }, key);
  expect(origin({ name: "Renamed", description: "New words." })).toBeUndefined();
  expect(origin({ parameters: { h: 3 } })).toMatch(/^Out of date.*"parameters"/);
  expect(origin({ experiments: { rates: { seeds: [1] } } })).toContain("has been edited");
  expect(origin({ name: "Other", parameters: {} }, "other")).toContain('not of the open model, but of "Loop"');
});

test("leaving the page is worth a question only for unexported results of more than 10 s of work", async () => {
  const table = await read({ "runs.csv": TABLE });
  const taking = (wallSeconds: number) => table.rows.map((row) => ({ ...row, wallSeconds }));
  const id = addResults({ ...table, rows: taking(3), isSaved: false });
  expect(holdsPreciousResults()).toBe(false);
  changeResults(id, { rows: taking(4) });
  expect(holdsPreciousResults()).toBe(true);
  changeResults(id, { isSaved: true });
  expect(holdsPreciousResults()).toBe(false);
  useResults.setState(useResults.getInitialState());
});
