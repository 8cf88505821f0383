import { ChevronDown, ChevronRight } from "lucide-react";
import type { PointerEvent, ReactNode } from "react";
import { SCHEDULE_STATES, type Series } from "../../run/record";
import { stateAt } from "../../run/statistics";
import { formatTime } from "../../text/quantities";
import { useShownTime } from "./hooks";
import { reachedOf, useRuns } from "./runs";
import { chooseBlock } from "./selection";
import type { Frame } from "./tracks";
import { toggleFolded } from "./view";

// What the rows of tasks and of nodes have in common.

export const REDRAW_MILLISECONDS = 50;
/** A press that moves further is a drag, and one this near a bar hits it. */
export const CLICK_PIXELS = 3;

/** The timeline captures the pointer for the cursor, so no click reaches a canvas. */
export function onClickOfPress({ button, clientX }: PointerEvent, action: () => void): void {
  if (button !== 0) return;
  addEventListener("pointerup", (release) => Math.abs(release.clientX - clientX) <= CLICK_PIXELS && action(), {
    once: true,
  });
}

export function Load({
  of,
  title = "Share of the processor's time, over the whole run",
}: {
  of: (now: number) => number;
  title?: string;
}) {
  const percent = useRuns((runs) => Math.round(100 * of(reachedOf(runs))));
  return (
    <span className="load number muted" title={title}>
      {percent}%
    </span>
  );
}

interface GroupProps {
  groupKey: string;
  path: readonly string[];
  isFolded: boolean;
  children: ReactNode;
}

/** The heading of a kernel or a network. Its arrow folds the rows, and its name selects the block. */
export function GroupHeader({ groupKey, path, isFolded, children }: GroupProps) {
  const name = path.join("/");
  return (
    <>
      <button
        className="button icon fold"
        aria-label={`Rows of ${name}`}
        aria-expanded={!isFolded}
        onClick={() => toggleFolded(groupKey)}
      >
        {isFolded ? <ChevronRight /> : <ChevronDown />}
      </button>
      <button className="track-header kernel-header" draggable onClick={() => chooseBlock(path)}>
        <strong className="ellipsis spacer">{name}</strong>
        {children}
      </button>
    </>
  );
}

export function State({ schedule }: { schedule: Series }) {
  const time = useShownTime();
  const state = time === undefined ? undefined : stateAt(schedule, time);
  return <span>{state === undefined ? "" : SCHEDULE_STATES[state]}</span>;
}

/** Covers the time for which the record had no room. Under a heading, only that says so. */
export function Unrecorded({ series, frame, hasWords }: { series: Series; frame: Frame; hasWords: boolean }) {
  const cutAt = useRuns(() => series.cutAt);
  const [from, to] = frame.span;
  if (cutAt >= to) return null;
  return (
    <div className="unrecorded ellipsis muted" style={{ width: frame.width * Math.min((to - cutAt) / (to - from), 1) }}>
      {hasWords && <span>Not recorded from {formatTime(cutAt)} on: the record is full</span>}
    </div>
  );
}

export function ChosenSpan({ frame: { span, width }, from, to }: { frame: Frame; from: number; to: number }) {
  const [left, right] = [from, to].map(
    (time) => Math.min(Math.max((time - span[0]) / (span[1] - span[0]), 0), 1) * width,
  );
  return <div className="chosen-span" style={{ marginLeft: left, width: right - left }} />;
}
