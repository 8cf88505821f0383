import { useId } from "react";
import { OUTCOMES } from "../../../run/sweep/grouping";
import { type Choices, NONE, poolsRuns, type Setup, type Shade } from "./choices";
import { OUTCOME_WORDS, type Parameter, type Quantity } from "./data";

type Option<Key> = readonly [key: Key, label: string];

interface SelectProps<Key> {
  label: string;
  value: Key;
  options: readonly Option<Key>[];
  onChange: (key: Key) => void;
}

export function Select<Key extends string>({ label, value, options, onChange }: SelectProps<Key>) {
  const id = useId();
  return (
    <div className="result-choice">
      <label className="muted ellipsis" htmlFor={id}>
        {label}
      </label>
      <select
        id={id}
        className="input"
        value={value}
        onChange={({ target }) => onChange(options[target.selectedIndex][0])}
      >
        {options.map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

const ofQuantities = (list: Quantity[]) => list.map(({ key, name }): Option<string> => [key, name]);
const ofParameters = (list: Parameter[]) => list.map(({ name }): Option<string> => [name, name]);
const isOfMetric = (shade: Shade) => shade === "mean" || shade === "median";
const shadeWords = (shade: Shade) => (isOfMetric(shade) ? `the ${shade}` : `runs that ${OUTCOME_WORDS[shade]}`);

interface Props {
  setup: Setup;
  choices: Choices;
  choose: (change: Choices) => void;
}

export function Controls({ setup, choices, choose }: Props) {
  const { kind, across, second, results } = setup;
  const isHeat = kind === "heat";
  const hasMetric = results.metrics.length > 0 && kind !== "shares" && (!isHeat || isOfMetric(setup.shade));
  const hasNumbersAcross = kind === "scatter" || ((kind === "means" || kind === "shares") && across?.isNumeric);
  const seconds = ofParameters(results.parameters.filter((parameter) => parameter !== across));
  const toggle = (label: string, name: "isLogAcross" | "isLogUp" | "hasMedians") => (
    <label className="result-choice">
      <input type="checkbox" checked={setup[name]} onChange={({ target }) => choose({ [name]: target.checked })} />
      {label}
    </label>
  );
  return (
    <div className="result-controls">
      {isHeat && (
        <Select
          label="Colour by"
          value={setup.shade}
          options={setup.shades.map((shade) => [shade, shadeWords(shade)])}
          onChange={(shade) => choose({ shade })}
        />
      )}
      {hasMetric && (
        <Select
          label="Metric"
          value={setup.metric.key}
          options={ofQuantities(results.metrics)}
          onChange={(metric) => choose({ metric, isLogUp: undefined })}
        />
      )}
      {kind === "shares" && (
        <Select
          label="Runs that"
          value={setup.outcome}
          options={OUTCOMES.map((outcome) => [outcome, OUTCOME_WORDS[outcome]])}
          onChange={(outcome) => choose({ outcome })}
        />
      )}
      {kind === "scatter" && (
        <Select
          label="Against"
          value={setup.against.key}
          options={ofQuantities([...results.metrics, ...results.inputs])}
          onChange={(against) => choose({ against, isLogAcross: undefined })}
        />
      )}
      {across && (
        <Select
          label={isHeat ? "Columns" : "Against"}
          value={across.name}
          options={ofParameters(results.parameters)}
          onChange={(name) => choose({ across: name, isLogAcross: undefined })}
        />
      )}
      {kind !== "table" && seconds.length > 0 && (
        <Select
          label={isHeat ? "Rows" : "Series"}
          value={second?.name ?? NONE}
          options={isHeat ? seconds : [[NONE, "none"], ...seconds]}
          onChange={(name) => choose({ second: name, across: across?.name ?? choices.across })}
        />
      )}
      {setup.fixed.map(({ parameter: { name, levels }, level }) => (
        <Select
          key={name}
          label={`${name} =`}
          value={level?.key ?? NONE}
          options={[...(poolsRuns(kind) ? [] : [{ key: NONE, label: "every value" }]), ...levels].map(
            ({ key, label }) => [key, label],
          )}
          onChange={(key) => choose({ fixed: new Map(choices.fixed).set(name, key) })}
        />
      ))}
      {kind === "means" && toggle("Medians", "hasMedians")}
      {hasNumbersAcross && toggle("Log x", "isLogAcross")}
      {hasMetric && kind !== "table" && toggle(isHeat ? "Log colours" : "Log y", "isLogUp")}
    </div>
  );
}
