import type { SignalFormula } from "../../blocks/formula-param";
import type { Named } from "../global-names";
import type { Part } from "../netlist";
import type { Measure, NetworkStatistic, TaskStatistic } from "../../model/metrics";
import type { Seconds } from "../../sim/devs/time";

export interface Measuring {
  measure: Measure;
  percent: number;
  target: number | undefined;
  band: number;
}

/** An `element` counts from 0. */
export type MetricSource =
  | ({ kind: "signal" | "log"; named: Named; element: number | undefined } & Measuring)
  | ({ kind: "formula"; formula: SignalFormula; inputs: Map<string, Named>; element: number | undefined } & Measuring)
  | { kind: "task"; part: Part; name: string; statistic: TaskStatistic }
  | { kind: "network"; part: Part; nodes: number; node: number | undefined; statistic: NetworkStatistic }
  | { kind: "metrics"; uses: string[]; valueWith: (metrics: (name: string) => number) => number };

export type MeasuredSource = Extract<MetricSource, Measuring>;

/** A metric that has passed the checks, with its names resolved and its amounts evaluated. */
export interface MetricPlan {
  name: string;
  source: MetricSource;
  warmUp: Seconds;
  min: number | undefined;
  max: number | undefined;
}

/** Whether its values come one by one, as those of a log or an event output do. */
export function isSent(named: Named): boolean {
  return named.kind === "log" || named.outputs.every(({ kind }) => kind === "event");
}

export function widthOfNamed(named: Named): number {
  return named.kind === "log" || isSent(named) ? 1 : named.outputs.reduce((sum, { width }) => sum + width, 0);
}
