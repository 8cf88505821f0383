import { aboutFormula, namesIn, type SignalFormula } from "../../blocks/formula-param";
import { requireSignalNames, tryFormula } from "../../blocks/formula-terms";
import type { Checked } from "../check";
import { GlobalNames, type Named, runsCode } from "../global-names";
import type { Netlist, Part } from "../netlist";
import { termsOf } from "../signals";
import { type ModelDocument, own } from "../../model/document";
import { evaluate, evaluateValue, type Names } from "../../model/expression/evaluate";
import { CONSTANTS, toNumber } from "../../model/expression/functions";
import { parseExpression } from "../../model/expression/parse";
import { type Measure, MEASURES, type Metric, NETWORK_STATISTICS, TASK_STATISTICS } from "../../model/metrics";
import { BrokenParameter } from "../../model/parameters";
import { ModelError } from "../../model/problem";
import { KNOWN_FIELDS } from "../../model/schema";
import { counted, describeValue, didYouMean, quoteAll } from "../../text/wording";
import { isSent, type Measuring, type MetricPlan, type MetricSource, widthOfNamed } from "./plan";

type Field = keyof Metric;

const SOURCES = ["signal", "log", "task", "network", "formula"] as const;
const DEFAULT_BAND = 0.02;
/** The fields that only some measures take. */
const TAKEN_BY: Partial<Record<Field, readonly Measure[]>> = {
  percent: ["percentile"],
  target: ["overshoot", "settlingTime"],
  band: ["settlingTime"],
};

function refuse(param: Field | undefined, cause: string, cure: string): never {
  throw new ModelError({ param, cause, cure });
}

function inField<Result>(param: Field, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new ModelError({ ...error.problems[0], param });
  }
}

function isSmooth(named: Named): boolean {
  if (named.kind === "log") return false;
  return named.outputs.some((output) => output.kind === "computed" && termsOf(output).some((term) => term.isSmooth));
}

/** Reads one metric. It throws a `ModelError` at the first fault. */
class MetricReader {
  private readonly taken = new Set<string>(["description", "unit"]);
  /** A formula sees the variables of setup scripts as it sees parameters. */
  private readonly parameters: Names;

  constructor(
    private readonly metric: Metric,
    private readonly all: Record<string, Metric>,
    private readonly netlist: Netlist,
    private readonly names: GlobalNames,
  ) {
    const { scope } = netlist;
    this.parameters = { lookUp: (name) => scope.lookUp(name) ?? scope.variable(name), known: () => scope.known() };
  }

  read(name: string): MetricPlan {
    const source = this.source();
    const warmUp = (source.kind === "metrics" ? 0 : this.amount("warmUp", 0)) ?? 0;
    const [min, max] = [this.amount("min"), this.amount("max")];
    if (min !== undefined && max !== undefined && min > max)
      refuse("min", `"min" is ${min}, which is above "max", ${max}.`, "No value can keep both. Swap them.");
    this.refuseIdleFields(source);
    return { name, source, warmUp, min, max };
  }

  private take<Name extends Field>(field: Name): Metric[Name] {
    this.taken.add(field);
    return this.metric[field];
  }

  private refuseIdleFields({ kind }: MetricSource): void {
    const fields = KNOWN_FIELDS.metric as Field[];
    const idle = fields.find((field) => this.metric[field] !== undefined && !this.taken.has(field));
    if (idle === undefined || (idle === "inputs" && kind === "metrics")) return;
    const measures = TAKEN_BY[idle];
    const what = kind === "metrics" ? 'a formula without "inputs", which combines other metrics' : `a ${kind}`;
    if (measures) refuse(idle, `"${idle}" goes only with the measure ${quoteAll(measures, "or")}.`, "Remove it.");
    refuse(idle, `"${idle}" does not go with ${what}.`, "Remove it.");
  }

  private amount(field: "percent" | "target" | "band" | "warmUp" | "min" | "max", least = -Infinity, most = Infinity) {
    const given = this.take(field);
    if (given === undefined) return undefined;
    const source = typeof given === "string" ? `=${given.replace(/^\s*=/, "")}` : given;
    const value = inField(field, () => evaluateValue(source, this.netlist.scope));
    const isLimit = field === "min" || field === "max";
    if (typeof value === "number" && value >= least && value <= most && (isLimit || Number.isFinite(value)))
      return value;
    const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? `, ${least} or more` : "";
    return refuse(field, `"${field}" is ${describeValue(value)}.`, `Give it a finite number${range}.`);
  }

  private choice<Option extends string>(field: "measure" | "statistic", options: readonly Option[]): Option {
    const given = this.take(field);
    const found = options.find((option) => option === given);
    if (found) return found;
    const cure = didYouMean(given ?? "", options) ?? `Choose ${quoteAll(options, "or", Infinity)}.`;
    return refuse(field, given === undefined ? `"${field}" is missing.` : `There is no ${field} "${given}".`, cure);
  }

  private source(): MetricSource {
    const given = SOURCES.filter((field) => this.metric[field] !== undefined);
    if (given.length === 0) refuse(undefined, "It has nothing to measure.", `Give it a ${quoteAll(SOURCES, "or")}.`);
    if (given.length > 1) refuse(given[1], `It has ${quoteAll(given)}.`, "Keep one, and make a metric of each other.");
    const [field] = given;
    const text = this.take(field) ?? "";
    if (field === "task") return this.task(text);
    if (field === "network") return this.network(text);
    if (field === "formula") return this.formula(text.replace(/^\s*=/, "").trim());
    const named = this.named(field, text);
    const width = isSent(named) && field === "signal" ? undefined : widthOfNamed(named);
    const element = field === "signal" ? this.element(width) : undefined;
    return { kind: field, named, element, ...this.measuring(isSmooth(named)) };
  }

  private named(field: "signal" | "log" | "inputs", name: string): Named {
    const [output, log] = [this.names.output(name), this.names.log(name)];
    const found = field === "log" ? log : field === "signal" ? output : (output ?? log);
    if (found?.kind === "outputs" && !isSent(found) && found.outputs.some(({ kind }) => kind === "event"))
      refuse(field, `"${name}" carries both events and a signal.`, "Name one of the blocks behind it.");
    if (found?.kind === "outputs" && found.outputs.length === 0)
      refuse(field, `Nothing is wired to "${name}" inside its subsystem.`, "Wire it, or name another output.");
    if (found) return found;
    if (output) refuse(field, `"${name}" is an output, not a log.`, 'Write "signal" in place of "log".');
    this.giveBenefitOfDoubt(name);
    const advice = this.names.adviseOnOutput(name);
    if (field === "log") {
      const cure = this.names.adviseOnOwner(name, runsCode);
      refuse(field, `No block with code can have the log "${name}".`, cure ?? 'Name it like "cpu/error".');
    }
    const cure = log ? 'If it is a log, write "log" in place of "signal".' : 'Name an output like "plant/tank.out".';
    return refuse(field, `There is no signal "${name}".`, advice ?? cure);
  }

  /** A block that has a problem of its own, or params that only a run can give, may have other ports and contents than it seems to. */
  private giveBenefitOfDoubt(name: string): void {
    const { parts, hasUnknowns } = this.netlist;
    const owner = parts.find(({ path }) => `${name}.`.startsWith(`${path.join("/")}.`));
    if (owner ? !owner.isSound : hasUnknowns && name.includes("/")) throw new BrokenParameter();
  }

  /** From 0. The width of an event's value is not known, and one that is NaN is never complained of. */
  private element(width: number | undefined): number | undefined {
    const element = this.take("element");
    if (element === undefined && width !== undefined && width > 1)
      refuse("element", `The signal has ${width} elements.`, `Choose one with "element", from 1 to ${width}.`);
    if (element === undefined) return undefined;
    if (!Number.isInteger(element) || element < 1 || element > (width ?? Infinity)) {
      const cause = `There is no element ${element}${width ? ` in a signal of ${counted(width, "element")}` : ""}.`;
      refuse("element", cause, "Elements count from 1.");
    }
    return element - 1;
  }

  private measuring(isOfSmooth: boolean): Measuring {
    const measure = this.choice("measure", MEASURES);
    if (measure === "count" && isOfSmooth)
      refuse(
        "measure",
        "A smooth signal has no changes to count.",
        "Count a stepwise signal, an event output or a log.",
      );
    const takes = (field: Field) => TAKEN_BY[field]?.includes(measure);
    const percent = takes("percent") ? this.amount("percent", 0, 100) : 0;
    const target = takes("target") ? this.amount("target") : undefined;
    const band = (takes("band") ? this.amount("band", 0, 1) : undefined) ?? DEFAULT_BAND;
    if (percent === undefined) refuse("percent", '"percent" is missing.', "Give it one, such as 50 for the median.");
    if (measure === "settlingTime" && target === undefined)
      refuse("target", '"target" is missing.', "Give the value at which the signal should settle.");
    return { measure, percent, target, band };
  }

  private task(name: string): MetricSource {
    const isKernel = ({ definition }: Part) => definition.type === "kernel";
    const found = this.names.owned(name, isKernel);
    if (found) return { kind: "task", ...found, statistic: this.choice("statistic", TASK_STATISTICS) };
    this.giveBenefitOfDoubt(name);
    const cure = this.names.adviseOnOwner(name, isKernel) ?? 'Name it after its kernel, like "cpu/control".';
    return refuse("task", `No kernel can have the task "${name}".`, cure);
  }

  private network(name: string): MetricSource {
    const { networks } = this.netlist;
    const pathOf = ({ path }: Part) => path.join("/");
    const network = networks.find(({ part }) => pathOf(part) === name);
    if (!network) {
      this.giveBenefitOfDoubt(name);
      const known = networks.map(({ part }) => pathOf(part));
      const others = known.length > 0 ? `The model has ${quoteAll(known)}.` : "Add a network's block to the model.";
      refuse("network", `There is no network "${name}".`, didYouMean(name, known) ?? others);
    }
    const { part, nodes } = network;
    const node = this.take("node");
    if (node !== undefined && part.isSound && !(Number.isInteger(node) && node >= 1 && node <= nodes))
      refuse("node", `"${name}" has no node ${node}.`, `Choose one from 1 to ${nodes}.`);
    return { kind: "network", part, nodes, node, statistic: this.choice("statistic", NETWORK_STATISTICS) };
  }

  private formula(text: string): MetricSource {
    const expression = inField("formula", () => aboutFormula(text, () => parseExpression(text)));
    const formula = { text, expression, parameters: this.parameters };
    const { inputs: given, measure } = this.metric;
    if (!given || (Object.keys(given).length === 0 && measure === undefined)) return this.combination(formula);

    const complaint = requireSignalNames("inputs", Object.keys(this.take("inputs") ?? {}));
    if (complaint) refuse("inputs", complaint.cause, complaint.cure ?? "");
    const inputs = new Map(Object.entries(given).map(([name, path]) => [name, this.named("inputs", path)]));
    const widths = [...inputs].map(([name, named]) => [name, widthOfNamed(named)] as const);
    const width = widths.some(([, one]) => Number.isNaN(one)) ? NaN : tryFormula(formula, widths);
    if (typeof width !== "number") refuse("formula", width.cause, width.cure ?? "");
    if (width === 0) refuse("formula", "The formula is an empty list.", "Write one that gives a number.");
    const isOfSmooth = namesIn(expression).some((name) => {
      const named = inputs.get(name);
      return named ? isSmooth(named) : name === "t";
    });
    return { kind: "formula", formula, inputs, element: this.element(width), ...this.measuring(isOfSmooth) };
  }

  private combination(formula: SignalFormula): MetricSource {
    const { all, parameters } = this;
    const used = [...new Set(namesIn(formula.expression))];
    const uses = used.filter((name) => own(all, name));
    const unknown = used.find(
      (name) => !own(all, name) && !CONSTANTS.has(name) && parameters.lookUp(name) === undefined,
    );
    if (unknown !== undefined) {
      const cure = didYouMean(unknown, [...Object.keys(all), ...parameters.known()]);
      refuse(
        "formula",
        `There is no metric or parameter "${unknown}".`,
        cure ?? 'To use a signal, name it in "inputs".',
      );
    }
    const valueWith = (metrics: (name: string) => number) =>
      aboutFormula(formula.text, () =>
        toNumber(
          evaluate(formula.expression, {
            ...parameters,
            lookUp: (name) => (uses.includes(name) ? metrics(name) : parameters.lookUp(name)),
          }),
        ),
      );
    // A trial finds unknown functions and misused lists before the run.
    inField("formula", () => valueWith(() => 1));
    return { kind: "metrics", uses, valueWith };
  }
}

/** The way from a metric back to itself, if there is one. */
function cycleThrough(start: string, plans: ReadonlyMap<string, MetricPlan>): string[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [name, way] of ways) {
    const source = plans.get(name)?.source;
    for (const used of source?.kind === "metrics" ? source.uses : []) {
      if (used === start) return way;
      if (!ways.has(used)) ways.set(used, [...way, used]);
    }
  }
  return undefined;
}

/** Adds the problems of the model's metrics, and gives their plans in its order. Those are all there if nothing is wrong or unknown. */
export function checkMetrics({ metrics }: ModelDocument, { netlist, findings }: Checked): MetricPlan[] {
  if (!metrics) return [];
  const names = new GlobalNames(netlist);
  const plans = new Map<string, MetricPlan>();
  const add: (metric: string, details: Parameters<typeof findings.add>[1]) => void = (metric, details) =>
    findings.add(netlist.top, { ...details, metric, cause: `Metric "${metric}": ${details.cause}` });

  for (const [name, metric] of Object.entries(metrics)) {
    for (const field of Object.keys(metric).filter((key) => !KNOWN_FIELDS.metric.includes(key))) {
      const cure = didYouMean(field, KNOWN_FIELDS.metric);
      if (cure) add(name, { severity: "warning", cause: `The field "${field}" is ignored.`, cure });
    }
    try {
      plans.set(name, new MetricReader(metric, metrics, netlist, names).read(name));
    } catch (error) {
      if (error instanceof ModelError) add(name, error.problems[0]);
      else if (!(error instanceof BrokenParameter)) throw error;
    }
  }
  const told = new Set<string>();
  for (const name of plans.keys()) {
    const cycle = told.has(name) ? undefined : cycleThrough(name, plans);
    if (!cycle) continue;
    for (const member of cycle) told.add(member);
    const cause =
      cycle.length === 1 ? "Its formula uses the metric itself." : `${quoteAll(cycle)} depend on one another.`;
    add(name, { param: "formula", cause, cure: "Write the formula with metrics that do not depend on it." });
  }
  return [...plans.values()];
}
