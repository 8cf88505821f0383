import type { Json, ModelDocument } from "../../model/document";
import { changeModel, type Edit, freeName } from "../../model/edits";
import type { Experiment } from "../../model/experiments";
import { applyEdit, useDocument } from "../document/store";
import { useSaving } from "../files/autosave";
import { Refusal } from "../inspector/refusal";
import { useResults } from "./results";
import { useChosen } from "./stores";

/** An experiment changes no single run, so that stays up to date. */
function apply(edit: Edit): void {
  applyEdit(edit, { isCosmetic: true });
}

function changeAll(change: (entries: [string, Experiment][]) => [string, Experiment][]): void {
  apply(({ ...model }: ModelDocument) => {
    const entries = change(Object.entries(model.experiments ?? {}));
    if (entries.length > 0) model.experiments = Object.fromEntries(entries);
    else delete model.experiments;
    return model;
  });
}

/** Also shows its latest results, if it has any. */
export function chooseExperiment(name: string): void {
  useChosen.setState({ name });
  const { key } = useSaving.getState();
  const latest = useResults.getState().all.find(({ title, modelKey }) => title === name && modelKey === key);
  if (latest) useResults.setState({ shownId: latest.id });
}

export function addExperiment(stem = "experiment", experiment: Experiment = { seeds: { from: 1, to: 10 } }): void {
  const name = freeName(stem, Object.keys(useDocument.getState().model.experiments ?? {}));
  changeAll((entries) => [...entries, [name, experiment]]);
  useChosen.setState({ name });
}

export function removeExperiment(name: string): void {
  changeAll((entries) => entries.filter(([other]) => other !== name));
}

export function renameExperiment(old: string, text: string): Refusal | void {
  const name = text.trim();
  if (name === old) return;
  if (name === "" || name === "__proto__") return new Refusal("Give it a name.");
  if (Object.hasOwn(useDocument.getState().model.experiments ?? {}, name))
    return new Refusal(`There is already an experiment "${name}".`);
  changeAll((entries) => entries.map(([other, experiment]) => [other === old ? name : other, experiment]));
  useChosen.setState({ name });
}

export function setField<Field extends keyof Experiment>(name: string, field: Field, value: Experiment[Field]): void {
  apply(
    changeModel(({ experiments }) => {
      const experiment = experiments?.[name];
      if (experiment && value === undefined) Reflect.deleteProperty(experiment, field);
      else if (experiment) experiment[field] = value;
    }),
  );
}

/** A start for the sweep of a parameter: its value, and for a number its half and its double. */
export function valuesAround(value: Json): Json[] {
  if (typeof value === "boolean") return [false, true];
  if (typeof value !== "number") return [value];
  if (value === 0) return [0, 1];
  return [...new Set([Number.isInteger(value) ? Math.round(value / 2) : value / 2, value, 2 * value])];
}
