import type { Measure, NetworkStatistic, TaskStatistic } from "./metrics";

export const MEASURE_HELP: Record<Measure, string> = {
  mean: "The mean: over time for a signal, and over the values for a log or an event output.",
  rms: "The root of the mean of the square.",
  integral: "The integral over time.",
  integralOfSquare: "The integral of the square over time, as in a quadratic cost or the ISE.",
  integralOfAbsolute: "The integral of the absolute value over time, as in the IAE.",
  least: "The least value.",
  largest: "The largest value.",
  last: "The value at the end of the run.",
  count: "How many values were logged or emitted, or how often a stepwise signal changed.",
  percentile: "The value that it is at or below for that percentage of the time, or of the values.",
  overshoot: "How far it goes beyond its target, in percent of the step.",
  settlingTime: "The time from the warm-up's end until it stays within a band around its target.",
};

export const TASK_STATISTIC_HELP: Record<TaskStatistic, string> = {
  jobs: "How many jobs arrived.",
  misses: "How many jobs were not finished at their deadline.",
  missShare: "Misses, as a share of the jobs that have ended or are overdue.",
  killed: "How many jobs were killed.",
  load: "The share of the time in which it ran.",
  leastResponse: "The shortest time from a job's arrival to its end.",
  meanResponse: "The mean time from a job's arrival to its end.",
  worstResponse: "The longest time from a job's arrival to its end.",
  responseJitter: "The longest response time less the shortest.",
  meanStartLatency: "The mean time from a job's arrival to its start.",
  worstStartLatency: "The longest time from a job's arrival to its start.",
  startJitter: "The longest start latency less the shortest.",
  meanInputOutputLatency: "The mean time from a job's first input to its last output.",
  worstInputOutputLatency: "The longest time from a job's first input to its last output.",
  inputOutputJitter: "The longest input-output latency less the shortest.",
};

export const NETWORK_STATISTIC_HELP: Record<NetworkStatistic, string> = {
  sent: "How many messages were sent.",
  copies: "How many were to be delivered: a broadcast has a copy for each other node.",
  delivered: "How many copies were delivered.",
  lost: "How many copies were lost for good.",
  pending: "How many copies were still on their way at the end.",
  deliveryRatio: "Delivered copies, as a share of those that were delivered or lost.",
  retries: "How many transmissions came after a message's first.",
  collisions: "How many transmissions were lost in a collision, at one addressee or more.",
  leastLatency: "The shortest time from sending to delivery.",
  meanLatency: "The mean time from sending to delivery.",
  worstLatency: "The longest time from sending to delivery.",
  latencyJitter: "The longest latency less the shortest.",
  utilisation: "The share of the time in which a node was sending, summed over the nodes.",
  throughput: "The bits of the delivered copies, per second.",
};
