import { DEFAULT_SETTINGS } from "../../model/document";
import { formatProblem, isError } from "../../model/problem";
import { describeStop, type Progress, type RunStatus } from "../../run/protocol";
import { formatDuration, formatTime } from "../../text/quantities";
import { useDocument } from "../document/store";
import { useIsOutOfDate, useRun } from "../run/store";

const WORDS: Record<RunStatus, string> = {
  running: "Running",
  paused: "Paused",
  finished: "Finished",
  stopped: "Stopped",
  failed: "Failed",
  invalid: "Failed",
};

function detailOf(progress: Progress): string {
  const { status, next, time, wallSeconds, problems } = progress;
  const failure = problems.find(isError);
  if (failure) return formatProblem(failure);
  if (next)
    return `Next: ${next.path.join("/")}, ${next.time > time ? `in ${formatDuration(next.time - time, 4)}` : "now"} (${next.description})`;
  if (status === "running") return "";
  const reason = describeStop(progress);
  return `${formatTime(time)} simulated in ${formatDuration(wallSeconds, 2)}${reason ? ` · ${reason}` : ""}`;
}

export function StatusBar() {
  const progress = useRun((run) => run.progress);
  const isSilent = useRun((run) => run.isSilent);
  const isOutOfDate = useIsOutOfDate();
  const seed = useDocument(({ model }) => model.settings?.seed ?? DEFAULT_SETTINGS.seed);
  const word = progress ? WORDS[progress.status] : "Ready";
  // A screen reader should hear of a new state, but not of every transition.
  return (
    <div className="status-bar" role="status" aria-busy={word === "Running" && !isSilent}>
      <strong className={word === "Failed" ? "error" : ""}>{word}</strong>{" "}
      {progress && <span>#{progress.transitions} </span>}
      {progress && <span className="ellipsis">{detailOf(progress)} </span>}
      {isSilent && (
        <span className="warning">No answer from the model: its code may be in an endless loop. Stop ends it. </span>
      )}
      {isOutOfDate && <span className="warning">Out of date </span>}
      <span className="spacer" />
      <span>seed {seed}</span>
    </div>
  );
}
