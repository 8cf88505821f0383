import { Copy, Play, Plus, Trash2 } from "lucide-react";
import type { ComponentProps } from "react";
import { own } from "../../model/document";
import { planOf, runCount } from "../../run/sweep/plan";
import { counted } from "../../text/wording";
import { useAnalysis } from "../document/analysis";
import { useDocument } from "../document/store";
import { ProblemLines } from "../inspector/Field";
import { MetricsPanel } from "../metrics/MetricsPanel";
import { IconButton } from "../shell/IconButton";
import { attempt } from "./attempt";
import { addExperiment, chooseExperiment, removeExperiment } from "./editing";
import { ExperimentForm } from "./ExperimentForm";
import { useChosen, useSweeping } from "./stores";
import { runExperiment } from "./sweeping";

const showPane = (pane: "experiment" | "metrics") => useChosen.setState({ pane });

function Launcher({ model, name, experiment }: ComponentProps<typeof ExperimentForm>) {
  const isBusy = useSweeping(({ sweeping }) => sweeping !== undefined);
  const { value: plan, problems } = attempt(() => planOf(model, experiment));
  const warnings = useAnalysis((analysis) => analysis.problems).filter((found) => found.experiment === name);
  const factors = plan && [
    ...plan.axes.map((axis) => `${axis.values.length.toLocaleString("en")} of ${axis.name}`),
    counted(plan.seeds.length, "seed"),
  ];
  const isEndless = plan && (plan.stopTime ?? model.settings?.stopTime ?? plan.timeLimit) === undefined;
  return (
    <footer>
      {plan && (
        <p className="note">
          <strong>{counted(runCount(plan), "run")}</strong> <span className="muted">= {factors?.join(" × ")}</span>
        </p>
      )}
      <ProblemLines problems={plan ? warnings : problems} />
      {isEndless && <p className="note warning">With no stop time and no time limit, a run may never end.</p>}
      <button className="button outlined launch" disabled={isBusy} onClick={() => void runExperiment(name)}>
        <Play /> Run the experiment
      </button>
    </footer>
  );
}

/** The model's experiments, and the form of the chosen one. */
export function Setup() {
  const model = useDocument((state) => state.model);
  const { name: chosen, pane } = useChosen();
  const metricCount = Object.keys(model.metrics ?? {}).length;
  const names = Object.keys(model.experiments ?? {});
  const name = names.find((each) => each === chosen) ?? names.at(0) ?? "";
  const experiment = own(model.experiments, name);
  return (
    <section className="setup" aria-label="Experiment">
      <div className="line bar panes">
        <button className="button" aria-pressed={pane === "experiment"} onClick={() => showPane("experiment")}>
          Experiment
        </button>
        <button className="button" aria-pressed={pane === "metrics"} onClick={() => showPane("metrics")}>
          Metrics <span className="muted">{metricCount}</span>
        </button>
      </div>
      {pane === "metrics" && <MetricsPanel />}
      {pane === "experiment" && experiment && (
        <header className="line">
          <select
            className="input"
            aria-label="Chosen experiment"
            value={name}
            onChange={({ target }) => chooseExperiment(target.value)}
          >
            {names.map((each) => (
              <option key={each} value={each}>
                {each}
              </option>
            ))}
          </select>
          <IconButton label="Add an experiment" icon={Plus} onClick={() => addExperiment()} />
          <IconButton label="Duplicate the experiment" icon={Copy} onClick={() => addExperiment(name, experiment)} />
          <IconButton label="Delete the experiment" icon={Trash2} onClick={() => removeExperiment(name)} />
        </header>
      )}
      <div className="inspector scroll" hidden={pane !== "experiment"}>
        {metricCount === 0 && (
          <section>
            <p>
              The model has no metrics, such as a control cost or a worst response time, so runs have nothing to
              compare.{" "}
              <button className="link" onClick={() => showPane("metrics")}>
                Add a metric
              </button>
            </p>
          </section>
        )}
        {experiment ? (
          // By its place, so that renaming leaves the focus where it is.
          <ExperimentForm
            key={`${names.indexOf(name)} of ${names.length}`}
            model={model}
            name={name}
            experiment={experiment}
          />
        ) : (
          <section>
            <p className="muted">An experiment runs the model for many values of its parameters, and many seeds.</p>
            <button className="button outlined" onClick={() => addExperiment()}>
              <Plus /> Add an experiment
            </button>
          </section>
        )}
      </div>
      {experiment && <Launcher model={model} name={name} experiment={experiment} />}
    </section>
  );
}
