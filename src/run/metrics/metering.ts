import type { Hierarchy } from "../../compile/elaborate";
import type { Named } from "../../compile/global-names";
import { isSent, type MeasuredSource, type MetricPlan, type MetricSource } from "../../compile/metrics/plan";
import { probeFor } from "../../compile/metrics/probe";
import type { Part } from "../../compile/netlist";
import type { MetricResult } from "../../model/metrics";
import { ModelError, problem, type Problem } from "../../model/problem";
import { type Ticks, toSeconds, toTicks } from "../../sim/devs/time";
import type { RunContext } from "../../sim/ports/context";
import { formatTime } from "../../text/quantities";
import { didYouMean, quoteAll } from "../../text/wording";
import { measurementFor } from "./measures";
import type { Meter } from "./meter";
import { NetworkMeter } from "./network-meter";
import { numberIn, sampleMeter, type Subscribe } from "./sample-meter";
import { signalMeter } from "./signal-meter";
import { TaskMeter } from "./task-meter";

/** The metrics of one run. They only look, and need nothing to be recorded. */
export class Metering {
  /** In the model's order, once the run has finished. */
  results: MetricResult[] | undefined;
  readonly problems: Problem[] = [];
  private readonly meters = new Map<MetricPlan, Meter>();
  /** The statistics of one task or network, and warm-up, are gathered once. */
  private readonly statistics = new Map<string, (end: Ticks) => Record<string, number>>();

  /** Before the hierarchy is built, since a network asks then whether anyone wants its frames. */
  constructor(
    private readonly plans: readonly MetricPlan[],
    private readonly context: RunContext,
  ) {
    for (const plan of plans) {
      const { source } = plan;
      if (source.kind === "task" || source.kind === "network")
        this.meters.set(plan, this.statisticMeter(source, toTicks(plan.warmUp)));
    }
  }

  /** Before any model initializes. */
  attach(hierarchy: Hierarchy): void {
    for (const plan of this.plans) {
      const { source } = plan;
      if ("measure" in source) this.meters.set(plan, this.measureMeter(source, toTicks(plan.warmUp), hierarchy));
    }
  }

  finish(end: Ticks): void {
    const byName = new Map(this.plans.map((plan) => [plan.name, plan]));
    const values = new Map<string, number>();
    const valueOf = (name: string): number => {
      const plan = byName.get(name);
      const value = values.get(name) ?? (plan ? this.evaluate(plan, end, valueOf) : NaN);
      values.set(name, value);
      return value;
    };
    this.results = this.plans.map(({ name, min, max }) => {
      const found = valueOf(name) + 0;
      const value = Number.isNaN(found) ? null : found;
      const isWithin = value !== null && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
      const limits = { ...(Number.isFinite(min) && { min }), ...(Number.isFinite(max) && { max }) };
      const hasLimits = (min ?? -Infinity) > -Infinity || (max ?? Infinity) < Infinity;
      return { name, value, ...limits, isBroken: hasLimits && !isWithin };
    });
  }

  private evaluate(plan: MetricPlan, end: Ticks, valueOf: (name: string) => number): number {
    const { source, warmUp } = plan;
    if (source.kind === "metrics") {
      try {
        return source.uses.map(valueOf).some(Number.isNaN) ? NaN : source.valueWith(valueOf);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        return this.warn(plan, "formula", error.problems[0].cause, error.problems[0].cure);
      }
    }
    if (end < toTicks(warmUp)) {
      const cause = `The run ended at ${formatTime(toSeconds(end))}, within the warm-up of ${formatTime(warmUp)}.`;
      return this.warn(plan, "warmUp", cause, "Run for longer, or shorten the warm-up.");
    }
    return this.findsSource(plan) ? (this.meters.get(plan)?.(end) ?? NaN) : NaN;
  }

  /** Code makes tasks and logs, so only a run can tell whether a name is right. */
  private findsSource(plan: MetricPlan): boolean {
    const { source } = plan;
    const has = (
      field: string,
      kind: "log" | "task",
      { part, name }: { part: Part; name: string },
      mayLack = false,
    ) => {
      const known = this.context.recorder.namesOf(kind === "log" ? kind : "schedule", part.path);
      const guess = didYouMean(name, known);
      if (known.includes(name) || (mayLack && !guess)) return true;
      const others = known.length > 0 ? `It has ${quoteAll(known)}.` : `Have its code make that ${kind}.`;
      this.warn(plan, field, `"${part.path.join("/")}" has had no ${kind} "${name}".`, guess ?? others);
      return mayLack;
    };
    if (source.kind === "task") return has("task", "task", source);
    if (source.kind === "formula")
      return [...source.inputs.values()].every((named) => named.kind !== "log" || has("inputs", "log", named));
    // Many logs are made by their first value, and that none came may be just what a count is to show.
    if (source.kind === "log" && source.named.kind === "log")
      return has("log", "log", source.named, source.measure === "count");
    return true;
  }

  private warn({ name }: MetricPlan, param: string, cause: string, cure: string | undefined): number {
    this.problems.push(
      problem({ severity: "warning", metric: name, param, cause: `Metric "${name}": ${cause}`, cure }),
    );
    return NaN;
  }

  private statisticMeter(source: Extract<MetricSource, { statistic: string }>, start: Ticks): Meter {
    const { recorder } = this.context;
    const { path } = source.part;
    const key = JSON.stringify([path, source.kind === "task" ? source.name : source.node, start]);
    if (!this.statistics.has(key)) {
      const meter =
        source.kind === "task"
          ? new TaskMeter(recorder, path, source.name, start)
          : new NetworkMeter(recorder, path, source.nodes, source.node, start);
      let all: Record<string, number> | undefined;
      this.statistics.set(key, (end) => (all ??= meter.finish(end)));
    }
    return (end) => this.statistics.get(key)?.(end)[source.statistic] ?? NaN;
  }

  private measureMeter(source: MeasuredSource, start: Ticks, hierarchy: Hierarchy): Meter {
    const { context } = this;
    if (source.kind !== "formula" && isSent(source.named))
      return sampleMeter(context.clock, this.subscriberTo(source.named, hierarchy), start, source);
    const probe = probeFor(source, hierarchy, (named, signal) =>
      this.subscriberTo(named, hierarchy)((value) => signal.set(0, numberIn(value) ?? signal.values[0])),
    );
    return signalMeter(context, probe, start, measurementFor(source));
  }

  private subscriberTo(named: Named, hierarchy: Hierarchy): Subscribe {
    return (listener) => {
      if (named.kind === "log") this.context.recorder.listen(named.part.path, named.name, listener);
      else for (const { part, index } of named.outputs) hierarchy.modelOf(part).overhear(index, listener);
    };
  }
}
