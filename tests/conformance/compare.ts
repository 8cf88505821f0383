import { expect } from "vitest";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

const MEASURES = {
  count: (values) => values.length,
  mean,
  std(values) {
    const centre = mean(values);
    return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
  },
  min: (values) => values.reduce((a, b) => Math.min(a, b)),
  max: (values) => values.reduce((a, b) => Math.max(a, b)),
  last: (values) => values.at(-1),
};

/** Cells that are within tolerance are replaced by the expected ones, so a failure shows only those that are not. */
function expectRows(rows, wanted, tolerance, label) {
  const isClose = (cell, want, column) =>
    typeof cell === "number" &&
    Math.abs(cell - want) <= (column === 0 ? tolerance.time : tolerance.value * Math.max(1, Math.abs(want)));
  const rounded = rows.map((row, index) =>
    row.map((cell, column) => (isClose(cell, wanted[index]?.[column], column) ? wanted[index][column] : cell)),
  );
  expect(rounded, label).toEqual(wanted);
}

export function expectResults(results, expected) {
  const tolerance = { time: 1e-9, value: 1e-6, ...expected.tolerance };
  for (const kind of ["schedule", "logs", "signals"]) {
    for (const [key, wanted] of Object.entries(expected[kind] ?? {}))
      expectRows(results[kind][key] ?? [], wanted, tolerance, `${kind} ${key}`);
  }
  if (expected.console) expectRows(results.console, expected.console, tolerance, "console");
  for (const { log, signal, column = 1, from = 0, measure, low, high } of expected.statistics ?? []) {
    const rows = log ? results.logs[log] : results.signals[signal];
    const value = MEASURES[measure](rows.filter(([time]) => time >= from - tolerance.time).map((row) => row[column]));
    expect(value, `${measure} of ${log ?? signal}`).toBeGreaterThanOrEqual(low);
    expect(value, `${measure} of ${log ?? signal}`).toBeLessThanOrEqual(high);
  }
}

export function expectMentions(message, words) {
  // "loop.ts:6" must not be satisfied by "loop.ts:61".
  const pattern = (word) => new RegExp(word.replace(/[^\w\s]/g, "\\$&") + (/:\d+$/.test(word) ? "(?!\\d)" : ""), "i");
  for (const word of words) expect(message).toMatch(pattern(word));
}
