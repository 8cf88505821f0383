import "./statistics.css";
import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { csvText } from "../../run/csv";
import { TASK_CSV_HEADER, taskCsvRow, taskFigures } from "../../run/tasks/figures";
import { useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { download } from "../shell/opening";
import { onProgress } from "../traces/hooks";
import { StaleNote } from "../traces/TimelineTools";
import { keyOf } from "../traces/tracks";
import { useView } from "../traces/view";
import { TaskHistograms, TaskRows } from "./TaskStatistics";

const REFRESH_MILLISECONDS = 500;
const MOST_ROWS = 1000;

/** The time that the run has reached, a few times a second. */
function useReached(): number {
  const [, setRefreshes] = useState(0);
  useEffect(() => onProgress(REFRESH_MILLISECONDS, () => setRefreshes((count) => count + 1)), []);
  return useRun.getState().progress?.time ?? 0;
}

export function Statistics() {
  const record = useRun((run) => run.record);
  const chosenRow = useView((view) => view.chosenRow);
  const now = useReached();
  const tasks = record ? taskFigures(record, now) : [];
  if (!record || tasks.length === 0)
    return <p className="empty">Run a model with a kernel to see its tasks' loads, response times and jitter.</p>;
  const chosen = tasks.find(({ schedule }) => keyOf(schedule) === chosenRow) ?? tasks[0];
  return (
    <div className="statistics">
      <div className="scroll">
        <TaskRows record={record} tasks={tasks.slice(0, MOST_ROWS)} chosen={chosen} />
        {tasks.length > MOST_ROWS && (
          <p className="muted rest">The download has the other {tasks.length - MOST_ROWS} tasks too.</p>
        )}
      </div>
      <TaskHistograms record={record} task={chosen} />
    </div>
  );
}

export function StatisticsTools() {
  const hasTasks = useRun(({ record }) => record?.series.some(({ info }) => info.processor));
  function downloadTasks(): void {
    const { record, progress } = useRun.getState();
    if (record && progress)
      download(".tasks.csv", csvText(TASK_CSV_HEADER, taskFigures(record, progress.time).map(taskCsvRow)));
  }
  return (
    <>
      <StaleNote />
      {hasTasks && <IconButton label="Download the tasks' statistics as CSV" icon={Download} onClick={downloadTasks} />}
    </>
  );
}
