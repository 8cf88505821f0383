export const MEASURES = [
  "mean",
  "rms",
  "integral",
  "integralOfSquare",
  "integralOfAbsolute",
  "least",
  "largest",
  "last",
  "count",
  "percentile",
  "overshoot",
  "settlingTime",
] as const;
export type Measure = (typeof MEASURES)[number];

export const TASK_STATISTICS = [
  "jobs",
  "misses",
  "missShare",
  "killed",
  "load",
  "leastResponse",
  "meanResponse",
  "worstResponse",
  "responseJitter",
  "meanStartLatency",
  "worstStartLatency",
  "startJitter",
  "meanInputOutputLatency",
  "worstInputOutputLatency",
  "inputOutputJitter",
] as const;
export type TaskStatistic = (typeof TASK_STATISTICS)[number];

export const NETWORK_STATISTICS = [
  "sent",
  "copies",
  "delivered",
  "lost",
  "pending",
  "deliveryRatio",
  "retries",
  "collisions",
  "leastLatency",
  "meanLatency",
  "worstLatency",
  "latencyJitter",
  "utilisation",
  "throughput",
] as const;
export type NetworkStatistic = (typeof NETWORK_STATISTICS)[number];

/** A number, or an expression over the model's parameters. */
export type Amount = number | string;

/**
 * A number that sums up a run. It has one source: a `signal`, a `log`, a `statistic` of a `task` or a `network`, or a
 * `formula`. A formula with `inputs` is a signal; one without combines other metrics, and takes no measure.
 */
export interface Metric {
  description?: string;
  /** For labels only. */
  unit?: string;
  /** An output by its global name, as `plant/tank.out`. */
  signal?: string;
  /** Of a vector signal, from 1. */
  element?: number;
  /** As `cpu/error`. */
  log?: string;
  /** As `cpu/control`. */
  task?: string;
  /** The path of a network's block. */
  network?: string;
  /** Narrows a network's statistic to what one node sends. */
  node?: number;
  statistic?: string;
  formula?: string;
  /** The signals that the formula uses, by the names that it gives them. */
  inputs?: Record<string, string>;
  measure?: Measure;
  /** For `percentile`, from 0 to 100. */
  percent?: Amount;
  /** For `overshoot`, where it is by default the last value, and for `settlingTime`, which needs it. */
  target?: Amount;
  /** For `settlingTime`: a share of the step, by default 0.02. */
  band?: Amount;
  /** Seconds at the start that do not count. */
  warmUp?: Amount;
  min?: Amount;
  max?: Amount;
}

/** What a run found for one metric. */
export interface MetricResult {
  name: string;
  /** Null if there was nothing to measure, such as the mean of an empty log. Infinite if it has overflowed. */
  value: number | null;
  min?: number;
  max?: number;
  /** It has limits, and its value is not within them. */
  isBroken: boolean;
}
