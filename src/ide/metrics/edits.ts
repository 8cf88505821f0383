import { type ModelDocument, own } from "../../model/document";
import { changeModel, type Edit, freeName } from "../../model/edits";
import { CONSTANTS } from "../../model/expression/functions";
import type { Measure, Metric } from "../../model/metrics";
import { inExpression, mapKeys, renaming } from "../editing/mentions";

export const SOURCES = ["signal", "log", "task", "network", "formula"] as const;
export type Source = (typeof SOURCES)[number];

const STARTING: Record<Source, Metric> = {
  signal: { measure: "mean" },
  log: { measure: "mean" },
  task: { statistic: "worstResponse" },
  network: { statistic: "meanLatency" },
  formula: {},
};

type Option = "percent" | "target" | "band";

/** What a measure takes, and what it starts with where it cannot do without. */
export const OPTIONS_OF: Partial<Record<Measure, Pick<Metric, Option>>> = {
  percentile: { percent: 95 },
  overshoot: { target: undefined },
  settlingTime: { target: 1, band: undefined },
};

export function sourceOf(metric: Metric): Source | undefined {
  return SOURCES.find((source) => metric[source] !== undefined);
}

/** A field that is given as `undefined` is removed. */
export function withFields(metric: Metric, fields: Metric): Metric {
  return Object.fromEntries(Object.entries({ ...metric, ...fields }).filter(([, value]) => value !== undefined));
}

export function withMeasure(metric: Metric, measure: Measure | undefined): Metric {
  const options = (measure && OPTIONS_OF[measure]) ?? {};
  const kept = (option: Option) => (option in options ? (metric[option] ?? options[option]) : undefined);
  return withFields(metric, { measure, percent: kept("percent"), target: kept("target"), band: kept("band") });
}

/** Another kind of source keeps only the fields that mean the same for it. */
export function withSource(metric: Metric, source: Source, text: string): Metric {
  if (sourceOf(metric) === source) return { ...metric, [source]: text };
  const { description, unit, warmUp, min, max, measure, percent, target, band } = metric;
  return withFields(
    { [source]: text, ...STARTING[source] },
    {
      ...(measure && STARTING[source].measure && { measure, percent, target, band }),
      ...(source !== "formula" && { warmUp }),
      ...{ min, max, unit, description },
    },
  );
}

/** A formula has a measure and a warm-up only for as long as it has inputs. */
export function withInput(metric: Metric, name: string, signal: string | undefined): Metric {
  const inputs = { ...metric.inputs };
  if (signal === undefined) delete inputs[name];
  else inputs[name] = signal;
  if (Object.keys(inputs).length > 0) return { ...metric, inputs, measure: metric.measure ?? "integral" };
  return withFields(withMeasure(metric, undefined), { inputs: undefined, warmUp: undefined });
}

/** A name after the block, log or task: `tank` for `plant/tank.out`. */
function nameAfter(path: string, source: Source): string {
  const [last] = (source === "signal" ? path.replace(/\.[^.]*$/, "") : path).split("/").slice(-1);
  return last.replace(/[^\p{L}\d]+/gu, "_").replace(/^(?=\d|$)/, "m");
}

export function freeMetricName({ metrics, parameters }: ModelDocument, source: Source, text: string): string {
  const taken = [...Object.keys({ ...metrics, ...parameters }), ...CONSTANTS.keys(), "t"];
  return freeName(source === "formula" ? "cost" : nameAfter(text, source), taken);
}

/** The first name in the formula that stands for nothing yet, or else one after the signal. */
export function freeInputName(model: ModelDocument, { formula = "", inputs }: Metric, signal: string): string {
  const taken = [...Object.keys({ ...inputs, ...model.parameters }), ...CONSTANTS.keys(), "t"];
  const used: string[] = [];
  inExpression(formula, { parameter: (name) => (used.push(name), name) });
  return used.find((name) => !taken.includes(name)) ?? freeName(nameAfter(signal, "signal"), taken);
}

/** `undefined` removes it. */
export function setMetric(name: string, metric: Metric | undefined): Edit {
  return changeModel((model) => {
    if (metric) (model.metrics ??= {})[name] = metric;
    else delete model.metrics?.[name];
    if (Object.keys(model.metrics ?? {}).length === 0) delete model.metrics;
  });
}

export function changeMetric(name: string, change: (metric: Metric) => Metric): Edit {
  return (model) => {
    const metric = own(model.metrics, name);
    return metric ? setMetric(name, change(metric))(model) : model;
  };
}

/** It keeps its place, and the formulas that combine it follow. */
export function renameMetric(old: string, name: string): Edit {
  const rename = renaming(new Map([[old, name]]));
  return changeModel((model) => {
    if (!model.metrics || !own(model.metrics, old)) return;
    for (const metric of Object.values(model.metrics))
      if (metric.formula !== undefined && Object.keys(metric.inputs ?? {}).length === 0)
        metric.formula = inExpression(metric.formula, { parameter: rename });
    model.metrics = mapKeys(model.metrics, rename);
  });
}
