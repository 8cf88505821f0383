import { shareIn } from "../../../run/sweep/grouping";
import { TitleRow } from "../../statistics/TitleRow";
import type { Setup } from "./choices";
import { usePage } from "./paging";
import { type Combination, nameOf } from "./data";
import { estimateFor } from "./tables";
import { describeShare, digitsFor, figure, intervalText, notesOnRuns, percent } from "./wording";

const SHARES = [
  ["failed", "Failed"],
  ["stopped", "Stopped early"],
  ["brokeLimit", "Broke a limit"],
] as const;

export function SummaryTable({ setup, onPick }: { setup: Setup; onPick: (combination: Combination) => void }) {
  const { results, metric } = setup;
  const { page, more } = usePage(setup.shown);
  const hasMetric = results.metrics.length > 0;
  const titles = [
    ...results.parameters.map(({ name }) => name),
    "Runs",
    ...(hasMetric ? ["n", `Mean ${metric.title}`, "95% interval", "Median"] : []),
    ...SHARES.map(([, title]) => title),
  ];
  function figuresOf(combination: Combination): string[] {
    const { count, mean, interval, median } = estimateFor(combination, metric);
    const digits = digitsFor(interval);
    return [String(count), figure(mean, digits), intervalText(interval), figure(median, digits)];
  }
  return (
    <>
      <div className="result-table">
        <table aria-label="Summary">
          <thead>
            <TitleRow titles={titles} />
          </thead>
          <tbody>
            {page.map((combination) => (
              <tr key={combination.key} onClick={() => onPick(combination)}>
                {combination.levels.map(({ label }, column) => (
                  <th key={column} scope="row">
                    {label}
                  </th>
                ))}
                <td>
                  <button className="link" title={`List the runs of ${nameOf(results, combination)}`}>
                    {combination.rows.length}
                  </button>
                </td>
                {hasMetric && figuresOf(combination).map((cell, column) => <td key={column}>{cell}</td>)}
                {SHARES.map(([outcome]) => {
                  const share = shareIn(combination, outcome);
                  return (
                    <td key={outcome} className={share.count > 0 ? "warning" : "muted"} title={describeShare(share)}>
                      {percent(share.value)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        {more}
      </div>
      {hasMetric && (
        <p className="result-caption">
          <span className="muted">n counts the runs that have a value.</span>{" "}
          <span className="warning">{notesOnRuns(setup, [metric]).join(" ")}</span>
        </p>
      )}
    </>
  );
}
