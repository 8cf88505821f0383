import type { PointerEvent } from "react";
import { SCHEDULE_STATES, type Series } from "../../run/record";
import { stateAt } from "../../run/statistics";
import { useRun } from "../run/store";
import { useShownTime } from "./hooks";
import type { Frame } from "./tracks";

// What the rows of tasks and of nodes have in common.

export const REDRAW_MILLISECONDS = 50;
/** A press that moves further is a drag of the cursor, and one this near a bar hits it. */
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
  const percent = useRun(({ progress }) => Math.round(100 * of(progress?.time ?? 0)));
  return (
    <span className="load number muted" title={title}>
      {percent}%
    </span>
  );
}

export function State({ schedule }: { schedule: Series }) {
  const time = useShownTime();
  return <span>{time === undefined ? "" : SCHEDULE_STATES[stateAt(schedule, time)]}</span>;
}

export function ChosenSpan({ frame: { span, width }, from, to }: { frame: Frame; from: number; to: number }) {
  const [left, right] = [from, to].map(
    (time) => Math.min(Math.max((time - span[0]) / (span[1] - span[0]), 0), 1) * width,
  );
  return <div className="chosen-span" style={{ marginLeft: left, width: right - left }} />;
}
