import { estimateOf } from "../../run/sweep/estimates";
import { hasResult, valueOf } from "../../run/sweep/grouping";
import { caseAt, type Plan, runCount } from "../../run/sweep/plan";
import { type Heading, ROW_STATUSES, type RowStatus, type RunRow, SeedWatch } from "../../run/sweep/rows";
import { formatNumber } from "../../text/quantities";
import { counted, describeValue, quoteAll } from "../../text/wording";
import { table } from "../summary";

/** A table of means is printed only if it fits a screen. */
const MOST_COMBINATIONS = 30;
const MOST_METRICS = 4;

const STATUS_WORDS: Record<RowStatus, string> = {
  finished: "finished",
  stopped: "stopped early",
  failed: "failed",
  invalid: "invalid",
  timeout: "timed out",
};

function meanText(values: readonly (number | null)[]): string {
  const { mean, interval, count, missing } = estimateOf(values);
  if (mean === undefined) return "–";
  const half = interval ? ` ± ${formatNumber((interval[1] - interval[0]) / 2, 2)}` : "";
  return `${formatNumber(mean, 5)}${half}${missing > 0 ? ` (of ${count})` : ""}`;
}

/** A sweep in a screenful, from its rows in the order of the plan. */
export class SweepSummary {
  readonly counts: Record<RowStatus, number> = { finished: 0, stopped: 0, failed: 0, invalid: 0, timeout: 0 };
  brokenLimits = 0;
  readonly seeds = new SeedWatch();
  private firstFailure: RunRow | undefined;
  /** The runs that have a result, but no value for some metric. */
  private readonly lacking: { count: number; first?: RunRow } = { count: 0 };
  /** By combination and metric. Empty if there are too many. */
  private readonly samples: (number | null)[][][];

  constructor(
    private readonly plan: Plan,
    private readonly heading: Heading,
    rows: Iterable<RunRow>,
  ) {
    const combinations = runCount(plan) / plan.seeds.length;
    const shown = heading.metrics.slice(0, MOST_METRICS);
    const length = combinations <= MOST_COMBINATIONS && shown.length > 0 ? combinations : 0;
    this.samples = Array.from({ length }, () => shown.map(() => []));
    for (const row of rows) this.add(row);
  }

  lines(name: string): string[] {
    const { plan, heading, firstFailure } = this;
    const endings = ROW_STATUSES.filter((status) => this.counts[status] > 0).map(
      (status) => `${this.counts[status].toLocaleString("en")} ${STATUS_WORDS[status]}`,
    );
    if (this.brokenLimits > 0) endings.push(`${this.brokenLimits.toLocaleString("en")} with a broken limit`);
    const factors = [
      ...plan.axes.map((axis) => `${counted(axis.values.length, "value")} of ${axis.name}`),
      counted(plan.seeds.length, "seed"),
    ];
    const lines = [`${name}: ${counted(runCount(plan), "run")} (${factors.join(" × ")}): ${endings.join(", ")}`];
    if (firstFailure) lines.push(`The first without a result has ${this.describe(firstFailure)}`);
    const { count, first } = this.lacking;
    if (first) {
      const names = heading.metrics.filter((_, metric) => valueOf(first, metric) === null);
      lines.push(
        `Means leave out a metric that has no value, as in ${counted(count, "run")}.`,
        `The first lacks ${quoteAll(names)}, and has ${this.describe(first)}`,
      );
    }
    return [...lines, ...this.means()];
  }

  private describe({ values, seed, message }: RunRow): string {
    const given = this.heading.parameters.map((name, axis) => `${name} = ${describeValue(values[axis])}`);
    return `${[...given, `seed ${seed}`].join(", ")}${message ? `: ${message}` : "."}`;
  }

  private add(row: RunRow): void {
    this.counts[row.status]++;
    if (row.hasBrokenLimit) this.brokenLimits++;
    if (!hasResult(row)) this.firstFailure ??= row;
    else if (row.metrics.some((_, metric) => valueOf(row, metric) === null)) {
      this.lacking.count++;
      this.lacking.first ??= row;
    }
    if (this.plan.seeds.length > 1) this.seeds.add(row);
    const samples = this.samples.at(Math.floor(row.index / this.plan.seeds.length));
    samples?.forEach((values, metric) => values.push(valueOf(row, metric)));
  }

  private means(): string[] {
    const { plan, heading } = this;
    if (this.samples.length === 0) return [];
    const rows = this.samples.map((metrics, combination) => [
      ...caseAt(plan, combination * plan.seeds.length).values.map((value) => describeValue(value)),
      ...metrics.map(meanText),
    ]);
    const header = [...heading.parameters, ...heading.metrics.slice(0, MOST_METRICS)];
    const hidden = heading.metrics.length - MOST_METRICS;
    return [
      ...table(header, rows, rows.length, () => true),
      ...(plan.seeds.length > 1 ? ["These are means over the seeds, with 95% intervals."] : []),
      ...(this.counts.stopped > 0 ? ["A run that stopped early counts with what it had measured until then."] : []),
      ...(hidden > 0 ? [`The file has ${counted(hidden, "more metric")}.`] : []),
      "",
    ];
  }
}
