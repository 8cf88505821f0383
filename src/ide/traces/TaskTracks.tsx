import { ChevronDown, ChevronRight } from "lucide-react";
import { useRef } from "react";
import { SCHEDULE_STATES, type Series } from "../../run/record";
import { stateAt, totalLoadOf } from "../../run/statistics";
import { useRun } from "../run/store";
import { token } from "../shell/media";
import { openCode } from "../shell/navigation";
import { colourOf } from "./colours";
import { useDrawing, useShownTime } from "./hooks";
import { drawTasks } from "./task-bars";
import { type Frame, ROW_HEIGHT, type Track } from "./tracks";
import { toggleFolded } from "./view";

const REDRAW_MILLISECONDS = 50;

function Bars({
  tasks,
  colour,
  frame,
  label,
}: {
  tasks: readonly Series[];
  colour: string;
  frame: Frame;
  label: string;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = (reached: number) =>
    canvas.current && drawTasks(canvas.current, tasks, token(colour), frame, reached, ROW_HEIGHT);
  useDrawing(draw, frame, ROW_HEIGHT, REDRAW_MILLISECONDS);
  return <canvas className="track-body" ref={canvas} role="img" aria-label={label} />;
}

function Load({ tasks }: { tasks: readonly Series[] }) {
  const percent = useRun(({ progress }) => Math.round(100 * totalLoadOf(tasks, progress?.time ?? 0)));
  return (
    <span className="load number muted" title="Share of the processor's time, over the whole run">
      {percent}%
    </span>
  );
}

function State({ task }: { task: Series }) {
  const time = useShownTime();
  return <span>{time === undefined ? "" : SCHEDULE_STATES[stateAt(task, time)]}</span>;
}

export function TaskTrack({ series, frame }: { series: Series; frame: Frame }) {
  const { name, origin } = series.info;
  const colour = colourOf(frame.record, series);
  return (
    <>
      <button
        className="track-header task-header"
        title={origin && `Open ${origin.file}:${origin.line}`}
        onClick={() => origin && openCode(origin.file, origin.line)}
      >
        <span className="swatch" style={{ background: `var(--${colour})` }} />
        <span className="ellipsis spacer">{name}</span>
        <State task={series} />
        <Load tasks={[series]} />
      </button>
      <Bars tasks={[series]} colour={colour} frame={frame} label={`Schedule of ${name}`} />
    </>
  );
}

/** The heading of a kernel's tasks. Folded, it shows their load together. */
export function KernelTrack({
  track: { key, tasks, isFolded },
  frame,
}: {
  track: Track & { kind: "kernel" };
  frame: Frame;
}) {
  const { path, processor } = tasks[0].info;
  return (
    <>
      <button className="track-header kernel-header" aria-expanded={!isFolded} onClick={() => toggleFolded(key)}>
        {isFolded ? <ChevronRight /> : <ChevronDown />}
        <strong className="ellipsis spacer">{path.join("/")}</strong>
        <span className="muted">{processor?.policy}</span>
        <Load tasks={tasks} />
      </button>
      {isFolded && <Bars tasks={tasks} colour="kernel" frame={frame} label={`Load of ${path.join("/")}`} />}
    </>
  );
}
