import { extentOf } from "../../run/protocol";
import { ScheduleState, type Series } from "../../run/record";
import { stateAt, totalLoadOf, valueAt } from "../../run/statistics";
import { thin } from "../../run/thinning";
import { formatNumber } from "../../text/quantities";
import { useRun } from "../run/store";
import { colourOf } from "../traces/colours";
import { isDrawable, rangeOf } from "../traces/scales";
import { useView } from "../traces/view";
import { xyCurve } from "../traces/xy-curve";

// The parts of faces that follow the run.

const MARGIN = 6;
const MOST_LINES = 6;

export function Sparkline({ path, width, height }: { path: readonly string[]; width: number; height: number }) {
  const record = useRun((run) => run.record);
  const progress = useRun((run) => run.progress);
  const series = record?.ofBlock("signal", path).at(0);
  if (!record || !series?.length || !progress) {
    return (
      <path
        className="line"
        d="M2 20C6 20 6 2 10 4S14 14 17 11 20 10 22 10"
        transform={`translate(${width / 2 - 12} ${height / 2 - 12})`}
      />
    );
  }
  const span = extentOf(progress) || 1;
  const lines = series.info.columns.slice(0, MOST_LINES).map((_, column) => thin(series, column, 0, span, width));
  const [low, high] = rangeOf(lines.flatMap(({ y }) => y));
  const across = (time: number) => (MARGIN + ((width - 2 * MARGIN) * time) / span).toFixed(1);
  const up = (value: number) => (height - MARGIN - ((height - 2 * MARGIN) * (value - low)) / (high - low)).toFixed(1);
  return lines.map(({ x, y }, column) => {
    const { held } = series.info.columns[column];
    const points = x.flatMap((time, row) => (isDrawable(y[row]) ? [[across(time), up(y[row])]] : []));
    const d = points
      .map(([px, py], row) => (row === 0 ? `M${px} ${py}` : held ? `H${px}V${py}` : `L${px} ${py}`))
      .join("");
    const ending = held && d ? `H${across(Math.min(progress.time, series.cutAt))}` : "";
    return (
      <path
        key={column}
        className="line thin"
        style={{ stroke: `var(--${colourOf(record, series, column)})` }}
        d={d + ending}
      />
    );
  });
}

/** The record, how far it reaches, and the moment that faces show. */
export function useMoment() {
  const record = useRun((run) => run.record);
  const now = useRun(({ progress }) => progress?.time ?? 0);
  const time = useView(({ cursor }) => Math.min(cursor ?? now, now));
  return { record, now, time };
}

export function BatteryLevel({ path, full }: { path: readonly string[]; full: number }) {
  const { record, time } = useMoment();
  const gauge = record?.ofBlock("gauge", path).at(0);
  const joules = Number((gauge && valueAt(gauge, 0, Math.min(time, gauge.cutAt))) ?? full);
  return (
    <>
      <path className="line thin" d="M12 7H45V19H12ZM47.5 10.5V15.5" />
      <rect className="level" x={14} y={9} width={29 * Math.min(joules / full || 0, 1)} height={8} />
      <text className="small" x={30} y={29}>
        {formatNumber(joules, 3)} J
      </text>
    </>
  );
}

export function DisplayReadout({ path }: { path: readonly string[] }) {
  const { record, time } = useMoment();
  const gauge = record?.ofBlock("gauge", path).at(0);
  const values = gauge?.columns.map((_, column) => Number(valueAt(gauge, column, time))) ?? [];
  if (!gauge?.length || time > gauge.cutAt) return <span className="mono muted">–</span>;
  const shown = values.slice(0, 2).map((value) => formatNumber(value, 5));
  return (
    <span className="lines mono" title={values.map((value) => formatNumber(value)).join("\n")}>
      {shown.join("\n")}
      {values.length > shown.length && " …"}
    </span>
  );
}

export function XyTrace({
  path,
  width,
  height,
  equalScales,
}: {
  path: readonly string[];
  width: number;
  height: number;
  equalScales: boolean;
}) {
  const { record, time } = useMoment();
  const series = record?.ofBlock("signal", path).at(0);
  if (!record || !series?.length) {
    return (
      <path
        className="line"
        d="M0 0C4 0 4 -6 0 -6C-8 -6 -8 8 0 8C11 8 13 -5 8 -11"
        transform={`translate(${width / 2} ${height / 2})`}
      />
    );
  }
  const curve = xyCurve(series, { width: width - 2 * MARGIN, height: height - 2 * MARGIN, equalScales });
  const now = curve.pointAt(time);
  return (
    <g transform={`translate(${MARGIN} ${MARGIN})`}>
      <path className="line thin" style={{ stroke: `var(--${colourOf(record, series, 1)})` }} d={curve.path} />
      {now && <circle className="now" cx={now[0]} cy={now[1]} r={2.5} />}
    </g>
  );
}

function activityAt(tasks: readonly Series[], time: number): string {
  const { outages, cutAt } = tasks[0];
  if (time > cutAt) return "not recorded";
  if (outages && valueAt(outages, 0, time) === 1) return "no energy";
  const running = tasks.filter((task) => stateAt(task, time) === ScheduleState.Running).map(({ info }) => info.name);
  if (running.length === 0) return "idle";
  return `${running.join(", ")} ${running.length === 1 ? "runs" : "run"}`;
}

export function KernelReadout({ path }: { path: readonly string[] }) {
  const { record, now, time } = useMoment();
  const tasks = record?.ofBlock("schedule", path) ?? [];
  if (tasks.length === 0) return <strong>Kernel</strong>;
  const load = totalLoadOf(tasks, now);
  return (
    <>
      <strong className="number">
        {tasks[0].info.processor?.policy} · {Math.round(100 * load)}%
      </strong>
      <span className="ellipsis">{activityAt(tasks, time)}</span>
    </>
  );
}
