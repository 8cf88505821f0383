import { own } from "../../model/document";
import type { MetricResult } from "../../model/metrics";
import { useDocument } from "../document/store";
import { showMetrics } from "../metrics/opening";
import { METRIC_TITLES, metricCells } from "../metrics/wording";
import { useIsOutOfDate, useRun } from "../run/store";
import { TitleRow } from "./TitleRow";

export function MetricRows({ results }: { results: readonly MetricResult[] }) {
  // A unit or a description can be changed without a new run.
  const [present, ran] = [useDocument(({ model }) => model.metrics), useRun(({ model }) => model?.metrics)];
  const metrics = useIsOutOfDate() ? ran : present;
  return (
    <table className="metric-values" aria-label="Metrics">
      <thead>
        <TitleRow titles={METRIC_TITLES} />
      </thead>
      <tbody>
        {results.map((result) => {
          const [name, ...cells] = metricCells(result, own(metrics, result.name));
          return (
            <tr key={name} className={result.isBroken ? "error" : ""} onClick={() => showMetrics(name)}>
              <th scope="row">
                <button title="Edit it">
                  <span className="ellipsis">{name}</span>
                </button>
              </th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
