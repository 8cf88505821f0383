import { beforeEach, expect, test } from "vitest";
import { timeAxisOf } from "../../src/ide/export/axes";
import { text } from "../../src/ide/export/svg";
import { moveTrack, togglePinned } from "../../src/ide/traces/arranging";
import { type Curve, levelsOf } from "../../src/ide/traces/curves";
import { readOverlay } from "../../src/ide/traces/overlay-file";
import { signalFigures } from "../../src/ide/traces/range-figures";
import { afterReport, describeRun, NO_RUNS, type Run, type Runs } from "../../src/ide/traces/runs";
import { levelTicksOf } from "../../src/ide/traces/scales";
import { nameOf, stacksOf } from "../../src/ide/traces/tracks";
import { bringIntoView, followRun, pan, resetView, useView } from "../../src/ide/traces/view";
import type { RunStatus } from "../../src/run/protocol";
import { RunRecord, Series, type SeriesInfo } from "../../src/run/record";

beforeEach(resetView);

function signal(held: boolean, rows: number[][]): Series {
  const series = new Series({ kind: "signal", path: ["y"], columns: [{ label: "y", held }] }, 0);
  series.append(Float64Array.from(rows.flat()));
  return series;
}

test("a range's mean weighs each held value by how long it lasts", () => {
  const series = signal(true, [
    [0, 9],
    [1, 2],
    [4, 6],
    [9, -9],
  ]);
  // 2 for 2 s, then 6 for 2 s.
  expect(signalFigures(series, 0, [2, 6])).toEqual({ least: 2, mean: 4, most: 6 });
  expect(signalFigures(series, 0, [2, 3])).toEqual({ least: 2, mean: 2, most: 2 });
});

test("a ramp's mean is its middle, wherever the range cuts its rows", () => {
  const series = signal(
    false,
    Array.from({ length: 10_000 }, (_, row) => [row, 2 * row]),
  );
  expect(signalFigures(series, 0, [10.5, 9000.25])).toEqual({ least: 21, mean: 9010.75, most: 18000.5 });
});

test("what is no number is left out of a range's figures", () => {
  const series = signal(true, [
    [1, NaN],
    [2, 3],
    [3, NaN],
  ]);
  expect(signalFigures(series, 0, [0, 4])).toEqual({ least: 3, mean: 3, most: 3 });
  expect(signalFigures(series, 0, [0, 1.5])).toBeUndefined();
});

function runOf(gain: number, startedAt: number, status: RunStatus = "finished"): Run {
  const progress = { status, time: 1, stopTime: 2, transitions: 0, wallSeconds: 0, problems: [] };
  return { record: new RunRecord(), progress, revision: gain, parameters: new Map([["K", `${gain}`]]), startedAt };
}

const after = (...runs: Run[]) =>
  runs.reduce((state: Runs, run) => afterReport(state, run, run.startedAt + 50), NO_RUNS);
const faded = ({ previous, shown }: Runs) => previous && describeRun(previous, shown);

test("while a slider moves, the faded run is the one from before", () => {
  const drag = [runOf(1, 0), runOf(2, 5000), runOf(3, 5100), runOf(4, 5200)];
  expect(faded(after(...drag))).toBe("Previous run: K = 1");
  expect(faded(after(...drag, runOf(5, 9000)))).toBe("Previous run: K = 4");
});

test("running the same model again keeps the faded run", () => {
  expect(faded(after(runOf(1, 0), runOf(2, 5000), runOf(2, 9000)))).toBe("Previous run: K = 1");
});

test("the last run stays on show while the next begins, but not for long", () => {
  const [first, second] = [runOf(1, 0), runOf(2, 5000, "running")];
  expect(after(first, second).shown).toBe(first);
  expect(afterReport(after(first, second), second, 5500).shown).toBe(second);
});

test("a previous run that diverged does not flatten the present one", () => {
  const curves = [
    { role: "present", y: [0, 1] },
    { role: "previous", y: [-1e9, 1e9] },
  ] as Curve[];
  expect(levelsOf(curves, false)).toEqual([-1, 2]);
});

test("the view follows a run until the user pans, and goes to a cursor out of sight", () => {
  useView.setState({ span: [0, 2] });
  followRun(5, 100);
  expect(useView.getState().span).toEqual([4, 6]);
  pan(-1, 100);
  followRun(9, 100);
  expect(useView.getState().span).toEqual([2, 4]);
  bringIntoView(50, 100);
  expect(useView.getState().span).toEqual([49, 51]);
});

test("a kernel moves with its tasks, and a pinned task leaves it", () => {
  const record = new RunRecord();
  const declared: SeriesInfo[] = [
    { kind: "signal", path: ["y"], columns: [] },
    ...["a", "b"].map((name): SeriesInfo => ({ kind: "schedule", path: ["cpu"], name, columns: [] })),
  ];
  record.add({ declared, chunks: [], console: [], cuts: [], notices: [] });
  const stacks = () => stacksOf(record, useView.getState());
  const [y, cpu, , b] = stacks().rest.map(({ key }) => key);
  moveTrack(cpu, y, [y, cpu]);
  togglePinned(b);
  expect([stacks().top.map(nameOf), stacks().rest.map(nameOf)]).toEqual([["cpu/b"], ["cpu", "cpu/a", "y"]]);
});

test("an overlay takes each column of numbers, and refuses a file that has none", () => {
  const series = readOverlay("t;note;angle\n0;start;1,5\n0,5;end;2\n", "lab.csv");
  expect([series.info.columns[0].label, series.times.at(1), series.cell(0, 0)]).toEqual(["angle", 0.5, 1.5]);
  expect(() => readOverlay("t\n0\n1\n", "lab.csv")).toThrow("only one column");
});

test("a figure's time axis has a unit, and far into a run a base", () => {
  expect(timeAxisOf("Time", [0, 0.02], 600).title).toBe("Time (ms)");
  const { title, ticks } = timeAxisOf("Time", [100, 100.00008], 600);
  expect([title, ticks[1].label]).toEqual(["Time after 100 s (µs)", "10"]);
});

test("a user's text stays text in a figure", () => {
  expect(text("<b>&\0", 0, 0)).toBe('<text x="0" y="4">&#60;b&#62;&#38;\ufffd</text>');
});

test("a low plot has few ticks, but two, and 0 among them where it can", () => {
  expect(levelTicksOf([0, 21], 70)).toEqual([0, 10, 20]);
  expect(levelTicksOf([-0.6, 3.9], 70)).toEqual([0, 2]);
  expect(levelTicksOf([0, 21], 180)).toEqual([0, 5, 10, 15, 20]);
});
