import { ChevronDown, ChevronRight } from "lucide-react";
import { type PointerEvent, useRef } from "react";
import { ScheduleState, type Series } from "../../run/record";
import { loadOf, stateAt, totalLoadOf } from "../../run/statistics";
import { jobsOf } from "../../run/tasks/job-table";
import { token } from "../shell/media";
import { openOrigin } from "../shell/navigation";
import { stripOf } from "./canvas";
import { colourOf } from "./colours";
import { useDrawing, useJobAtCursor } from "./hooks";
import { drawArrows, drawMisses } from "./job-marks";
import { ChosenSpan, CLICK_PIXELS, Load, onClickOfPress, REDRAW_MILLISECONDS, State } from "./row-parts";
import { timeAt } from "./scales";
import { drawOutages, drawTasks } from "./task-bars";
import { type Frame, keyOf, ROW_HEIGHT, type Track } from "./tracks";
import { chooseRow, toggleFolded, useView } from "./view";

interface BarsProps {
  tasks: readonly Series[];
  colour: string;
  frame: Frame;
  label: string;
  onPointerDown?: (event: PointerEvent) => void;
}

function Bars({ tasks, colour, frame, label, onPointerDown }: BarsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  function draw(reached: number): void {
    const strip = stripOf(canvas.current, frame, ROW_HEIGHT, reached);
    if (!strip) return;
    const tables = tasks.flatMap((task) => jobsOf(frame.record, task) ?? []);
    if (drawTasks(strip, tasks, token(colour))) for (const jobs of tables) drawArrows(strip, jobs);
    drawOutages(strip, tasks[0]);
    drawMisses(strip, tables);
  }
  useDrawing(draw, frame, ROW_HEIGHT, REDRAW_MILLISECONDS);
  return <canvas className="track-body" ref={canvas} role="img" aria-label={label} onPointerDown={onPointerDown} />;
}

/** Outlines the job that the details tell of, from its arrival to its end. */
function ChosenJob({ series, frame }: { series: Series; frame: Frame }) {
  const { jobs, job, now } = useJobAtCursor(frame.record, series);
  if (!jobs || job === undefined) return null;
  return <ChosenSpan frame={frame} from={jobs.arrivals.at(job)} to={jobs.endOf(job, now)} />;
}

export function TaskTrack({ series, frame }: { series: Series; frame: Frame }) {
  const { name, origin } = series.info;
  const colour = colourOf(frame.record, series);
  const isChosen = useView(({ chosenRow }) => chosenRow === keyOf(series));

  function choose(): void {
    chooseRow(keyOf(series));
    openOrigin(series.info, { takesFocus: false });
  }

  function onPress(press: PointerEvent): void {
    const [before, after] = [-CLICK_PIXELS, CLICK_PIXELS].map((shift) =>
      timeAt(frame.span, press.nativeEvent.offsetX + shift, frame.width),
    );
    const isOnBar =
      stateAt(series, before) !== ScheduleState.Idle ||
      series.times.lastAtOrBelow(before) < series.times.lastAtOrBelow(after);
    if (isOnBar) onClickOfPress(press, choose);
  }

  return (
    <>
      <button
        className={`track-header task-header ${isChosen ? "chosen" : ""}`}
        title={origin && `Open ${origin.file}:${origin.line}`}
        onClick={choose}
      >
        <span className="swatch" style={{ background: `var(--${colour})` }} />
        <span className="ellipsis spacer">{name}</span>
        <State schedule={series} />
        <Load of={(now) => loadOf(series, now)} />
      </button>
      <Bars tasks={[series]} colour={colour} frame={frame} label={`Schedule of ${name}`} onPointerDown={onPress} />
      {isChosen && <ChosenJob series={series} frame={frame} />}
    </>
  );
}

/** The heading of a kernel's tasks. Folded, it shows their load together, and their misses. */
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
        <span className="muted">
          {processor?.policy}
          {processor && processor.cores > 1 && ` · ${processor.cores} cores`}
        </span>
        <Load of={(now) => totalLoadOf(tasks, now)} />
      </button>
      {isFolded && <Bars tasks={tasks} colour="kernel" frame={frame} label={`Load of ${path.join("/")}`} />}
    </>
  );
}
