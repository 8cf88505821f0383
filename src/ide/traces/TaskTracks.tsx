import { ChevronDown, ChevronRight } from "lucide-react";
import { type PointerEvent, useRef } from "react";
import { SCHEDULE_STATES, ScheduleState, type Series } from "../../run/record";
import { loadOf, stateAt, totalLoadOf } from "../../run/statistics";
import { jobsOf } from "../../run/tasks/job-table";
import { useRun } from "../run/store";
import { token } from "../shell/media";
import { openOrigin } from "../shell/navigation";
import { stripOf } from "./canvas";
import { colourOf } from "./colours";
import { useDrawing, useJobAtCursor, useShownTime } from "./hooks";
import { drawArrows, drawMisses } from "./job-marks";
import { timeAt } from "./scales";
import { drawOutages, drawTasks } from "./task-bars";
import { type Frame, keyOf, ROW_HEIGHT, type Track } from "./tracks";
import { chooseRow, toggleFolded, useView } from "./view";

const REDRAW_MILLISECONDS = 50;
/** A press that moves further is a drag of the cursor, and one this near a bar hits it. */
const CLICK_PIXELS = 3;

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

function Load({ of }: { of: (now: number) => number }) {
  const percent = useRun(({ progress }) => Math.round(100 * of(progress?.time ?? 0)));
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

/** Outlines the job that the details tell of, from its arrival to its end. */
function ChosenJob({ series, frame }: { series: Series; frame: Frame }) {
  const { jobs, job, now } = useJobAtCursor(frame.record, series);
  if (!jobs || job === undefined) return null;
  const [from, to] = frame.span;
  const [left, right] = [jobs.arrivals.at(job), jobs.endOf(job, now)].map(
    (time) => Math.min(Math.max((time - from) / (to - from), 0), 1) * frame.width,
  );
  return <div className="chosen-span" style={{ marginLeft: left, width: right - left }} />;
}

export function TaskTrack({ series, frame }: { series: Series; frame: Frame }) {
  const { name, origin } = series.info;
  const colour = colourOf(frame.record, series);
  const isChosen = useView(({ chosenRow }) => chosenRow === keyOf(series));

  function choose(): void {
    chooseRow(keyOf(series));
    openOrigin(series.info, { takesFocus: false });
  }

  // The timeline captures the pointer for the cursor, so no click reaches the canvas.
  function onPress({ button, clientX, nativeEvent: { offsetX } }: PointerEvent): void {
    const [before, after] = [-CLICK_PIXELS, CLICK_PIXELS].map((shift) =>
      timeAt(frame.span, offsetX + shift, frame.width),
    );
    const isOnBar =
      stateAt(series, before) !== ScheduleState.Idle ||
      series.times.lastAtOrBelow(before) < series.times.lastAtOrBelow(after);
    if (button !== 0 || !isOnBar) return;
    addEventListener("pointerup", (release) => Math.abs(release.clientX - clientX) <= CLICK_PIXELS && choose(), {
      once: true,
    });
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
        <State task={series} />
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
