import { Trash2, X } from "lucide-react";
import { useState } from "react";
import { own } from "../../model/document";
import { isExpression } from "../../model/expression/evaluate";
import { NAME_PATTERN } from "../../model/expression/parse";
import { MEASURE_HELP, NETWORK_STATISTIC_HELP, TASK_STATISTIC_HELP } from "../../model/metric-help";
import type { Measure, Metric } from "../../model/metrics";
import type { Problem } from "../../model/problem";
import { applyEdit, useDocument } from "../document/store";
import { TextField } from "../inspector/Field";
import { fromFieldText, toFieldText } from "../inspector/field-text";
import { Refusal } from "../inspector/refusal";
import { IconButton } from "../shell/IconButton";
import {
  changeMetric,
  freeInputName,
  OPTIONS_OF,
  renameMetric,
  setMetric,
  type Source,
  sourceOf,
  withFields,
  withInput,
  withMeasure,
  withSource,
} from "./edits";
import { ChoiceField, KindField, SourceField } from "./fields";
import { showMetrics } from "./opening";
import { titleOf, unitOf } from "./wording";

interface Props {
  name: string;
  metric: Metric;
  problems: readonly Problem[];
}

const NUMBERS = {
  element: { label: "Element", placeholder: "from 1" },
  node: { label: "Node", placeholder: "all" },
  percent: { label: "Percent", placeholder: "" },
  target: { label: "Target", placeholder: "" },
  band: { label: "Band", placeholder: "0.02", help: "A share of the step." },
  warmUp: { label: "Warm-up", placeholder: "0 s" },
  min: { label: "At least", placeholder: "no limit" },
  max: { label: "At most", placeholder: "no limit" },
};
type NumberName = keyof typeof NUMBERS;

const STATISTICS: Partial<Record<Source, Record<string, string>>> = {
  task: TASK_STATISTIC_HELP,
  network: NETWORK_STATISTIC_HELP,
};

const isName = (text: string) => NAME_PATTERN.test(text) && text !== "__proto__";
const about = (problems: readonly Problem[], field: string) => problems.filter(({ param }) => param === field);

function numbersOf({ metric, problems }: Props): NumberName[] {
  const options = (metric.measure && OPTIONS_OF[metric.measure]) ?? {};
  const uses: Partial<Record<NumberName, boolean>> = {
    // Only a vector needs it, and checking then says so.
    element: metric.element !== undefined || about(problems, "element").length > 0,
    node: metric.network !== undefined,
    warmUp: metric.formula === undefined || metric.inputs !== undefined,
    min: true,
    max: true,
  };
  return (Object.keys(NUMBERS) as NumberName[]).filter((field) => uses[field] ?? field in options);
}

function NumberField({ name, metric, problems, field }: Props & { field: NumberName }) {
  const isTime = field === "warmUp" || ((field === "min" || field === "max") && unitOf(metric) === "s");
  const type = { kind: "number", unit: isTime ? "s" : undefined } as const;

  function commit(text: string): Refusal | void {
    const value = fromFieldText(text, type);
    if (value !== undefined && (field === "element" || field === "node")) {
      if (!Number.isSafeInteger(value) || Number(value) < 1) return new Refusal("It must be a whole number, from 1.");
    } else if (value !== undefined && !Number.isFinite(value) && !isExpression(value))
      return new Refusal("It must be a number, or an expression such as =2*h.");
    applyEdit(changeMetric(name, (old) => withFields(old, { [field]: value })));
  }

  const text = toFieldText(metric[field], type);
  return <TextField {...NUMBERS[field]} text={text} problems={about(problems, field)} onCommit={commit} />;
}

function Inputs({ name, metric, problems }: Props) {
  const set = (input: string, signal: string) =>
    applyEdit(changeMetric(name, (old) => withInput(old, input, signal.trim() || undefined)));

  function add(text: string): Refusal | void {
    const [, given, signal = ""] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
    if (text.trim() === "") return undefined;
    const input = text.includes("=") ? given.trim() : freeInputName(useDocument.getState().model, metric, signal);
    if (!isName(input) || signal.trim() === "") return new Refusal("Give a name and a signal, as in x = plant.out.");
    if (own(metric.inputs, input) !== undefined) return new Refusal(`There is already an input "${input}".`);
    return set(input, signal);
  }

  return (
    <>
      {Object.entries(metric.inputs ?? {}).map(([input, signal]) => (
        <SourceField
          key={input}
          source="signal"
          label={`Input ${input}`}
          text={signal}
          action={<IconButton label={`Remove the input ${input}`} icon={X} onClick={() => set(input, "")} />}
          onCommit={(text) => set(input, text)}
        />
      ))}
      <SourceField
        source="signal"
        label="New input"
        text=""
        placeholder="x = plant.out"
        help={metric.inputs ? undefined : "Without inputs, a formula combines other metrics."}
        problems={about(problems, "inputs")}
        onCommit={add}
      />
    </>
  );
}

/** Those that no field shows. A file can give a metric a field that its kind has no use for. */
function OtherProblems({ name, metric, problems }: Props) {
  const remove = (field: string) => applyEdit(changeMetric(name, (old) => withFields(old, { [field]: undefined })));
  return problems.map(({ severity, cause, cure, param = "" }, index) => (
    <p key={index} className={`note ${severity}`}>
      {cause} {cure}{" "}
      {param in metric && (
        <button className="link" onClick={() => remove(param)}>
          Remove “{param}”
        </button>
      )}
    </p>
  ));
}

export function MetricForm(props: Props) {
  const { name, metric, problems } = props;
  const present = sourceOf(metric);
  // Another kind takes effect only once its source is named, so the model can still run to list its logs and tasks.
  const [wanted, setWanted] = useState<Source>();
  const source = wanted ?? present ?? "signal";
  const change = (next: (old: Metric) => Metric, isCosmetic = false) =>
    applyEdit(changeMetric(name, next), { isCosmetic });

  function rename(typed: string): Refusal | void {
    const text = typed.trim();
    if (text === name) return undefined;
    if (!isName(text)) return new Refusal("A name has letters, digits and _, and starts with no digit.");
    if (own(useDocument.getState().model.metrics, text)) return new Refusal(`There is already a metric "${text}".`);
    applyEdit(renameMetric(name, text));
    showMetrics(text);
  }

  function setSource(text: string): Refusal | void {
    if (text.trim() === "") return new Refusal(`Give it a ${source}.`);
    change((old) => withSource(old, source, text.trim()));
    setWanted(undefined);
  }

  const isSettled = source === present;
  const statistics = isSettled ? STATISTICS[source] : undefined;
  const hasMeasure = isSettled && !statistics && (source !== "formula" || metric.inputs !== undefined);
  const hasInputs = isSettled && source === "formula";
  const numbers = isSettled ? numbersOf(props) : [];
  const placed = [source, statistics && "statistic", hasMeasure && "measure", hasInputs && "inputs", ...numbers];
  const label = (field: "unit" | "description", title: string, placeholder?: string) => (
    <TextField
      label={title}
      style={field === "unit" ? "plain" : "prose"}
      text={metric[field] ?? ""}
      placeholder={placeholder}
      onCommit={(text) => change((old) => withFields(old, { [field]: text.trim() || undefined }), true)}
    />
  );
  return (
    <section aria-label={`Metric ${name}`}>
      <OtherProblems
        {...props}
        problems={isSettled || !present ? problems.filter(({ param = "" }) => !placed.includes(param)) : []}
      />
      <TextField
        label="Name"
        text={name}
        action={
          <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => applyEdit(setMetric(name, undefined))} />
        }
        onCommit={rename}
      />
      <KindField chosen={source} onChoose={(kind) => setWanted(kind === present ? undefined : kind)} />
      <SourceField
        source={source}
        label={titleOf(source)}
        text={metric[source] ?? ""}
        problems={about(problems, source)}
        onCommit={setSource}
      />
      {hasInputs && <Inputs {...props} />}
      {statistics && (
        <ChoiceField
          label="Statistic"
          chosen={metric.statistic}
          options={Object.keys(statistics)}
          help={own(statistics, metric.statistic ?? "")}
          problems={about(problems, "statistic")}
          onChoose={(statistic) => change((old) => ({ ...old, statistic }))}
        />
      )}
      {hasMeasure && (
        <ChoiceField
          label="Measure"
          chosen={metric.measure}
          options={Object.keys(MEASURE_HELP)}
          help={metric.measure && MEASURE_HELP[metric.measure]}
          problems={about(problems, "measure")}
          onChoose={(measure) => change((old) => withMeasure(old, measure as Measure))}
        />
      )}
      {numbers.map((field) => (
        <NumberField key={field} {...props} field={field} />
      ))}
      {label("unit", "Unit", unitOf(metric))}
      {label("description", "Description")}
    </section>
  );
}
