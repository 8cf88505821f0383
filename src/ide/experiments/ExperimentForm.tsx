import { X } from "lucide-react";
import { DEFAULT_SETTINGS, type Json, type ModelDocument } from "../../model/document";
import type { Experiment, Range } from "../../model/experiments";
import { planOf } from "../../run/sweep/plan";
import { TextField } from "../inspector/Field";
import { fromFieldText, toFieldText } from "../inspector/field-text";
import { Refusal } from "../inspector/refusal";
import { ActionSelect } from "../inspector/selects";
import { showMetrics } from "../metrics/opening";
import { IconButton } from "../shell/IconButton";
import { renameExperiment, setField, valuesAround } from "./editing";
import { ValuesField } from "./ValuesField";

const SECONDS = { kind: "number", unit: "s" } as const;

interface Props {
  model: ModelDocument;
  name: string;
  experiment: Experiment;
}

function Parameters({ model, name, experiment: { parameters = {} } }: Props) {
  const known = model.parameters ?? {};
  const unused = Object.keys(known).filter((parameter) => !Object.hasOwn(parameters, parameter));
  const set = (parameter: string, given: Json[] | Range) =>
    setField(name, "parameters", { ...parameters, [parameter]: given });

  function remove(parameter: string): void {
    const kept = Object.entries(parameters).filter(([other]) => other !== parameter);
    setField(name, "parameters", kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }

  return (
    <section>
      <h2 className="heading">Parameters</h2>
      {Object.entries(parameters).map(([parameter, given]) => (
        <ValuesField
          key={parameter}
          label={parameter}
          given={given}
          names={Object.keys(known)}
          writeOut={() => planOf(model, { parameters: { [parameter]: given } }).axes[0].values}
          action={<IconButton label={`Do not vary ${parameter}`} icon={X} onClick={() => remove(parameter)} />}
          onChange={(changed) => set(parameter, changed)}
        />
      ))}
      <ActionSelect
        label="Vary a parameter"
        choices={unused.map((title) => ({ title, choose: () => set(title, valuesAround(known[title])) }))}
      />
      {Object.keys(known).length === 0 && (
        <p className="note muted">
          The model has none to vary. Add one in the inspector, such as h = 6 ms, and use it in a block as =h.
        </p>
      )}
    </section>
  );
}

export function ExperimentForm(props: Props) {
  const { model, name, experiment } = props;

  function setSeeds(given: Json[] | Range): Refusal | void {
    if (!Array.isArray(given)) return setField(name, "seeds", given);
    if (!given.every((seed) => typeof seed === "number")) return new Refusal("A seed is a whole number.");
    setField(name, "seeds", given);
  }

  const setSeconds = (field: "stopTime" | "timeLimit") => (text: string) => {
    const value = fromFieldText(text, SECONDS);
    if (value !== undefined && !(typeof value === "number" && value > 0))
      return new Refusal("It must be a time above 0, such as 2 s.");
    return setField(name, field, value);
  };

  return (
    <>
      <section>
        <TextField label="Name" style="plain" text={name} onCommit={(text) => renameExperiment(name, text)} />
        <TextField
          label="Description"
          style="prose"
          text={experiment.description ?? ""}
          onCommit={(text) => setField(name, "description", text.trim() || undefined)}
        />
      </section>
      <Parameters {...props} />
      <section>
        <ValuesField
          label="Seeds"
          given={experiment.seeds ?? [model.settings?.seed ?? DEFAULT_SETTINGS.seed]}
          spacings={["list", "steps"]}
          writeOut={() => planOf(model, { seeds: experiment.seeds }).seeds}
          onChange={setSeeds}
        />
        <TextField
          label="Stop time"
          text={toFieldText(experiment.stopTime, SECONDS)}
          placeholder={toFieldText(model.settings?.stopTime, SECONDS) || "none"}
          onCommit={setSeconds("stopTime")}
        />
        <TextField
          label="Time limit"
          text={toFieldText(experiment.timeLimit, SECONDS)}
          placeholder="none"
          help="The real time that one run may take."
          onCommit={setSeconds("timeLimit")}
        />
      </section>
      <section>
        <h3 className="heading">Metrics</h3>
        <p className="note muted">
          {Object.keys(model.metrics ?? {}).join(", ") || "The model has none yet. They are what each run measures."}
        </p>
        <button className="button outlined" onClick={() => showMetrics()}>
          Edit the metrics
        </button>
      </section>
    </>
  );
}
