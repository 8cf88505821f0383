import { between } from "../../run/sample";
import { formatDuration, formatTime } from "../../text/quantities";
import { showDebugMenu } from "../debugger/menu";
import { timeOfPointer } from "./pointing";
import { tickLabels, ticksOf } from "./scales";
import type { Frame } from "./tracks";
import { useView } from "./view";

/** A label that starts closer than this to the right edge would be cut off. */
const LABEL_PIXELS = 48;

function across(time: number, { span: [from, to], width }: Frame): number {
  return ((time - from) / (to - from)) * width;
}

function isLate(left: number, { width }: Frame): boolean {
  return left > width - 2 * LABEL_PIXELS;
}

/** About how wide a label or a flag is, with its padding. */
function widthOf(text: string): number {
  return 6 * text.length + 12;
}

/** Whether the cursor's flag would hide some of a label, and leave the rest to be misread. */
function isUnderFlag(label: string, left: number, cursor: number | undefined, frame: Frame): boolean {
  if (cursor === undefined || cursor < frame.span[0] || cursor > frame.span[1]) return false;
  const [pole, width] = [across(cursor, frame), widthOf(formatTime(cursor))];
  const start = isLate(pole, frame) ? pole - width : pole;
  return left < start + width && start < left + widthOf(label);
}

export function Ruler({ frame }: { frame: Frame }) {
  const ticks = ticksOf(frame.span, frame.width);
  const labels = tickLabels(ticks);
  const cursor = useView((view) => view.cursor);
  // Offsets mean nothing without their base time.
  const canHide = (index: number) => !labels[index + 1]?.startsWith("+") || labels[index].startsWith("+");
  return (
    <div className="ruler" onContextMenu={(event) => showDebugMenu(event, { time: timeOfPointer(event, frame) })}>
      {ticks.map((time, index) => {
        const left = across(time, frame);
        return (
          <span key={index} style={{ left }}>
            {left < frame.width - LABEL_PIXELS &&
              !(canHide(index) && isUnderFlag(labels[index], left, cursor, frame)) &&
              labels[index]}
          </span>
        );
      })}
    </div>
  );
}

function RangeMark({ frame }: { frame: Frame }) {
  const range = useView((view) => view.range);
  if (!range || range[1] < frame.span[0] || range[0] > frame.span[1]) return null;
  const [left, right] = range.map((time) => Math.min(Math.max(across(time, frame), 0), frame.width));
  return (
    <div className={`range ${isLate(left, frame) ? "late" : ""}`} style={{ left, width: right - left }}>
      <span className="number">Δt {formatDuration(between(...range))}</span>
    </div>
  );
}

/** The range, the cursor and the pointer's hairline, over all tracks. Moving them redraws no track. */
export function TimeMarks({ frame }: { frame: Frame }) {
  const cursor = useView((view) => view.cursor);
  const hover = useView((view) => view.hover);
  const marks = [
    ["hairline", hover === cursor ? undefined : hover],
    ["cursor", cursor],
  ] as const;
  return (
    <div className="time-marks" style={{ width: frame.width }}>
      {marks.map(([kind, time]) => {
        if (time === undefined || time < frame.span[0] || time > frame.span[1]) return null;
        const left = across(time, frame);
        return (
          <div key={kind} className={`${kind} ${isLate(left, frame) ? "late" : ""}`} style={{ left }}>
            <span className="number">{formatTime(time)}</span>
          </div>
        );
      })}
      <RangeMark frame={frame} />
    </div>
  );
}
