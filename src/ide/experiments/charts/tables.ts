import type { Json } from "../../../model/document";
import { estimateOf } from "../../../run/sweep/estimates";
import { keyOf, type Outcome, shareIn } from "../../../run/sweep/grouping";
import type { Table } from "../../export/track-table";
import type { Setup } from "./choices";
import { type Combination, OUTCOME_WORDS, type Quantity } from "./data";

const ESTIMATE_COLUMNS = [
  ...["n", "missing", "infinite", "mean", "95% low", "95% high"],
  ...["least", "lower quartile", "median", "upper quartile", "largest"],
];
const SHARE_COLUMNS = ["count", "of", "share", "95% low", "95% high"];

const cellOf = (value: Json) => (typeof value === "number" || typeof value === "string" ? value : keyOf(value));

export const estimateFor = ({ rows }: Combination, { read }: Quantity) => estimateOf(rows.map(read));

function estimateCells(combination: Combination, metric: Quantity) {
  const { count, missing, infinite, mean, interval, ...order } = estimateFor(combination, metric);
  const { least, lowerQuartile, median, upperQuartile, largest } = order;
  const spread = [least, lowerQuartile, median, upperQuartile, largest];
  return [count, missing, infinite, mean, interval?.[0], interval?.[1], ...spread];
}

function shareCells(combination: Combination, outcome: Outcome) {
  const { count, total, value, interval } = shareIn(combination, outcome);
  return [count, total, value, interval?.[0], interval?.[1]];
}

/** A row for each combination that is shown. */
export function summaryTable(
  { results, shown }: Setup,
  metrics: readonly Quantity[],
  outcomes: readonly Outcome[],
): Table {
  const header = [
    ...results.parameters.map(({ name }) => name),
    "runs",
    ...metrics.flatMap(({ title }) => ESTIMATE_COLUMNS.map((column) => `${title}: ${column}`)),
    ...outcomes.flatMap((outcome) => SHARE_COLUMNS.map((column) => `${OUTCOME_WORDS[outcome]}: ${column}`)),
  ];
  const rows = shown.map((combination) =>
    [
      ...combination.values.map(cellOf),
      combination.rows.length,
      ...metrics.flatMap((metric) => estimateCells(combination, metric)),
      ...outcomes.flatMap((outcome) => shareCells(combination, outcome)),
    ].map((cell) => cell ?? ""),
  );
  return { header, rows };
}

/** A row for each run that is shown. */
export function runsTable({ results, shown }: Setup, quantities: readonly Quantity[]): Table {
  const metrics = results.metrics.filter((metric) => quantities.includes(metric));
  return {
    header: [...results.parameters.map(({ name }) => name), "seed", "status", ...metrics.map(({ title }) => title)],
    rows: shown
      .flatMap(({ rows }) => rows)
      .map((row) => [...row.values.map(cellOf), row.seed, row.status, ...metrics.map(({ read }) => read(row) ?? "")]),
  };
}
