import { type PointerEvent, useRef } from "react";
import { ScheduleState, type Series, seriesKey } from "../../run/record";
import { loadOf, stateAt, totalLoadOf } from "../../run/statistics";
import { openCode } from "../shell/navigation";
import { canvasStrip } from "./canvas";
import { colourOf } from "./colours";
import { drawSchedule } from "./draw-rows";
import { useDrawing, useJobAtCursor } from "./hooks";
import { ChosenSpan, CLICK_PIXELS, GroupHeader, Load, onClickOfPress, REDRAW_MILLISECONDS, State } from "./row-parts";
import { timeAt } from "./scales";
import { chooseBlock } from "./selection";
import { type Frame, keyOf, ROW_HEIGHT, type Track } from "./tracks";
import { chooseRow, useView } from "./view";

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
    const strip = canvasStrip(canvas.current, frame, ROW_HEIGHT, reached);
    if (strip) drawSchedule(strip, tasks, colour);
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

/** Away from its kernel's heading, it names the kernel too. */
export function TaskTrack({ series, frame, isAlone }: { series: Series; frame: Frame; isAlone: boolean }) {
  const { name, origin, path } = series.info;
  const colour = colourOf(frame.record, series);
  const isChosen = useView(({ chosenRow }) => chosenRow === keyOf(series));

  function choose(): void {
    chooseRow(keyOf(series));
    chooseBlock(path);
    if (origin) openCode(origin.file, origin.line, false);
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
        draggable
        onClick={choose}
      >
        <span className="swatch" style={{ background: `var(--${colour})` }} />
        <span className="ellipsis spacer">{isAlone ? seriesKey(series.info) : name}</span>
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
      <GroupHeader groupKey={key} path={path} isFolded={isFolded}>
        <span className="muted">
          {processor?.policy}
          {processor && processor.cores > 1 && ` · ${processor.cores} cores`}
        </span>
        <Load of={(now) => totalLoadOf(tasks, now)} />
      </GroupHeader>
      {isFolded && <Bars tasks={tasks} colour="kernel" frame={frame} label={`Load of ${path.join("/")}`} />}
    </>
  );
}
