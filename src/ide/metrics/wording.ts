import type { Metric, MetricResult } from "../../model/metrics";
import { formatMeasured, formatNumber } from "../../text/quantities";

const SPELLED: Record<string, string> = { rms: "RMS", integralOfAbsolute: "Integral of absolute value" };

/** `Worst response` for `worstResponse`. */
export function titleOf(name: string): string {
  if (Object.hasOwn(SPELLED, name)) return SPELLED[name];
  return name
    .replace(/\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());
}

export function unitOf({ unit, measure, statistic = "" }: Metric = {}): string | undefined {
  if (unit !== undefined) return unit;
  if (measure === "settlingTime" || /(Response|Latency|Jitter)$/.test(statistic)) return "s";
  return measure === "overshoot" ? "%" : statistic === "throughput" ? "bit/s" : undefined;
}

export function valueText(value: number | null, unit = ""): string {
  if (value === null) return "no value";
  return unit === "s" ? formatMeasured(value) : `${formatNumber(value)} ${unit}`.trim();
}

export function limitsText({ min, max }: MetricResult, unit?: string): string {
  const [low, high] = [min, max].map((limit) => (limit === undefined ? "" : valueText(limit, unit)));
  return low && high ? `${low} to ${high}` : low ? `at least ${low}` : high && `at most ${high}`;
}

function verdictOf({ min, max, isBroken }: MetricResult): string {
  return isBroken ? "Broken" : (min ?? max) === undefined ? "" : "Met";
}

export function summaryOf({ measure, statistic, signal, log, task, network, formula }: Metric = {}): string {
  const [figure, source] = [measure ?? statistic, signal ?? log ?? task ?? network ?? formula ?? ""];
  return figure === undefined ? source : `${titleOf(figure)} of ${source}`;
}

export const METRIC_TITLES = ["Metric", "Value", "Limits", "Verdict", "Meaning"];

export function metricCells(result: MetricResult, metric: Metric | undefined): string[] {
  const unit = unitOf(metric);
  const meaning = metric?.description ?? summaryOf(metric);
  return [result.name, valueText(result.value, unit), limitsText(result, unit), verdictOf(result), meaning];
}
