import fc from "fast-check";
import { expect, test } from "vitest";
import { Series } from "../../src/run/record";
import { loadOf } from "../../src/run/statistics";
import { thin } from "../../src/run/thinning";

const newSeries = (kind = "signal") => new Series({ kind, path: [], columns: [{ label: "y", held: false }] });
const rows = (from, count, value) =>
  Float64Array.from({ length: 2 * count }, (_, cell) =>
    cell % 2 === 0 ? from + cell / 2 : value(from + (cell - 1) / 2),
  );

test("a spike of one sample survives any zoom, also while the series grows", () => {
  fc.assert(
    fc.property(fc.nat(69_999), fc.nat(69_999), fc.nat(69_999), fc.integer({ min: 1, max: 300 }), (a, b, c, pixels) => {
      const [from, spike, to] = [a, b, c].sort((x, y) => x - y);
      const series = newSeries();
      const value = (row) => (row === spike ? (spike % 2 ? 9 : -9) : Math.sin(row));
      series.append(rows(0, 30_001, value));
      thin(series, 0, 0, 70_000, 10);
      series.append(rows(30_001, 39_999, value));
      const { x, y } = thin(series, 0, from, to + 0.5, pixels);
      expect(y[x.indexOf(spike)]).toBe(value(spike));
      expect(x.length).toBeLessThanOrEqual(4 * (pixels + 2));
      expect([x[0], x.at(-1)]).toEqual([from, Math.min(to + 1, 69_999)]);
    }),
    { seed: 7, numRuns: 30 },
  );
});

test("load is the share of time spent running", () => {
  const schedule = newSeries("schedule");
  schedule.append(Float64Array.of(1, 2, 2, 1, 3, 2, 5, 0, 9, 2));
  expect([0.5, 4, 8, 10].map((end) => loadOf(schedule, end))).toEqual([0, 0.5, 0.375, 0.4]);
});
