import { expect, test } from "vitest";
import { estimateOf, shareOf } from "../../../src/run/sweep/estimates";
import { estimateIn, groupsOf, OUTCOMES, shareIn } from "../../../src/run/sweep/grouping";
import { ROW_STATUSES } from "../../../src/run/sweep/rows";
import { madeUpRows } from "../../support/rows";

test.each([
  [2, 12.706],
  [3, 4.303],
  [5, 2.776],
  [10, 2.262],
  [31, 2.042],
  [121, 1.98],
])("the interval of %i values is %f standard errors to each side, as in the table of t", (count, t) => {
  // 1 to n have the variance n(n + 1)/12.
  const { mean, interval } = estimateOf(Array.from({ length: count }, (_, index) => index + 1));
  const error = Math.sqrt((count + 1) / 12);
  expect(mean).toBe((count + 1) / 2);
  expect(interval!.map((end) => (end - mean!) / error)).toEqual([expect.closeTo(-t, 3), expect.closeTo(t, 3)]);
});

test("quartiles interpolate between neighbours", () => {
  const quartiles = { least: 1, lowerQuartile: 1.75, median: 6, upperQuartile: 32.5, largest: 100 };
  expect(estimateOf([10, 1, 100, 2])).toMatchObject(quartiles);
});

test("one value has no interval, equal values have one of no width, and no values have no figures", () => {
  expect(estimateOf([3])).toMatchObject({ count: 1, mean: 3, median: 3, interval: undefined });
  expect(estimateOf([0.1, 0.1, 0.1])).toMatchObject({ mean: 0.1, interval: [0.1, 0.1] });
  expect(estimateOf([null, NaN])).toEqual({ count: 0, missing: 2, infinite: 0 });
});

test("an infinite value counts: it makes the mean infinite, and moves the median by one place", () => {
  const expected = { count: 4, infinite: 1, mean: Infinity, median: 2.5, upperQuartile: Infinity };
  expect(estimateOf([1, 2, 3, Infinity])).toMatchObject(expected);
  expect(estimateOf([1, Infinity]).interval).toBeUndefined();
  expect(estimateOf([1, -Infinity]).mean).toBe(-Infinity);
  expect(estimateOf([-Infinity, Infinity])).toMatchObject({ mean: undefined, median: undefined });
});

test("values that are huge, tiny or close together keep their interval", () => {
  for (const size of [1e300, 1e-300]) expect(estimateOf([size, 3 * size]).interval![1] / size).toBeCloseTo(14.706, 3);
  expect(estimateOf([1e9 + 1, 1e9 + 3]).interval![1] - 1e9).toBeCloseTo(14.706, 3);
});

test.each([
  [81, 263],
  [15, 148],
  [1, 29],
])("the ends of Wilson's interval for %i of %i are the shares from which it lies 1.96 deviations", (count, total) => {
  const scores = shareOf(count, total).interval!.map((p) => (count / total - p) / Math.sqrt((p * (1 - p)) / total));
  expect(scores).toEqual([expect.closeTo(1.96, 3), expect.closeTo(-1.96, 3)]);
});

test("a share of none or of all still has an interval", () => {
  // z² / (n + z²) = 3.8415 / 23.8415.
  expect(shareOf(0, 20).interval).toEqual([0, expect.closeTo(0.1611, 4)]);
  expect(shareOf(20, 20).interval).toEqual([expect.closeTo(0.8389, 4), 1]);
  expect(shareOf(0, 0)).toEqual({ count: 0, total: 0 });
});

test("runs are grouped by their values, in the order of the plan", () => {
  const rows = madeUpRows({ gain: [1, "1", [1, 2]] }, 2, () => ({}));
  const groups = groupsOf(structuredClone(rows).reverse());
  expect(groups.map(({ values }) => values)).toEqual([[1], ["1"], [[1, 2]]]);
  expect(groups.flatMap((group) => group.rows)).toEqual(rows);
});

test("runs that failed are counted as such, and give no value", () => {
  const rows = madeUpRows({}, 5, (_, seed) => ({
    status: ROW_STATUSES[seed - 1],
    metrics: [seed],
    hasBrokenLimit: seed % 2 === 1,
  }));
  const [group] = groupsOf(rows);
  expect(estimateIn(group, 0)).toMatchObject({ count: 2, missing: 3, mean: 1.5 });
  expect(OUTCOMES.map((outcome) => shareIn(group, outcome).value)).toEqual([4 / 5, 3 / 5, 1 / 5, 1 / 2]);
});
