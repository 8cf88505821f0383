import { expect, test } from "vitest";
import { MOST_BINS, Percentiles } from "../../../src/run/metrics/percentiles";

const PERCENTS = [1, 25, 50, 90, 99];
/** Evenly spread over (0, 1), in no order. */
const shares = (count) => Array.from({ length: count }, (_, index) => (((index * 7919) % count) + 0.5) / count);

function compared(values: number[]) {
  const percentiles = new Percentiles();
  for (const value of values) percentiles.add(value, 1);
  const sorted = values.toSorted((a, b) => a - b);
  return PERCENTS.map((percent) => [percentiles.at(percent), sorted[Math.ceil((percent * values.length) / 100) - 1]]);
}

test("percentiles are exact for few distinct values, however many there are in all", () => {
  for (const [found, exact] of compared(shares(20_000).map((share) => Math.floor(share * MOST_BINS) / 7 - 100)))
    expect(found).toBe(exact);
});

test.each([
  ["around zero", (share) => Math.tan(3 * (share - 0.5))],
  ["far from zero", (share) => 1e6 + share * share],
  ["over many decades", (share) => Math.exp(-600 * share)],
])("percentiles of values %s are within a 4,000th of the range", (_, shape) => {
  const values = shares(20_000).map(shape);
  const range = Math.max(...values) - Math.min(...values);
  for (const [found, exact] of compared(values)) expect(Math.abs(found - exact)).toBeLessThanOrEqual(range / 4000);
});

test("an outlier does not blur the percentiles", () => {
  const values = [1e9, ...shares(20_000).map((share) => Math.pow(1000, share))];
  for (const [found, exact] of compared(values)) expect(Math.abs(found / exact - 1)).toBeLessThan(0.003);
});

test("there is no percentile of nothing, or with a value that is no number", () => {
  expect(new Percentiles().at(50)).toBeNaN();
  expect(compared([1, NaN, 3])[2][0]).toBeNaN();
});
