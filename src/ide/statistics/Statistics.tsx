import "./statistics.css";
import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { FRAME_CSV_HEADER, frameCsvRows, NODE_CSV_HEADER, nodeCsvRow, nodeFigures } from "../../run/frames/figures";
import { frameTablesOf } from "../../run/frames/frame-table";
import type { LogValue, RunRecord, Series } from "../../run/record";
import { TASK_CSV_HEADER, taskCsvRow, taskFigures } from "../../run/tasks/figures";
import { latenciesOf } from "../../run/why/latencies";
import { formatTime } from "../../text/quantities";
import { useRun } from "../run/store";
import { saveCsv } from "../export/saving";
import { onProgress } from "../traces/hooks";
import { StaleNote } from "../traces/TimelineTools";
import { keyOf } from "../traces/tracks";
import { useView } from "../traces/view";
import { LatencyHistogram, LatencyRows } from "./LatencyStatistics";
import { MetricRows } from "./MetricStatistics";
import { NodeHistogram, NodeRows } from "./NodeStatistics";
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
  const metrics = useRun(({ progress }) => progress?.metrics) ?? [];
  const now = useReached();
  const tasks = record ? taskFigures(record, now) : [];
  const nodes = record ? nodeFigures(record) : [];
  const latencies = record ? latenciesOf(record) : [];
  if (!record || tasks.length + nodes.length + latencies.length + metrics.length === 0) {
    return (
      <p className="empty">
        Run a model to see its metrics, and the loads, response times, delays and losses of its kernels and networks.
      </p>
    );
  }
  const isChosen = ({ schedule }: { schedule: Series }) => keyOf(schedule) === chosenRow;
  const latency =
    latencies.find(({ log }) => keyOf(log) === chosenRow) ??
    (tasks.some(isChosen) || nodes.some(isChosen) ? undefined : latencies.at(0));
  const task = latency ? undefined : (tasks.find(isChosen) ?? (nodes.length === 0 ? tasks[0] : undefined));
  const node = latency || task ? undefined : (nodes.find(isChosen) ?? nodes[0]);
  const hidden = Math.max(0, tasks.length - MOST_ROWS) + Math.max(0, nodes.length - MOST_ROWS);
  const cutAt = (tasks.at(0) ?? nodes.at(0))?.schedule.cutAt ?? Infinity;
  return (
    <div className="statistics">
      <div className="scroll">
        {metrics.length > 0 && <MetricRows results={metrics} />}
        {latencies.length > 0 && (
          <LatencyRows record={record} latencies={latencies.slice(0, MOST_ROWS)} chosen={latency} />
        )}
        {nodes.length > 0 && <NodeRows nodes={nodes.slice(0, MOST_ROWS)} chosen={node} />}
        {tasks.length > 0 && <TaskRows record={record} tasks={tasks.slice(0, MOST_ROWS)} chosen={task} />}
        {cutAt < Infinity && (
          <p className="warning rest">
            The record is full: the figures of tasks and nodes cover the run up to {formatTime(cutAt)}.
          </p>
        )}
        {hidden > 0 && <p className="muted rest">The downloads have the other {hidden} rows too.</p>}
      </div>
      {latency && <LatencyHistogram record={record} latency={latency} />}
      {node && <NodeHistogram figures={node} />}
      {task && <TaskHistograms record={record} task={task} />}
    </div>
  );
}

interface TableProps {
  name: string;
  label: string;
  header: readonly string[];
  rows: (record: RunRecord, now: number) => Iterable<LogValue[]>;
}

function CsvButton({ name, label, header, rows }: TableProps) {
  function save(): void {
    const { record, progress } = useRun.getState();
    if (record && progress) saveCsv(name.toLowerCase(), { header, rows: rows(record, progress.time) });
  }
  return (
    <button className="button muted" aria-label={label} title={label} onClick={save}>
      <Download /> {name}
    </button>
  );
}

export function StatisticsTools() {
  const hasTasks = useRun(({ record }) => record?.series.some(({ info }) => info.processor));
  const hasNetworks = useRun(({ record }) => record?.series.some(({ info }) => info.network));
  return (
    <>
      <StaleNote />
      {hasNetworks && (
        <>
          <CsvButton
            name="Frames"
            label="Download all frames as CSV"
            header={FRAME_CSV_HEADER}
            rows={(record) => frameCsvRows(frameTablesOf(record))}
          />
          <CsvButton
            name="Nodes"
            label="Download the nodes' statistics as CSV"
            header={NODE_CSV_HEADER}
            rows={(record) => nodeFigures(record).map(nodeCsvRow)}
          />
        </>
      )}
      {hasTasks && (
        <CsvButton
          name="Tasks"
          label="Download the tasks' statistics as CSV"
          header={TASK_CSV_HEADER}
          rows={(record, now) => taskFigures(record, now).map(taskCsvRow)}
        />
      )}
    </>
  );
}
