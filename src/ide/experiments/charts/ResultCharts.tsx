import "./charts.css";
import { Download } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { create } from "zustand";
import { OUTCOMES } from "../../../run/sweep/grouping";
import type { Heading, RunRow } from "../../../run/sweep/rows";
import { ExportMenu } from "../../export/ExportMenu";
import { saveCsv } from "../../export/saving";
import { IconButton } from "../../shell/IconButton";
import { chartOf } from "./chart-of";
import { ChartView } from "./ChartView";
import { type Choices, KINDS, setupOf } from "./choices";
import { Controls } from "./Controls";
import { type ChartData, chartDataOf, type Units } from "./data";
import { paperFigure, type Target } from "./drawing";
import { GroupRuns } from "./GroupRuns";
import { SummaryTable } from "./SummaryTable";
import { summaryTable } from "./tables";

/** By heading. They outlast the charts, which go away while a run is open, and hold for the next sweep of the kind. */
const useChoices = create<Record<string, Choices | undefined>>(() => ({}));
const NO_CHOICES: Choices = {};

interface Runs {
  heading: Heading;
  /** In any order. A new array whenever rows have come. */
  rows: readonly RunRow[];
  units: Units;
}

interface Props {
  /** The height that can be seen without scrolling. */
  room: number;
  onOpenRun: (row: RunRow) => void;
}

/** The results of a sweep as charts and a table, from which each run can be opened. */
export function ResultCharts({ heading, rows, units, ...props }: Runs & Props) {
  // Charts take a task of their own, also at first. All is deferred as one, since rows fit only their own heading.
  const runs = useDeferredValue<Runs | null>(
    useMemo(() => ({ heading, rows, units }), [heading, rows, units]),
    null,
  );
  const results = useMemo(() => runs && chartDataOf(runs.heading, runs.rows, runs.units), [runs]);
  return runs && results && <Charts names={JSON.stringify(runs.heading)} results={results} {...props} />;
}

function Charts({ names, results, room, onOpenRun }: Props & { names: string; results: ChartData }) {
  const choices = useChoices((all) => all[names] ?? NO_CHOICES);
  const [picked, setPicked] = useState<string[]>([]);
  const setup = useMemo(() => setupOf(results, choices), [results, choices]);
  const chart = useMemo(() => (setup.shown.length > 0 ? chartOf(setup) : undefined), [setup]);
  if (results.combinations.length === 0)
    return <p className="result-charts muted">Charts appear when a run has ended.</p>;

  function choose(change: Choices): void {
    useChoices.setState({ [names]: { ...choices, ...change } });
    setPicked([]);
  }
  const listed = setup.shown.filter(({ key }) => picked.includes(key));
  function pick(targets: Target[]): void {
    const row = targets.at(0)?.row;
    if (row) onOpenRun(row);
    else setPicked(targets.map(({ combination }) => combination.key));
  }

  return (
    <section className="result-charts" aria-label="Charts of the results">
      <div className="result-kinds">
        <div role="group" aria-label="Kind of chart">
          {setup.kinds.map((kind) => (
            <button key={kind} className="button" aria-pressed={kind === setup.kind} onClick={() => choose({ kind })}>
              {KINDS[kind]}
            </button>
          ))}
        </div>
        {chart && (
          <ExportMenu
            label="Download the chart"
            name={chart.title}
            figure={() => paperFigure(chart)}
            table={chart.table}
          />
        )}
        {setup.kind === "table" && (
          <IconButton
            label="Download the summary of all metrics as CSV"
            icon={Download}
            onClick={() => saveCsv("summary", summaryTable(setup, results.metrics, OUTCOMES))}
          />
        )}
      </div>
      <Controls setup={setup} choices={choices} choose={choose} />
      {setup.shown.length === 0 && <p className="muted">No run with these values has ended.</p>}
      {chart && <ChartView chart={chart} room={room} onPick={pick} />}
      {setup.kind === "table" && <SummaryTable setup={setup} onPick={({ key }) => setPicked([key])} />}
      {listed.length > 0 && (
        <GroupRuns
          key={picked.join()}
          setup={setup}
          combinations={listed}
          onOpenRun={onOpenRun}
          onClose={() => setPicked([])}
        />
      )}
    </section>
  );
}
