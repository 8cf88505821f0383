import { Download, FileUp, FolderOpen, Trash2 } from "lucide-react";
import { runCount } from "../../run/sweep/plan";
import { counted } from "../../text/wording";
import { IconButton } from "../shell/IconButton";
import { chooseResultsFiles, chooseResultsFolder } from "./importing";
import { discardResults, downloadRuns, type Results, useResults } from "./results";
import { useSweeping } from "./stores";
import { completeResults } from "./sweeping";

function labelOf({ title, sweep, madeAt }: Results): string {
  return [title, sweep?.model.name, madeAt.toLocaleTimeString()].filter(Boolean).join(" · ");
}

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function SweepProgress() {
  const sweeping = useSweeping((state) => state.sweeping);
  const title = useResults(({ all }) => all.find(({ id }) => id === sweeping?.resultsId)?.title);
  if (!sweeping) return null;
  const { done, total, workers, secondsLeft } = sweeping;
  return (
    <div className="line bar sweep-progress">
      <span className="ellipsis">Running “{title}”</span>
      <progress value={done} max={total} aria-label="Runs done" />
      <span className="number muted">
        {done.toLocaleString("en")} of {total.toLocaleString("en")} on {counted(workers, "worker")}
        {secondsLeft !== undefined && `, about ${timeLeft(secondsLeft)} left`}
      </span>
      <button className="button outlined" onClick={() => sweeping.cancel()}>
        Cancel
      </button>
    </div>
  );
}

function Tally({ results: { id, rows, sweep } }: { results: Results }) {
  const isBusy = useSweeping(({ sweeping }) => sweeping !== undefined);
  const missing = sweep ? runCount(sweep.plan) - rows.length : 0;
  const counts = { failed: 0, "timed out": 0, "stopped early": 0, "broke a limit": 0 };
  for (const { status, hasBrokenLimit } of rows) {
    if (status !== "finished")
      counts[status === "timeout" ? "timed out" : status === "stopped" ? "stopped early" : "failed"]++;
    if (hasBrokenLimit) counts["broke a limit"]++;
  }
  return (
    <p className="tally">
      <strong>{counted(rows.length, "run")}</strong>
      {Object.entries(counts)
        .filter(([, count]) => count > 0)
        .map(([what, count]) => (
          <span key={what} className={what === "failed" || what === "timed out" ? "error" : "warning"}>
            {`, ${count.toLocaleString("en")} ${what}`}
          </span>
        ))}
      {missing > 0 && !isBusy && (
        <>
          {`, ${missing.toLocaleString("en")} not done. `}
          <button className="link" onClick={() => void completeResults(id)}>
            Run the rest
          </button>
        </>
      )}
    </p>
  );
}

export function ResultsBar({ results }: { results: Results }) {
  const all = useResults((state) => state.all);
  const isGrowing = useSweeping(({ sweeping }) => sweeping?.resultsId === results.id);
  return (
    <div className="line bar">
      <select
        className="input"
        aria-label="Shown results"
        value={results.id}
        onChange={({ target }) => useResults.setState({ shownId: Number(target.value) })}
      >
        {all.map((each) => (
          <option key={each.id} value={each.id}>
            {labelOf(each)}
          </option>
        ))}
      </select>
      <Tally results={results} />
      <button className="button" disabled={results.rows.length === 0} onClick={() => void downloadRuns(results)}>
        <Download /> Export runs.csv
      </button>
      <IconButton label="Open a runs.csv…" icon={FileUp} onClick={chooseResultsFiles} />
      <IconButton label="Open a sweep's folder…" icon={FolderOpen} onClick={chooseResultsFolder} />
      <IconButton
        label="Discard these results"
        icon={Trash2}
        disabled={isGrowing}
        onClick={() => discardResults(results)}
      />
    </div>
  );
}
