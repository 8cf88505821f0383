import { useCallback, useMemo, useRef } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import type { ModelDocument } from "../../model/document";
import type { RunRow } from "../../run/sweep/rows";
import { unitOf } from "../metrics/wording";
import { useSize } from "../traces/hooks";
import { Caveats } from "./Caveats";
import { ResultCharts } from "./charts/ResultCharts";
import { chooseResultsFiles, chooseResultsFolder } from "./importing";
import { findResults, type Results, useResults } from "./results";
import { ResultsBar, SweepProgress } from "./ResultsBar";
import { RunTable } from "./RunTable";
import { openRun } from "./visiting";

function unitsOf(model: ModelDocument | undefined): Map<string, string> {
  const units = Object.entries(model?.metrics ?? {}).map(([name, metric]) => [name, unitOf(metric) ?? ""] as const);
  return new Map(units.filter(([, unit]) => unit !== ""));
}

function NoResults() {
  return (
    <div className="empty">
      <div className="no-results">
        <p>Run an experiment to see its charts and its runs here.</p>
        <p>
          Or drop what <span className="mono">tickloom sweep</span> wrote:{" "}
          <button className="link" onClick={chooseResultsFolder}>
            its folder
          </button>
          , or{" "}
          <button className="link" onClick={chooseResultsFiles}>
            a runs.csv
          </button>
          .
        </p>
      </div>
    </div>
  );
}

function ChartsAndTable({ results }: { results: Results }) {
  const { id, heading, rows, sweep } = results;
  const units = useMemo(() => unitsOf(sweep?.model), [sweep]);
  const onOpenRun = useCallback(
    (row: RunRow) => {
      const latest = findResults(id);
      if (latest) void openRun(latest, row);
    },
    [id],
  );
  const pane = useRef<HTMLDivElement>(null);
  const room = useSize(pane).height;

  return (
    <Group orientation="vertical" className="charts-and-table">
      <Panel id="charts" defaultSize="70%" minSize={80}>
        <div className="charts scroll" ref={pane}>
          <ResultCharts heading={heading} rows={rows} units={units} room={room} onOpenRun={onOpenRun} />
        </div>
      </Panel>
      <Separator className="splitter" aria-label="Height of the table of runs" />
      <Panel id="runs" minSize={72}>
        <RunTable key={id} results={results} units={units} onOpenRun={onOpenRun} />
      </Panel>
    </Group>
  );
}

export function ResultsPane() {
  const results = useResults(({ all, shownId }) => all.find(({ id }) => id === shownId));
  return (
    <section className="sweep-results" aria-label="Results of experiments">
      {results && <ResultsBar results={results} />}
      <SweepProgress />
      {results && <Caveats results={results} />}
      {results ? <ChartsAndTable results={results} /> : <NoResults />}
    </section>
  );
}
