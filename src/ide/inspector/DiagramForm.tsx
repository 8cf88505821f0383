import type { Outline } from "../../compile/outline";
import { DEFAULT_SETTINGS, type Settings } from "../../model/document";
import { changeModel } from "../../model/edits";
import type { Problem } from "../../model/problem";
import { settingsSchema } from "../../model/schema";
import { applyEdit, useDocument } from "../document/store";
import { DescriptionField } from "./DescriptionField";
import { TextField } from "./Field";
import { fromFieldText, toFieldText } from "./field-text";
import { ParameterTable } from "./ParameterTable";
import { Refusal } from "./refusal";
import { SetupScripts } from "./SetupScripts";

const SETTINGS: Record<keyof Settings, { label: string; help?: string; unit?: string }> = {
  stopTime: { label: "Stop time", unit: "s", help: "Empty: until something stops the run." },
  seed: { label: "Seed" },
  relTol: { label: "Relative error", help: "What the solver may add to each state in a step." },
  absTol: { label: "Absolute error", help: "The same, for states near zero." },
  eventStep: {
    label: "Event step",
    unit: "s",
    help: "The longest gap between looks for a crossing. Empty: a thousandth of the stop time.",
  },
};

function SettingField({ name, problems }: { name: keyof Settings; problems: readonly Problem[] }) {
  const value = useDocument(({ model }) => model.settings?.[name]);
  const type = { kind: "number", unit: SETTINGS[name].unit } as const;
  const defaults: Settings = DEFAULT_SETTINGS;

  function commit(text: string): Refusal | void {
    const checked = settingsSchema.shape[name].safeParse(fromFieldText(text, type));
    if (!checked.success) return new Refusal(`It must be ${checked.error.issues[0].message}.`);
    applyEdit(changeModel((model) => ((model.settings ??= {})[name] = checked.data)));
  }

  return (
    <TextField
      {...SETTINGS[name]}
      text={toFieldText(value, type)}
      placeholder={toFieldText(defaults[name], type)}
      problems={problems.filter(({ setting }) => setting === name)}
      onCommit={commit}
    />
  );
}

/** With nothing selected: the parameters of the diagram on show, and at the top the model's settings. */
export function DiagramForm({
  outline: { address, ref, scope },
  problems,
}: {
  outline: Outline;
  problems: readonly Problem[];
}) {
  const name = useDocument(({ model }) => model.name ?? "");
  const parameters = (
    <>
      <ParameterTable holder={ref} scope={scope} problems={problems} />
      <SetupScripts holder={ref} />
    </>
  );
  const description = (
    <section>
      <DescriptionField holder={ref} />
    </section>
  );
  if (address.length > 0) {
    return (
      <>
        <section>
          <h2>{ref.ids.length === 0 ? `Definition “${ref.definition}”` : `Subsystem “${address.at(-1)}”`}</h2>
        </section>
        {parameters}
        {description}
      </>
    );
  }
  const rename = (text: string) =>
    applyEdit(
      changeModel((model) => (model.name = text)),
      { isCosmetic: true },
    );
  const settings = (...names: (keyof Settings)[]) =>
    names.map((setting) => <SettingField key={setting} name={setting} problems={problems} />);
  return (
    <>
      <section>
        <TextField label="Model name" style="plain" text={name} onCommit={rename} />
        {settings("stopTime", "seed")}
      </section>
      {parameters}
      {description}
      <section>
        <h3 className="heading">Solver</h3>
        {settings("relTol", "absTol", "eventStep")}
      </section>
    </>
  );
}
