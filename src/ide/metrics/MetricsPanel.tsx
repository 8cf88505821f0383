import { ChevronDown, ChevronRight, CircleAlert, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Metric } from "../../model/metrics";
import { isError, type Problem } from "../../model/problem";
import { useDocument } from "../document/store";
import { useIsOutOfDate, useProblems, useRun } from "../run/store";
import { addMetric } from "./actions";
import type { Source } from "./edits";
import { KindField, SourceField } from "./fields";
import { MetricForm } from "./MetricForm";
import { useOpenMetric } from "./opening";
import { limitsText, summaryOf, titleOf, unitOf, valueText } from "./wording";

/** Inside its own form, a problem need not name the metric. */
function problemsOf(name: string, problems: readonly Problem[]): Problem[] {
  return problems
    .filter(({ metric }) => metric === name)
    .map((found) => ({ ...found, cause: found.cause.replace(`Metric "${name}": `, "") }));
}

function Value({ name, unit }: { name: string; unit: string | undefined }) {
  const result = useRun(({ progress }) => progress?.metrics?.find((other) => other.name === name));
  if (useIsOutOfDate() || !result) return null;
  return (
    <span className={`value number ${result.isBroken ? "error" : ""}`}>
      {valueText(result.value, unit)}
      {result.isBroken && <small>must be {limitsText(result, unit)}</small>}
    </span>
  );
}

function bringIntoView(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: "nearest" });
}

function MetricItem({ name, metric, problems }: { name: string; metric: Metric; problems: readonly Problem[] }) {
  const isOpen = useOpenMetric((open) => open.name === name);
  const toggle = () => useOpenMetric.setState({ name: isOpen ? undefined : name });
  return (
    <li ref={isOpen ? bringIntoView : undefined}>
      <button className="row-button" aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? <ChevronDown className="muted" /> : <ChevronRight className="muted" />}
        <span className="spacer ellipsis">
          <strong>{name}</strong>
          <small className="muted ellipsis">{summaryOf(metric)}</small>
        </span>
        {problems.some(isError) ? (
          <CircleAlert className="error" aria-label="Error" />
        ) : (
          problems.length > 0 && <TriangleAlert className="warning" aria-label="Warning" />
        )}
        <Value name={name} unit={unitOf(metric)} />
      </button>
      {isOpen && <MetricForm name={name} metric={metric} problems={problems} />}
    </li>
  );
}

function NewMetric() {
  const [source, setSource] = useState<Source>("signal");
  return (
    <section aria-label="New metric">
      <h3 className="heading">New metric</h3>
      <KindField chosen={source} onChoose={setSource} />
      <SourceField
        source={source}
        label={titleOf(source)}
        text=""
        help="A metric sums up a run in one number, to check against limits or to compare in an experiment."
        onCommit={(text) => (text.trim() === "" ? undefined : addMetric(source, text.trim()))}
      />
    </section>
  );
}

export function MetricsPanel() {
  const documentId = useDocument(({ id }) => id);
  const metrics = useDocument(({ model }) => model.metrics);
  const problems = useProblems();
  return (
    <div className="inspector metrics scroll" key={documentId}>
      <ul aria-label="Metrics">
        {Object.entries(metrics ?? {}).map(([name, metric]) => (
          <MetricItem key={name} name={name} metric={metric} problems={problemsOf(name, problems)} />
        ))}
      </ul>
      <NewMetric />
    </div>
  );
}
