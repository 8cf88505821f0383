import "./debugger.css";
import { useEffect } from "react";
import { extentOf, type Progress } from "../../run/protocol";
import { jobsOf } from "../../run/tasks/job-table";
import { formatTime } from "../../text/quantities";
import { useRun } from "../run/store";
import { openCode } from "../shell/navigation";
import { showTab } from "../shell/workspace";
import { showMoment, useView } from "../traces/view";
import { keyOf } from "../traces/tracks";
import { describeBreakpoint } from "./breakpoints";
import { useReplayShare } from "./replay-link";
import { cancelReplay, locate, useDebugger } from "./store";

/** Opens the line, or the row whose job or frame it was, with the details that say why. */
function reveal(progress: Progress): void {
  const { hit, time } = progress;
  useView.setState({ cursor: undefined });
  if (hit?.breakpoint.kind === "line") {
    openCode(hit.breakpoint.file, hit.breakpoint.line, false);
    locate();
  }
  const { record } = useRun.getState();
  const row = hit?.path && keyOf({ info: { kind: "schedule", path: hit.path, name: hit.row } });
  const schedule = record?.ofKind("schedule").find((series) => keyOf(series) === row);
  if (!record || !row || !schedule) return;
  const jobs = jobsOf(record, schedule);
  const job = jobs?.jobAt(time);
  const began = jobs && job !== undefined ? jobs.arrivals.at(job) : schedule.times.at(Math.max(0, schedule.length - 3));
  showMoment({ row, path: schedule.info.path, cursor: time, span: [began, time] }, extentOf(progress));
  showTab("bottom", "timeline");
}

export function HitBanner() {
  const progress = useRun((run) => (run.progress?.hit ? run.progress : undefined));
  useEffect(() => progress && reveal(progress), [progress]);
  if (!progress?.hit) return null;
  const { text, breakpoint } = progress.hit;
  return (
    <div className="notice hit" role="alert">
      <span className="breakpoint-dot" />
      <p>
        <strong>{text}</strong>, at {formatTime(progress.time)}.{" "}
        <button className="link" onClick={() => showTab("bottom", "breakpoints")}>
          Break {describeBreakpoint(breakpoint)}
        </button>
      </p>
    </div>
  );
}

export function ReplayProgress() {
  const isReplaying = useDebugger((state) => state.isReplaying);
  const share = useReplayShare((state) => state.share);
  if (!isReplaying) return null;
  return (
    <div className="replay-progress">
      <span>Replaying</span>
      <progress value={share} aria-label="Replay" />
      <button className="button outlined" onClick={cancelReplay}>
        Cancel
      </button>
    </div>
  );
}
