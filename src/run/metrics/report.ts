import type { Metric, MetricResult } from "../../model/metrics";
import { own } from "../../model/document";
import { problem, type Problem } from "../../model/problem";
import { formatNumber } from "../../text/quantities";
import type { LogValue } from "../record";

const DIGITS = 6;

export const METRIC_CSV_HEADER = ["metric", "value", "unit", "min", "max", "broken"];

/** What is not known is empty. */
export function metricCsvRows(results: readonly MetricResult[], metrics?: Record<string, Metric>): LogValue[][] {
  return results.map(({ name, value, min, max, isBroken }) => [
    name,
    value ?? "",
    own(metrics, name)?.unit ?? "",
    min ?? "",
    max ?? "",
    isBroken,
  ]);
}

function breachOf({ value, min, max }: MetricResult): string {
  if (value === null) return "has no value, so it does not keep its limits";
  const [side, limit = NaN] = value < (min ?? -Infinity) ? ["below its min", min] : ["above its max", max];
  // A narrow miss needs all its digits.
  const isNarrow = formatNumber(value, DIGITS) === formatNumber(limit, DIGITS);
  const show = (number: number) => (isNarrow ? String(number) : formatNumber(number, DIGITS));
  return `is ${show(value)}, ${side} of ${show(limit)}`;
}

/** An error for each metric that is outside its limits. */
export function brokenLimits(results: readonly MetricResult[]): Problem[] {
  return results
    .filter(({ isBroken }) => isBroken)
    .map((result) => problem({ metric: result.name, cause: `Metric "${result.name}" ${breachOf(result)}.` }));
}
