import { DEFAULT_SETTINGS } from "../../model/document";
import { formatProblem, isError } from "../../model/problem";
import { timeAt, transitionAt } from "../../run/debug/positions";
import { describeStop, hasEnded, type Progress, type RunStatus } from "../../run/protocol";
import { formatDuration, formatNumber } from "../../text/quantities";
import { isRewound, nextTransition } from "../debugger/hooks";
import { type Position, useDebugger } from "../debugger/store";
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
  return `${formatNumber(time)} s simulated in ${formatDuration(wallSeconds, 2)}${reason ? ` · ${reason}` : ""}`;
}

/** The run as it stood at a position that was stepped to. */
function asAt(position: Position, progress: Progress): Progress {
  const { window, index } = position;
  const message = nextTransition(position);
  const description = message?.intent ?? `gets an input on ${message?.port}`;
  const next = message && { path: window.models[message.to].path, time: message.time, description };
  return {
    ...progress,
    status: "paused",
    problems: [],
    time: timeAt(window, index),
    transitions: transitionAt(window, index),
    next,
    stopReason: undefined,
  };
}

export function StatusBar() {
  const latest = useRun((run) => run.progress);
  const position = useDebugger((state) => (state.position?.cursor === undefined ? undefined : state.position));
  const progress =
    latest && position && (!hasEnded(latest.status) || isRewound(position, latest.transitions))
      ? asAt(position, latest)
      : latest;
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
